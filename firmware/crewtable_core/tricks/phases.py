"""Where an attempt stands. A game numbers the phases before its first trick from FIRST_OWN."""

PLAYING = 0
PASSING = 1
OVER = 2
FIRST_OWN = 3
