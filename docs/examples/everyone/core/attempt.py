"""The rules, beyond those of any trick game."""

from crewtable_core.tricks.attempt import TrickAttempt
from crewtable_core.tricks.referee import TrickReferee


class Referee(TrickReferee):
    def judge_trick(self) -> None:
        without = self.setup.seats - len(set(self.winners))
        if not without:
            self.end("won")
        elif without > self.setup.total_tricks - self.tricks:
            self.end("lost", ("too_late", self.winners[-1], self.winning_cards[-1], without))


class Attempt(TrickAttempt):
    referee_class = Referee
