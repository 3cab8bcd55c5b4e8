"""Runs on MicroPython: for each attempt, prints every action's refusal, and how it ended."""

import sys

from crewtable_core.tricks import actions

Attempt = __import__(f"crewtable_core.games.{sys.argv[1]}.attempt", None, None, ("",)).Attempt
read = sys.stdin.buffer.read
while size := read(2):
    setup, log = Attempt.unpack(read(int.from_bytes(size, "little")))
    played = Attempt(setup)
    for action in actions.decode(log):
        # Nothing is collected, so that a record far longer than a table's fits the heap too.
        print(played.act(*action), end=" ")
        played.log = bytearray()
    print(played.referee.result, played.referee.tricks, played.referee.is_refereed)
