import random

import pytest

from crewtable.errors import CrewtableError
from crewtable.tournament.crew_list import read_crews, typed

CREWS = [("Die Überflieger", 4), ("Ada, Bo & Cy", 3), ("007", 5)]


def read(text):
    return read_crews(text.encode(), "crews.csv", 4)


@pytest.mark.parametrize(
    "text",
    [
        'crew,players\nDie Überflieger,4\n"Ada, Bo & Cy",3\n007,5\n',
        "\ufeffTeam;Spieler\r\nDie Überflieger;4\r\nAda, Bo & Cy;3,0\r\n007;5\r\n;\r\n",
        "Crews\t\t\n\n#\tPLAYERS\tCrew name\n1\t\tDie  U\u0308berflieger\n"
        "2\t3\tAda, Bo & Cy\n3\t5\t007",
        'sep=,\nName, Crew, Size\nEve, Die Überflieger, 4\nAda, "Ada, Bo & Cy", 3\nJim, 007, 5',
        'Die Überflieger,4\r"Ada, Bo & Cy",3\r007,5',
        "Die Überflieger;4\nAda, Bo & Cy;3\n007;5",
        "```\ncrew|players\n---|---\nDie Überflieger|4\nAda, Bo & Cy|3\n007|5\n```",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(text):
    assert read(text) == CREWS


def test_names_alone_get_the_usual_size():
    assert read("Ada\n\nBo\n") == read("Crew\nAda\nBo") == [("Ada", 4), ("Bo", 4)]
    assert read("Crew\nAda, Bo & Cy") == [typed("Ada, Bo & Cy", 4)] == [("Ada, Bo & Cy", 4)]
    assert read("sep=;\nAda\nBo") == read("```csv\nAda\nBo\n```") == [("Ada", 4), ("Bo", 4)]
    assert read("Ada,3\nTeam,5") == [typed("Ada, 3", 4), ("Team", 5)]


@pytest.mark.parametrize(
    "title",
    [
        "Team names",
        "Teilnehmer",
        "Our teams",
        "Entered:",
        "# Cup\n# 2027",
        "Cup\n===",
        "Spring Cup\n",
    ],
)
def test_a_line_that_may_be_a_title_needs_the_header_above_or_below_it(title):
    with pytest.raises(CrewtableError, match=r"line 1, .* may be a title or a crew"):
        read(f"{title}\nAda\nBo")
    assert read(f"{title}\ncrew\nAda\nBo") == [("Ada", 4), ("Bo", 4)]
    assert read(f"crew\n{title}\nAda\nBo")[0] == (title.split("\n")[0], 4)


@pytest.mark.parametrize(
    "text",
    [
        "The Crew\nTeam Rocket\n#1",
        "#1\nNo Names",
        "A\n\nB\n\nC",
        "A\nB\n\nC",
        "Red teams\nOur teams",
    ],
)
def test_plain_names_are_not_taken_for_a_title(text):
    assert [name for name, _ in read(text)] == [line for line in text.split("\n") if line]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names no crew"),
        ("crew,players\n", "names no crew"),
        ("crew,players\nAda,4\nBo,6", "line 3: A crew has 2 to 5 players, not '6'"),
        ("crew,players\n,4", "line 2: The crew's name is empty"),
        ("crew,players\nAda, Bo,4", "line 2 has more cells"),
        ("crew\nAda,3", "line 2 has more cells"),
        ("Spring cup\nAda,4\nBo,3", "columns are unclear"),
        ("Équipe,Joueurs\nAda,4", "columns are unclear"),
        ("players\n4\n3", "no column is headed crew"),
        ("Gruppe;Spieler\nAda;4", "no column is headed crew"),
        ("crew\nA\x1b[2Jda", "control character"),
        ("crew\n" + "x" * 61, "longer than 60"),
        pytest.param("x" * 2**21, "over 1 MB", id="huge"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(CrewtableError, match=cause):
        read(text)


def test_other_encodings_are_refused_not_garbled():
    with pytest.raises(CrewtableError, match="Save it as CSV UTF-8"):
        read_crews("crew\nÜberflieger".encode("cp1252"), "crews.csv", 4)


def test_any_text_gives_crews_or_a_message():
    chance, pieces = random.Random(1), ["crew", "players", "Ada", "4", *',;\t"\n\r \0']
    read_ones = []
    for _ in range(2000):
        try:
            read_ones += read("".join(chance.choices(pieces, k=chance.randrange(14))))
        except CrewtableError as error:
            assert str(error).startswith("crews.csv")
    assert read_ones and all(name.strip() and 2 <= size <= 5 for name, size in read_ones)
