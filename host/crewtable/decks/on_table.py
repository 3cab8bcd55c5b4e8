"""The decks on a table, over the ordinary link."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from crewtable.decks.model import Deck, owner, require_room, tag_text
from crewtable.errors import CrewtableError
from crewtable.link.client import Link, Refused
from crewtable_core import deck as stored
from crewtable_core import fields

UNDER_WAY = "game under way"
_OUT_OF_DATE = "The table's firmware is older than this crewtable. Run `crewtable flash`."
REFUSALS = {
    UNDER_WAY: "A game is under way on the table, or its result is showing. Finish it first.",
    "unknown call": _OUT_OF_DATE,
    "newer_deck": _OUT_OF_DATE,
}


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        if refused.reason not in REFUSALS:
            raise
        raise CrewtableError(REFUSALS[refused.reason]) from None


def path_of(name: str) -> str:
    return f"{stored.FOLDER}/{name}"


def read_decks(link: Link) -> dict[str, Deck]:
    with explained():
        names = [name.decode() for name in fields.unpack(link.call("decks"))]
    return {name: Deck.decoded(name, link.get_file(path_of(name))) for name in names}


def find(decks: dict[str, Deck], name: str) -> Deck:
    if name.lower() not in decks:
        raise CrewtableError(f"The table has no deck {name}. It has {', '.join(decks) or 'none'}.")
    return decks[name.lower()]


def remove(link: Link, deck: Deck) -> None:
    deck.require_known()
    with explained():
        link.call("decks", deck.name.encode())


def load(link: Link, decks: Sequence[Deck], replace: bool) -> None:
    """Checks all before it writes any. Each deck is then written whole or not at all."""
    with explained():
        link.call("idle")
    present = read_decks(link)
    names = {deck.name for deck in decks}
    require_room(len(names | present.keys()))
    others = [deck for name, deck in present.items() if name not in names]
    for deck in decks:
        if deck.name in present:
            _check_overwriting(present[deck.name], deck, replace)
        for code, key in deck.keys.items():
            if known_as := owner(others, key):
                raise CrewtableError(
                    f"The tag {tag_text(key)} of {deck.words(code)} is already {known_as}."
                    " Nothing changed. `crewtable decks remove` takes a deck off."
                )
    for deck in decks:
        if deck != present.get(deck.name):
            link.put_file(path_of(deck.name), deck.encoded())


def _check_overwriting(old: Deck, new: Deck, replace: bool) -> None:
    old.require_known()
    kept = new.keys if new.game == old.game else {}
    lost = sum(kept.get(code) != key for code, key in old.keys.items())
    if lost and not replace:
        raise CrewtableError(
            f"The table has another deck {old.name}, and would forget {lost} of its tags. Nothing"
            " changed. Add --replace, or give the file's deck another name to keep both."
        )
