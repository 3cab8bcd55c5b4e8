"""Runs on MicroPython: for each attempt, prints every action's refusal, the result and tricks."""

import sys
from binascii import unhexlify

from crewtable_core.crew import actions, attempt

for line in sys.stdin:
    setup, log = attempt.decode(unhexlify(line.strip()))
    played = attempt.Attempt(setup)
    for action in actions.decode(log):
        # One at a time, since a list of thousands of refusals would not fit the heap.
        print(played.act(*action), end=" ")
    print(played.referee.result, played.referee.tricks)
