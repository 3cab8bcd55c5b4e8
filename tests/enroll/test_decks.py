"""`crewtable decks`, and the files that it reads and writes."""

from pathlib import Path
from random import Random

import pytest

from cables import plug_in
from commands import crewtable, error_of, json_of
from crewtable import games
from crewtable.decks import sheet
from crewtable.decks.model import Deck, tag_text
from crewtable.decks.naming import Names
from crewtable.errors import CrewtableError
from crewtable.sim.table import deck_files
from crewtable_core import deck

FORMATS = Path(__file__).parents[1] / "formats"
CLEAN = (
    "deck,game,card,tag\ncrew,crew,pink 1,04:A3:C6:CA:E2:61:80\ncrew,crew,rocket 4,88:77:66:55\n"
)
CREW = Names(games.adapter(1).CARDS)


def decks_on(table):
    files = table.flash.read_files().items()
    return {f"/{path}": data for path, data in files if path.startswith("decks/")}


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "deck.csv").write_text(text)
        return tmp_path / "deck.csv"

    return write


def test_the_stored_samples_of_both_formats_are_still_read():
    stored = (FORMATS / "deck-1.bin").read_bytes()
    sample = Deck.decoded("crew", stored)
    assert (len(sample.keys), tag_text(sample.keys[0x01])) == (76, "04:FB:EA:E7:C1:86:67")
    assert sample.encoded() == stored
    assert sheet.read_file(FORMATS / "deck-1.csv") == [sample]


def test_decks_go_from_one_table_onto_all_others(make_table, monkeypatch, tmp_path):
    plug_in(monkeypatch, COM3=make_table("box"))
    crewtable("decks", "export", "-o", tmp_path / "decks.csv")
    assert "exists already" in error_of("decks", "export", "-o", tmp_path / "decks.csv")
    assert crewtable("decks", "export").stdout == (tmp_path / "decks.csv").read_text()
    boxes = {f"COM{number}": make_table("box", enrolled=False) for number in (4, 5, 6)}
    plug_in(monkeypatch, **boxes)
    boxes["COM4"].esp32.power_off()
    assert "Error on COM4" in error_of("decks", "load", tmp_path / "decks.csv", "--all")
    assert decks_on(boxes["COM5"]) == decks_on(boxes["COM6"]) == deck_files()
    assert not boxes["COM6"].screen.shows("learn your cards")
    assert json_of("decks", "--port", "COM6")[0] == {
        "deck": "crew",
        "game": "crew",
        "state": "ok",
        "groups": {"playing": [40, 40], "tasks": [36, 36]},
    }


def test_a_load_forgets_no_tag_unasked_and_uses_none_twice(box, file):
    crewtable("decks", "load", file(CLEAN))
    crewtable("decks", "load", file(CLEAN + "crew,crew,B2,01020304\n"))
    before = decks_on(box)
    assert "would forget 1 of its tags" in error_of("decks", "load", file(CLEAN))
    twin = file("deck,card,tag\nfine,P1,0A0B0C0D\nspare,G1,88776655\n")
    assert "already rocket 4 in the deck crew" in error_of("decks", "load", twin)
    assert decks_on(box) == before
    assert "playing 2 of 40" in crewtable("decks", "load", file(CLEAN), "--replace").stdout


def test_a_deck_is_removed_only_when_confirmed(box, file):
    crewtable("decks", "load", file(CLEAN))
    assert "It has crew" in error_of("decks", "remove", "../state")
    crewtable("decks", "remove", "crew", stdin="n\n", status=1)
    assert decks_on(box)
    assert "has no deck" in crewtable("decks", "remove", "crew", stdin="y\n").stdout
    assert not decks_on(box)


