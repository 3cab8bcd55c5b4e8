"""Solstice's names in English. They are translations, not official ones."""

from collections.abc import Sequence

from crewtable.games.seats import called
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
NATIONS = ("Ottoman", "Portuguese", "Dutch", "Base game")
MARKERS = ("Archipelago", "Astrolabe", "Lace")
CORNERS = ("north-west", "north-east", "south-east", "south-west")


def seat(setup: Setup, index: int, names: Sequence[str] = (), *, opening: bool = False) -> str:
    captain = setup.captains[index]
    player = called(index, names, opening=opening)
    return player if captain == cards.BASE else f"{player} ({NAMES[captain]})"


def outcome(referee: Referee, names: Sequence[str] = ()) -> str:
    books, setup = referee.books, referee.setup
    planets = "-".join(map(str, books[row.PLANETS : row.PEPPER]))
    state = "drawn" if books[row.DRAWN] else "open"
    if referee.result() == "won":
        winners = setup.side(books[row.WINNER])
        state = "won by " + " and ".join(seat(setup, winner, names) for winner in winners)
    return f"Solstice {state} in round {books[row.ROUND]}, with planets {planets}."
