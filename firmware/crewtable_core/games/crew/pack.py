"""The Crew's cards: the playing cards, and a task card for each coloured one."""

from crewtable_core.tricks.cards import ALL_RANKS, FULL_PACK, TRUMPS, in_masks

TASK_CARD = 0x80  # added to a card's code in a deck, for the task card that mirrors it
_HARD_PACK = (ALL_RANKS, ALL_RANKS, 0, ALL_RANKS, 0b11100)  # no green, and no rocket 1


def rank_masks(hard: bool) -> "tuple[int, ...]":
    return _HARD_PACK if hard else FULL_PACK


def playing_cards(hard: bool) -> "list[int]":
    return in_masks(rank_masks(hard))


def task_cards(hard: bool) -> "list[int]":
    return in_masks(rank_masks(hard)[:TRUMPS])


def task_tags() -> "list[int]":
    """The task cards by their codes in a deck."""
    return [task | TASK_CARD for task in task_cards(False)]
