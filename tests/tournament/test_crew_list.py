import csv
import io
import random

import pytest
from openpyxl import Workbook

from crewtable.errors import CrewtableError
from crewtable.tournament.crew_list import Picks, Unclear, read_crews, typed

CREWS = [("Die Überflieger", 4), ("Ada, Bo & Cy", 3), ("007", 5)]


def listed(text, **picks):
    data = text if isinstance(text, bytes) else text.encode()
    return read_crews(data, "crews.csv", 4, Picks(**picks))


def read(text, **picks):
    return [(name, size) for name, size, _ in listed(text, **picks).entrants]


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
    assert read("Crew\nAda, Bo & Cy") == [typed("Ada, Bo & Cy", 4)[:2]] == [("Ada, Bo & Cy", 4)]
    assert read("sep=;\nAda\nBo") == read("```csv\nAda\nBo\n```") == [("Ada", 4), ("Bo", 4)]
    assert read("Ada,3\nTeam,5") == [typed("Ada, 3", 4)[:2], ("Team", 5)]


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
        ("Équipe,Ville\nAda,Lyon", "columns are unclear"),
        ("players\n4\n3", "unclear which column has the crews' names"),
        ('crew,players\n"Ada,4\nBo,3\nCy,5', "line 2 opens a quote"),
        ('crew,players\n"Ada,4\nBo,3\n"Cy",5', "line 2 opens a quote"),
        ('crew,players,note\nAda,4,"late\nBo,3,\nCy,5,early"', "line 2 opens a quote"),
        ('crew,players\nAda,4\n"Bo,3', "line 3 opens a quote"),
        ('"Ada\nBo\nCy"\nDi', "line 1 opens a quote"),
        ('crew,players\n"Ada\nBo",4', "line 2: The crew's name has several lines"),
        ("crew,players\nAda,3/4", "unclear which column has the crews' sizes"),
        ("Ada,4\ncrew,players\nBo,3", "line 1 looks like a crew"),
        ("crew\nAda\nBo\nADA", "line 4: The crew 'ADA' is on line 2 too"),
        ("Team,Team Size\nAda,4\nBo,many", "line 3: A crew has 2 to 5 players, not 'many'"),
        pytest.param("crew\n" + "x\n" * 6000, "over 5000 rows", id="long"),
        pytest.param("PK\x03\x04 and no more", "damaged, or no Excel workbook", id="zip"),
        ("crew\nA\x1b[2Jda", "control character"),
        ("crew\n" + "x" * 61, "longer than 60"),
        pytest.param("x" * 2**21, "over 1 MB", id="huge"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(CrewtableError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Team Name,Team Size\nAda,3\nBo,5",
        "Team;Anzahl Spieler\nAda;3\nBo;5",
        "Gruppe;Spieler\nAda;3\nBo;5",
        "Nr,Table,Crew,No. of players\n1,2,Ada,3 players\n2,4,Bo,5 players",
        'Time,Name,Team name,"How many\nplayers?",Note\n1:00,Eve,Ada,3,"a\nb"\n2:00,Jim,Bo,5,',
        'Crew,Players\nAda,"Al, Ann & Abe"\nBo,"Ben, Bea, Bob, Bill, Bess"',
        "Crew,Player 1,Player 2,Player 3,Player 4,Player 5\nAda,A,B,C\nBo,D,E,F,G,H",
    ],
)
def test_a_column_is_used_if_no_other_could_be_meant(text):
    assert read(text) == [("Ada", 3), ("Bo", 5)]


@pytest.mark.parametrize(
    ("text", "option", "choices"),
    [
        ("Time,Name,Gruppe,Players\n1:00,Eve,Ada,3", "name", ["Time", "Name", "Gruppe"]),
        ("Name,Your team is called,Size\nEve,Ada,3", "name", ["Name", "Your team is called"]),
        ("Team,Crew,Size\nRed,Ada,3", "name", ["Team", "Crew"]),
        ("Crew,Name,Size\n7,Ada,3", "name", ["Crew", "Name"]),
        ("Team,Team,Size\nRed,Ada,3", "name", ["1", "2"]),
        ("Équipe,Joueurs\nAda,3", "size", ["Joueurs", "none"]),
        ("Crew,Table,Heads\nAda,2,3", "size", ["Table", "Heads", "none"]),
        ("Crew,\nAda,3", "size", ["2", "none"]),
        ("Crew,Shirt size,Team size\nAda,M,3", "size", ["Shirt size", "Team size", "none"]),
    ],
)
def test_otherwise_the_candidates_and_their_option_are_named(text, option, choices):
    with pytest.raises(Unclear, match=f"with --{option}-column") as unclear:
        read(text)
    assert unclear.value.choices == choices
    right = [choice for choice in choices if choice != "none"][-1]
    assert read(text, **{option: right.lower()}) == [("Ada", 3)]


