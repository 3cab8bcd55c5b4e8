"""What sentences and boards call a seat."""

from collections.abc import Sequence


def called(index: int, names: Sequence[str], *, opening: bool = False) -> str:
    """Its player's name, exactly as given, or else its number from 1, as on the table.

    `opening` is for the start of a sentence.
    """
    name = names[index] if index < len(names) else ""
    return name or f"{'Seat' if opening else 'seat'} {index + 1}"
