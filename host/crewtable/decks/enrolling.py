"""Asks a table for one card after another. The table judges each tag, and saves it at once."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from crewtable import games
from crewtable.decks import on_table
from crewtable.decks.model import Deck, deck_name, game_number, owner, require_room
from crewtable.errors import CrewtableError
from crewtable.games import Card
from crewtable.link.client import Link, LinkError
from crewtable_core import fields

POLL_S = 0.04
MOST_MOVABLE = 76  # as many cards as fit a request
WORDS_BYTES = 24


class Event(NamedTuple):
    kind: Literal["asked", "enrolled", "refused", "covered"]
    card: Card
    done: int
    key: bytes = b""
    text: str = ""


def choose_deck(decks: dict[str, Deck], name: str | None, game: str | None) -> Deck:
    """The one that is named, or the game's first. It is new if the table does not have it."""
    number = game_number(game) if game else None
    name = deck_name(name or games.NAMES.get(number or 0, games.DEFAULT), number)
    if name not in decks:
        require_room(len(decks) + 1)
        return Deck(
            name, number or game_number(name if name in games.NUMBERS else games.DEFAULT), {}
        )
    decks[name].require_known()
    if number and decks[name].game != number:
        raise CrewtableError(f"The deck {name} is not for {game}. Name another with --deck.")
    return decks[name]


def enrol(
    link: Link, decks: dict[str, Deck], deck: Deck, cards: Sequence[Card]
) -> Generator[Event, None, None]:
    """Keeps `deck.keys` up to date. A card that is still to come gives up its tag to any other."""
    everywhere = list((decks | {deck.name: deck}).values())
    is_reachable = True
    try:
        for done, card in enumerate(cards):
            movable = [later.code for later in cards[done + 1 :] if later.code in deck.keys]
            request = (
                on_table.path_of(deck.name).encode(),
                bytes((deck.game, done, len(cards))),
                bytes((card.code, *movable))[:MOST_MOVABLE],
                _title(card.words),
            )
            for event in _ask(link, fields.pack(request), Event("asked", card, done), everywhere):
                if event.kind == "enrolled":
                    for code in [code for code, key in deck.keys.items() if key == event.key]:
                        del deck.keys[code]
                    deck.keys[card.code] = event.key
                yield event
    except LinkError:
        is_reachable = False
        raise
    finally:
        if is_reachable:
            with suppress(CrewtableError):  # the table also gives up by itself
                link.call("enrol")


def _title(words: str) -> bytes:
    return (words[:1].upper() + words[1:]).encode()[:WORDS_BYTES].decode(errors="ignore").encode()


def _ask(link: Link, request: bytes, asked: Event, decks: list[Deck]) -> Iterator[Event]:
    tags_seen, was_covered, is_announced = 0, False, False
    while True:
        with on_table.explained():
            (tags, covered, dead), key, refusal = fields.unpack(link.call("enrol", request))
        if dead:
            raise CrewtableError("No reader answers. `crewtable doctor` names the wire to check.")
        if not is_announced:  # only now is the table listening
            yield asked
        if key and not refusal:
            yield asked._replace(kind="enrolled", done=asked.done + 1, key=key)
            return
        if key and tags != tags_seen:
            yield asked._replace(kind="refused", text=_why(refusal, key, decks))
        if covered and not was_covered:
            yield asked._replace(kind="covered", text="Lift all cards off the pads for a moment.")
        tags_seen, was_covered, is_announced = tags, bool(covered), True
        link.pause(POLL_S)


def _why(refusal: bytes, key: bytes, decks: list[Deck]) -> str:
    if refusal == b"phone_tag":
        return "That is a phone, a bank card, an ID card or the like. Use an NTAG sticker."
    return f"That tag is already {owner(decks, key) or 'on another card'}."
