"""What sentences and boards call a seat."""

from collections.abc import Sequence

from crewtable.language import say


def called(index: int, names: Sequence[str], *, opening: bool = False) -> str:
    """Its player's name, exactly as given, or else its number from 1, as on the table.

    `opening` is for the start of a sentence.
    """
    name = names[index] if index < len(names) else ""
    return name or say("games.seat_opening" if opening else "games.seat", index + 1)
