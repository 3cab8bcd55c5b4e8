"""Cards as small ints: the suit in the high four bits and the rank in the low four.

Ranks of one suit make a mask, bit 1 to bit 9, so nothing here outgrows MicroPython's small ints.
"""

SUIT_LETTERS = "PBGYR"
SUITS = 5
GREEN = 2
ROCKETS = 4
ALL_RANKS = 0x3FE
NO_CARD = 0
ROCKET_4 = 0x44
TASK_CARD = 0x80  # added to a card's code in a deck, for the task card that mirrors it


def name(card: int) -> str:
    return SUIT_LETTERS[card >> 4] + str(card & 15)


def rank_masks(hard: bool) -> "list[int]":
    """The ranks in play, by suit."""
    return [ALL_RANKS, ALL_RANKS, 0 if hard else ALL_RANKS, ALL_RANKS, 0x1C if hard else 0x1E]


def in_masks(masks: "list[int]") -> "list[int]":
    return [
        suit << 4 | rank
        for suit in range(len(masks))
        for rank in range(1, 10)
        if masks[suit] >> rank & 1
    ]


def playing_cards(hard: bool) -> "list[int]":
    return in_masks(rank_masks(hard))


def task_cards(hard: bool) -> "list[int]":
    return in_masks(rank_masks(hard)[:ROCKETS])


def deck_size(hard: bool) -> int:
    return 30 if hard else 40


def count_ranks(mask: int) -> int:
    return bin(mask).count("1")