def test_a_newer_deck_is_refused_and_stays_untouched(box, file):
    newer = {"/decks/crew": bytes((deck.VERSION + 1, 1)) + b"anything at all"}
    with box.link() as link:
        link.put_file(*next(iter(newer.items())))
    assert "made by a newer crewtable" in crewtable("decks").stdout
    for command in (
        ("enroll",),
        ("decks", "export"),
        ("decks", "remove", "crew", "--yes"),
        ("decks", "load", file(CLEAN), "--replace"),
    ):
        assert "made by a newer crewtable, and is left as it is" in error_of(*command)
    assert decks_on(box) == newer


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").upper(),
        CLEAN.replace(",", "\t").replace(":", " ").lower(),
        "Our cards, bought in May\n\n" + CLEAN.replace("\n", "\n,,,\n") + "crew,crew,blue 1,\n",
        'Tag , Note, Card\n"04a3c6cae26180", "bent, a bit", p1\n88-77-66-55,,R4\n',
        CLEAN + CLEAN,
    ],
)
def test_a_file_as_people_save_it_gives_the_same_deck(tmp_path, text):
    (tmp_path / "deck.csv").write_bytes(text.encode())
    assert sheet.read_file(tmp_path / "deck.csv") == sheet.from_csv(CLEAN)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("crew,crew,pinc 2,01020304", "line 4: There is no card 'pinc 2'. Did you mean pink 2?"),
        ("crew,crew,P2,4.11223E+12", "a spreadsheet may turn them into a number"),
        ("crew,crew,P2,08:01:02:03", "is a phone"),
        ("crew,crew,P1,01020304", "Line 2 has pink 1 already"),
        ("spare,crew,P2,88776655", "Line 3 has the tag 88:77:66:55 already"),
        (",crew,P2,01020304", "The deck is empty"),
        ("../state,crew,P2,01020304", "cannot name a deck"),
        ("solstice,crew,P2,01020304", "kept for a deck of that game"),
        ("spare,chess,P2,01020304", "unknown game 'chess'"),
        ("\n".join(f"d{n},crew,P1,0102030{n}" for n in range(9)), "keeps up to"),
        ("x" * sheet.MOST_CHARACTERS, "over the limit"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named_before_any_port_is_opened(file, row, message):
    assert message in error_of("decks", "load", file(CLEAN + row), "--port", "nothing://")


def test_other_files_are_named(tmp_path):
    for data, message in [(CLEAN.encode("utf-16"), "UTF-8"), (b"a,b\n1,2", "card and tag")]:
        (tmp_path / "deck.csv").write_bytes(data)
        assert message in error_of("decks", "load", tmp_path / "deck.csv")


@pytest.mark.parametrize("game", games.NUMBERS.values())
def test_any_deck_survives_its_file_and_any_order_can_be_named(game):
    random, cards = Random(game), list(games.adapter(game).CARDS)
    for _ in range(30):
        some = random.sample(cards, random.randint(1, len(cards)))
        made = Deck("ours", game, {c.code: deck.tag_key(random.randbytes(7)) for c in some})
        assert sheet.from_csv(sheet.to_csv([made])) == [made]
        typed = [random.choice([card.name, card.words.upper()]) for card in some]
        assert Names(cards).in_order(typed) == some


def test_a_name_is_found_with_its_accent_stored_apart():
    names = Names(games.adapter(games.NUMBERS["solstice"]).CARDS)
    assert names.card("Go\u0308khan") == names.card("G\u00f6khan")


def test_suits_ranges_and_groups_can_be_named():
    def named(*typed):
        return " ".join(card.name for card in CREW.in_order(typed))

    assert named("R3", "rocket", "b2..P8") == "R3 R1 R2 R4 B2 B1 P9 P8"
    assert named("task", "pink").startswith("task P1 task P2")
    assert [len(CREW.in_order(typed)) for typed in ([], ["tasks"], ["all"])] == [40, 36, 76]
    for typed in ("pink 10", "P1..", "..P1", "R5"):
        with pytest.raises(CrewtableError, match="There is no card"):
            CREW.in_order([typed])
