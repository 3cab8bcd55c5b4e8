"""Runs on MicroPython: for each game, prints every action's refusal, the result and the books."""

import sys

from crewtable_core.games.solstice import actions, match

read = sys.stdin.buffer.read
while size := read(2):
    setup, log = match.decode(read(int.from_bytes(size, "little")))
    played = match.Match(setup)
    for action in actions.decode(log):
        print(played.act(*action), end=" ")
        played.log[:] = b""  # so that a record far longer than a table's fits the heap too
    print(played.referee.result(), bytes(played.referee.books).hex())
