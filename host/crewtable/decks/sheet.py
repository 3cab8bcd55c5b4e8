"""Decks as CSV, one card a row, for people to keep, edit and load onto other tables."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path

from crewtable import games
from crewtable.decks.model import Deck, deck_name, game_number, require_room, tag_text
from crewtable.decks.naming import Names
from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable_core import deck as stored

MOST_CHARACTERS = 128 * 1024
COLUMNS = ("deck", "game", "card", "tag")
SEPARATORS = ",;\t|"


def to_csv(decks: Iterable[Deck]) -> str:
    """A card without a tag has an empty cell, to be filled in."""
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for deck in decks:
        for card in deck.cards:
            tag = tag_text(deck.keys[card.code]) if card.code in deck.keys else ""
            writer.writerow((deck_name(deck.name), games.NAMES[deck.game], card.words, tag))
    return text.getvalue()


def read_file(path: Path) -> list[Deck]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise CrewtableError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError:
        raise CrewtableError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None
    try:
        return from_csv(text)
    except (CrewtableError, csv.Error) as error:
        raise CrewtableError(f"{path}: {error}") from None


def from_csv(text: str) -> list[Deck]:
    if len(text) > MOST_CHARACTERS:
        raise CrewtableError(f"This is over the limit of {MOST_CHARACTERS // 1024} KB.")
    decks = _Collector()
    for line, row in _rows(text):
        try:
            decks.add(line, row)
        except CrewtableError as error:
            raise CrewtableError(f"line {line}: {error}") from None
    if not decks.by_name:
        raise CrewtableError("No card in it has a tag.")
    return list(decks.by_name.values())


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Those below the header, wherever that stands, and by whichever separator makes it one."""
    for separator in SEPARATORS:
        reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
        for cells in reader:
            header = [cell.strip().lower() for cell in cells]
            if "card" in header and "tag" in header:
                if twice := [column for column in COLUMNS if header.count(column) > 1]:
                    raise CrewtableError(f"Two columns are headed {twice[0]}. Rename one.")
                for cells in reader:
                    if [cell.strip().lower() for cell in cells] != header:
                        row = dict(zip(header, map(str.strip, cells), strict=False))
                        yield reader.line_num, row
                return
    raise CrewtableError("No row heads the columns card and tag, as `crewtable decks export` does.")


def _key(tag: str) -> bytes:
    digits = re.sub(r"[\s:-]", "", tag)
    if not re.fullmatch(r"[0-9a-fA-F]{8}|[0-9a-fA-F]{14}", digits):
        raise CrewtableError(
            f"{shown(tag)} is no tag. Write its 7 or 4 bytes with colons, as in"
            " 04:A3:C6:CA:E2:61:80, or a spreadsheet may turn them into a number."
        )
    key = stored.tag_key(bytes.fromhex(digits))
    if key[:2] == stored.PHONE_KEY[:2]:
        raise CrewtableError(f"{tag} is a phone or a bank card, whose number changes at every tap.")
    return key


class _Collector:
    def __init__(self) -> None:
        self.by_name: dict[str, Deck] = {}
        self._names: dict[int, Names] = {}
        self._lines: dict[object, int] = {}  # where each tag and each card first stood

    def add(self, line: int, row: dict[str, str]) -> None:
        if not row.get("tag"):
            return
        for column in COLUMNS:
            if row.get(column) == "":
                raise CrewtableError(f"The {column} is empty. Fill it in on every row.")
        deck = self._deck(row.get("deck"), row.get("game"))
        card, key = self._names[deck.game].card(row.get("card", "")), _key(row["tag"])
        if deck.keys.get(card.code) == key:
            return
        for thing, words in (((deck.name, card), card.words), (key, f"the tag {tag_text(key)}")):
            if self._lines.setdefault(thing, line) != line:
                raise CrewtableError(f"Line {self._lines[thing]} has {words} already.")
        deck.keys[card.code] = key

    def _deck(self, name: str | None, game: str | None) -> Deck:
        number = game_number(game or games.DEFAULT)
        name = deck_name(name or games.NAMES[number], number)
        deck = self.by_name.setdefault(name, Deck(name, number, {}))
        require_room(len(self.by_name))
        if deck.game != number:
            raise CrewtableError(f"Earlier rows give the deck {name} another game.")
        if number not in self._names:
            self._names[number] = Names(deck.cards)
        return deck
