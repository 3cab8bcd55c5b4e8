"""A paper logbook as people type it into a spreadsheet."""

import io

import pytest
from openpyxl import Workbook

from crewtable.crews import paper
from crewtable.errors import CrewtableError
from crewtable.games.crew import progress

MISSIONS = range(1, 51)
CLEAN = "mission,attempts,distress\n1,1,\n2,3,yes\n3,2,no\n"


def read(text, mission=None):
    data = text if isinstance(text, bytes) else text.encode()
    entries = paper.corrected((), paper.read_sheet(data, "paper.csv").entries, mission)
    scores, level = paper.settle(entries, mission, MISSIONS)
    entered = progress.scores((), progress.encode(scores, level))
    return {each.level: (each.score, each.state) for each in entered}, level


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("distress", "Distress signal used?"),
        "\ufeffMISSION;Versuche;Notsignal\r\n1;1;\r\n2;3;JA\r\n\r\n3;2,0;nein\r\nSumme;6;\r\n",
        "Ours\n\nSOS\tMission #\tTries\tNotes\n\tM1\t1\tfun\nx\tM2\t3\t\n\tM3\t2\t\n\tM4\t\t\n",
        "Mission,Score,Distress\nMission 3,2,\nMission 1,1,\nMission 2,4,✓\nMission 4,0,\n",
        "Campaign 1\nMission,Attempts,Distress,Score,State\n1,1,,1,won\n2,3,yes,4,won\n3,2,,2,won",
    ],
)
def test_sheets_that_say_the_same_give_the_same(text):
    assert read(text) == ({1: (1, "won"), 2: (4, "won"), 3: (2, "won")}, 4)


def test_a_workbook_is_read_too():
    book, file = Workbook(), io.BytesIO()
    for row in (["Mission", "Attempts", "Distress"], [1, 1], [2, 3.0, True], [3, 2, False]):
        book.active.append(row)
    book.save(file)
    assert read(file.getvalue()) == read(CLEAN)


def test_the_mission_to_play_next_is_still_open():
    assert read("1,2\n2,5\n", 2) == ({1: (2, "won"), 2: (5, "open")}, 2)
    assert read("mission,attempts,won\n1,2,yes\n2,5,no\n") == read("1,2\n2,5\n", 2)
    assert read("mission,attempts,won\n1,2,x\n2,5,\n") == read("1,2\n2,5\n", 2)
    assert read("mission,attempts,abandoned\n1,3,x\n") == ({1: (10, "abandoned")}, 2)
    assert read("mission,attempts,state\n1,,abandoned\n", 9) == ({1: (10, "abandoned")}, 9)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "needs a header"),
        ("1,2,3\n", "needs a header"),
        ("mission,attempts\n", "or the scores so far"),
        ("mission,attempts\n1,two\n", "in line 2, attempts must be a whole number"),
        ("mission,attempts\n1,2.5\n", "not '2.5'"),
        ("mission,attempts\n1,-2\n", "not '-2'"),
        ("mission,attempts\n,2\n", "in line 2, the mission must"),
        ("mission,attempts\n1," + "9" * 5000, "up to 255"),
        ("mission,attempts\n1,2\n1,3\n", "listed twice"),
        ("mission,attempts\n0,2\n", "no mission 0"),
        ("mission,attempts,mission,attempts\n1,2,26,3\n", "2 columns for the mission"),
        ("mission,attempts,score\n1,2,3\n", "the score is not the attempts"),
        ("mission,attempts,distress\n1,2,maybe\n", "yes or no"),
        ("mission,attempts,distress\n1,,yes\n", "has no attempts"),
        ('mission,attempts,notes\n1,2,"oops\n2,3,\n', "quote is left open"),
    ],
)
def test_what_is_unclear_is_named(text, reason):
    with pytest.raises(CrewtableError, match=reason):
        read(text)
