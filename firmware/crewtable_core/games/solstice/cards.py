"""Captains and crew as small ints. A tag's code adds which copy of the card it is."""

OTTOMAN = 0
PORTUGUESE = 1
DUTCH = 2
BASE_NATION = 3  # any of the base game's three

# Four captains a nation
GOKHAN = 0
ROXELANE = 1
ASLAN = 2
ILKAY = 3
BALTASAR = 4
ANTAO = 5
ESTEVAO = 6
VASCO = 7
HILLETJE = 8
MAYKEN = 9
ANNA = 10
LIJSBET = 11
BASE = 12

JANISSARY = 13
ASTRONOMER = 14
BOATSWAIN = 15
ENGINEER = 16
SABOTEUR = 17
WATCH_OFFICER = 18
COMMODORE = 19
FIRST_OFFICER = 20

KIND_MASK = 31
COPY_SHIFT = 5
# How many of each the box holds is not known, so any of these may stay without a tag.
CREW_COPIES = 4
FIRST_OFFICER_COPIES = 8


def nation(card: int) -> int:
    return card // 4 if card <= BASE else min(DUTCH, (card - JANISSARY) // 2)


def taggable() -> "list[int]":
    return list(range(BASE)) + [
        kind | copy << COPY_SHIFT
        for kind in range(JANISSARY, FIRST_OFFICER + 1)
        for copy in range(FIRST_OFFICER_COPIES if kind == FIRST_OFFICER else CREW_COPIES)
    ]