def test_all_that_is_left_out_or_filled_in_is_said():
    assert listed("Cup\ncrew,players,mail\nAda,3,a@b\ncrew,players,mail\nBo,,").remarks == [
        "Not a crew: line 1 'Cup', line 4 'crew players mail'.",
        "Columns that are not used: 'mail'.",
        "No size is given for Bo, so that is 4.",
    ]
    assert read("Ada,3\nBo") == read("crew,x,y\nAda,2,3\nBo,2", size="y") == [("Ada", 3), ("Bo", 4)]
    assert listed("crew,who\nAda,Al & Bo", members=("who",)).entrants == [("Ada", 2, ("Al", "Bo"))]


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def test_a_workbook_reads_like_a_text():
    rows = [["Spring Cup"], [], [None, "Team", "Size"]]
    rows += [[None, name, float(size)] for name, size in CREWS]
    assert read(workbook(Crews=rows)) == CREWS
    two = workbook(Last=[["Old"]], This=rows)
    with pytest.raises(Unclear, match="Pick 'Last' or 'This' with --sheet"):
        read(two)
    assert read(two, sheet="this") == CREWS


@pytest.mark.parametrize("seed", range(3))
def test_a_list_that_is_accepted_is_never_misread(seed):
    """Any columns in any order: either the right crews, or a question that leads to them."""
    chance = random.Random(seed)
    for _ in range(100):
        crews = [(f"Crew {'ABCDE'[n]}", chance.randint(2, 5)) for n in range(chance.randint(1, 5))]
        name = chance.choice(["Crew", "TEAM NAME", "Gruppe", "What are you called?"])
        size = chance.choice(["players", "Team Size", "Anzahl Spieler", "Köpfe"])
        extras = {"Name": "Eve", "Table": chance.randint(2, 5), "Mail": "a@b", "Team captain": "Al"}
        headings = [name, size, *chance.sample(sorted(extras), chance.randint(0, 3))]
        chance.shuffle(headings)
        text = io.StringIO()
        writer = csv.DictWriter(
            text, headings, extrasaction="ignore", delimiter=chance.choice(",;")
        )
        writer.writeheader()
        writer.writerows(extras | {name: crew, size: players} for crew, players in crews)
        picks, found = {}, None
        while not found:
            try:
                found = read(text.getvalue(), **picks)
            except Unclear as unclear:
                role = unclear.option.removesuffix("-column")
                assert role not in picks
                picks[role] = {"name": name, "size": size}[role]
                assert picks[role] in unclear.choices
        assert found == crews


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


@pytest.mark.parametrize(
    "text",
    [
        "Owls, 3 players\nCats, 5 players\n",
        "Team,Players\nOwls,three\nCats,Fünf\n",
        "crew,players,table\nOwls,3,2\nCats,5,4\n",
        "Team,Player 1,Player 2,Player 3,Player 4,Player 5\nOwls,A,B,C,-,n/a\nCats,D,E,F,G,H\n",
        'Time,Team,Members\n9:05,Owls,"A, B, C"\n9:07,Cats,"D, E, F, G, H"\n',
    ],
)
def test_sizes_are_read_however_they_are_given(text):
    assert read(text) == [("Owls", 3), ("Cats", 5)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Team,How many,Guest players\nOwls,4,2\n", "'How many', 'Guest players' or 'none'"),
        ("Team,How many are you?\nOwls,three\n", "'How many are you"),
        ("Team,Captain,Player 2,Player 3\nOwls,Ann,Bo,Cy\n", "'Captain' may name another player"),
        ("Group name\nOwls\nCats\n", "may be a title or a crew"),
        ("What is your team called?\nOwls\nCats\n", "may be a title or a crew"),
        ("Owls\nCats\nCrew\nBats\n", "may be titles or crews"),
        ("Owls (3)\nCats (5)\n", "seems to end in a size"),
        ("crew,players\nOwls,3\nCats;5\n", "line 3: 'Cats;5' seems to end in a size"),
    ],
)
def test_a_list_that_could_be_misread_is_refused_with_the_cause(text, cause):
    with pytest.raises(CrewtableError, match=cause):
        read(text)


def test_a_typed_size_may_have_its_word():
    assert typed("Owls, 3 players", 4)[:2] == ("Owls", 3)
