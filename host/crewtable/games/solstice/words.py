"""Solstice's names in English. They are translations, not official ones."""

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


def seat(setup: Setup, index: int) -> str:
    captain = setup.captains[index]
    return f"seat {index + 1}" + ("" if captain == cards.BASE else f" ({NAMES[captain]})")


def outcome(referee: Referee) -> str:
    books, setup = referee.books, referee.setup
    planets = "-".join(map(str, books[row.PLANETS : row.PEPPER]))
    state = "drawn" if books[row.DRAWN] else "open"
    if referee.result() == "won":
        state = "won by " + " and ".join(seat(setup, s) for s in setup.side(books[row.WINNER]))
    return f"Solstice {state} in round {books[row.ROUND]}, with planets {planets}."
