"""A deal that is simple enough to reason about without a solver."""

# The commander has to win their own pink 1, so the others must run out of pink first.
PUZZLE = {
    "mission": 1,
    "players": 4,
    "hands": [
        ["P1", "P9", "B1", "B2", "B3", "B4", "B5", "B6", "B7", "R4"],
        ["P2", "G1", "G2", "G3", "G4", "G5", "G6", "G7", "G8", "R1"],
        ["P3", "P4", "P5", "Y1", "Y2", "Y3", "Y4", "Y5", "Y6", "R2"],
        ["P6", "P7", "P8", "B8", "B9", "G9", "Y7", "Y8", "Y9", "R3"],
    ],
    "tasks": ["P1"],
}


def plays(text, leader=0):
    return [[(leader + turn) % 4, "play", card] for turn, card in enumerate(text.split())]
