"""The cards of the games that have no dealer here. The visitor lays them from a list."""

from crewtable import games
from crewtable.games.crew.dealer import GAME


def card_box() -> dict[str, dict[str, str]]:
    """By game, the cards' names and words."""
    return {
        name: {card.name: card.words for card in games.adapter(number).CARDS}
        for name, number in games.NUMBERS.items()
        if name != GAME and games.adapter(number).CARDS
    }
