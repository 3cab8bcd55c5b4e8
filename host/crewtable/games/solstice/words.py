"""Solstice's names and outcomes. The English names are translations, not official ones."""

from collections.abc import Callable, Sequence

from crewtable.games.phrasing import listed, table_word
from crewtable.games.seats import called
from crewtable.language import say
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice import cards
from crewtable_core.games.solstice.referee import Referee
from crewtable_core.games.solstice.setup import Setup

# By card number: as records write it, and as people say it
CARDS = {
    "gokhan": "Gökhan",
    "roxelane": "Roxelane",
    "aslan": "Aslan",
    "ilkay": "Ilkay",
    "baltasar": "Baltasar",
    "antao": "Antão",
    "estevao": "Estevão",
    "vasco": "Vasco",
    "hilletje": "Hilletje",
    "mayken": "Mayken",
    "anna": "Anna",
    "lijsbet": "Lijsbet",
    "base": "base game",
    "janissary": "Janissary",
    "astronomer": "Astronomer",
    "boatswain": "Boatswain",
    "engineer": "Engineer",
    "saboteur": "Saboteur",
    "watch_officer": "Watch Officer",
    "commodore": "Commodore",
    "first_officer": "First Officer",
}
KEYS = list(CARDS)
NAMES = list(CARDS.values())


def on_screen(key: str) -> str:
    return table_word("solstice", key)


def card(code: int, name: Callable[[int], str] = lambda kind: on_screen(f"name_{kind}")) -> str:
    """`name` gives a kind's. A crew member has several copies, and so gets its number too."""
    kind, copy = code & cards.KIND_MASK, (code >> cards.COPY_SHIFT) + 1
    return name(kind) if kind < cards.BASE else f"{name(kind)} {copy}"


def nation(number: int) -> str:
    return on_screen(f"name_{cards.BASE}" if number == cards.BASE_NATION else f"nation_{number}")


def marker(nation: int) -> str:
    return on_screen(f"marker_{nation}")


def seat(setup: Setup, index: int, names: Sequence[str] = (), *, opening: bool = False) -> str:
    captain = setup.captains[index]
    player = called(index, names, opening=opening)
    return player if captain == cards.BASE else f"{player} ({NAMES[captain]})"


def outcome(referee: Referee, names: Sequence[str] = ()) -> str:
    books, setup = referee.books, referee.setup
    planets = "-".join(map(str, books[row.PLANETS : row.PEPPER]))
    result = referee.result()
    side = setup.side(books[row.WINNER]) if result == "won" else []
    winners = side and listed(seat(setup, winner, names) for winner in side)
    return say(f"solstice.{result}", winners=winners, round=books[row.ROUND], planets=planets)
