"""Follows a record of The Crew without the referee, and says what each step must show and tell.

It is told which actions were refused, and which proved a fault.
"""

from crewtable.games.crew.missions import mission_table
from crewtable.games.crew.records import read_setup

SUITS = {"P": "pink", "B": "blue", "G": "green", "Y": "yellow", "R": "rocket"}
WORDS = {f"{s}{rank}": f"{suit} {rank}" for s, suit in SUITS.items() for rank in range(1, 10)}


def _comes_first(token, other):
    if token.isdigit():
        return not other.isdigit() or token < other
    return other == "omega" or (token[:1] == other[:1] == ">" and token < other)


class Onlooker:
    def __init__(self, record):
        self.rules = mission_table(read_setup(record).mission)
        self.jarvis, dealt = record.get("jarvis"), record.get("hands") or []
        self.seats = range(max(record["players"], 3))
        self.total = (30 if record.get("hard") else 40) // len(self.seats)
        self.hands = [set(hand) for hand in dealt] or [set() for _ in self.seats]
        self.beneath = {}
        if dealt and self.jarvis is not None:
            self.beneath = dict(zip(dealt[self.jarvis], dealt[self.jarvis][7:], strict=False))
            self.hands[self.jarvis] -= set(self.beneath.values())
        self.is_scanned = bool(dealt)
        tokens = self.rules.get("tokens", []) + [""] * len(record["tasks"])
        self.tokens = dict(zip(record["tasks"], tokens, strict=False))
        self.states = dict.fromkeys(self.tokens, "open")
        self.owners, self.radios, self.laid, self.passed = {}, {}, {}, {}
        self.audited, self.proofs, self.winners = {}, {}, []
        self.winner, self.way, self.part = None, 1, "Set-up"

    def name(self, seat):
        return "JARVIS" if seat == self.jarvis else f"Seat {seat + 1}"

    def follow(self, action, is_fault):
        """Returns the sentences that must come after the action's own."""
        seat, verb, first, second, *_ = *action, None, None
        if verb in ("play", "radio"):
            self._begin(f"Trick {len(self.winners) + 1}")
        elif verb == "pass" and self.winners:
            self._begin("Blind draw")
        if is_fault and first:
            self.proofs[seat] = first
        match verb:
            case "play":
                self.laid[seat] = first
                if not is_fault:
                    return self._play(seat, first)
            case "radio":
                self.radios[seat] = first
            case "pass":
                self.passed[seat] = first or ""
                return self._exchange() if len(self.passed) == len(self.seats) else []
            case "distress":
                self.way = 1 if first == "left" else -1
            case "take":
                self.owners[first] = seat
            case "give" | "handover":
                self.owners[first] = second
            case "choose" if self.rules.get("assign") == "decision":
                self.owners = dict.fromkeys(self.tokens, first)
            case "swap" | "move":
                self.tokens[first], self.tokens[second] = self.tokens[second], self.tokens[first]
            case "audit" if first:
                self.audited.setdefault(seat, []).append(first)
        return []

    def _begin(self, part):
        if part != self.part:
            self.part, self.laid, self.passed, self.winner, self.way = part, {}, {}, None, 1

    def _play(self, seat, card):
        self.hands[seat].discard(card)
        if self.radios.get(seat) == card:
            del self.radios[seat]
        if len(self.laid) < len(self.seats):
            return []
        trick = list(self.laid.values())
        best = max(trick, key=lambda card: (card[0] == "R", card[0] == trick[0][0], card[1]))
        self.winner = list(self.laid)[trick.index(best)]
        self.winners.append(self.winner)
        fallen = {card: self._fate(card, trick) for card in trick if card in self.states}
        self.states |= fallen
        done = [WORDS[card] for card, fate in fallen.items() if fate == "done"]
        listed = " and ".join(filter(None, [", ".join(done[:-1]), *done[-1:]]))
        completes = f", which completes {listed}" if done else ""
        lines = [f"{self.name(self.winner)} wins the trick{completes}."]
        for card, fate in fallen.items():
            lines += [f"The task {WORDS[card]} fails: it was {fate}."] * (fate != "done")
        if bare := self.beneath.pop(self.laid.get(self.jarvis), None):
            self.hands[self.jarvis].add(bare)
            lines.append(f"JARVIS turns up {WORDS[bare]}.")
        return lines

    def _fate(self, task, trick):
        if self.owners[task] != self.winner:
            return "taken by another"
        waiting = [it for it, state in self.states.items() if state == "open" and it not in trick]
        if any(_comes_first(self.tokens[other], self.tokens[task]) for other in waiting):
            return "taken out of order"
        must_wait = any(goal["kind"].startswith("omega") for goal in self.rules.get("goals", ()))
        is_early = must_wait and self.tokens[task] == "omega" and len(self.winners) < self.total
        return "taken too early" if is_early else "done"

    def _exchange(self):
        lines = []
        for seat in self.seats:
            giver = (seat - self.way) % len(self.seats)
            gone, card = self.passed[seat], self.passed[giver]
            if self.is_scanned:
                self.hands[seat] = self.hands[seat] - {gone} | {card}
            if gone in self.beneath and seat == self.jarvis:
                self.beneath[card] = self.beneath.pop(gone)
            if card:
                source = self.name(giver).replace("Seat", "seat")
                lines.append(f"{self.name(seat)} gets {WORDS[card]} from {source}.")
        return lines

    def sees(self, seat):
        """A seat's part of the board."""
        shown = {"Audit": self.audited[seat]} if seat in self.audited else {}
        if seat in self.passed:
            shown["Passes"] = [self.passed[seat]]
        if len(self.passed) == len(self.seats):
            shown["Gets"] = [self.passed[(seat - self.way) % len(self.seats)]]
        return {
            "played": self.laid.get(seat),
            "led": seat == next(iter(self.laid), None),
            "won": seat == self.winner,
            "tricks": self.winners.count(seat),
            "tasks": {
                task: (self.tokens[task].replace("omega", "Ω"), self.states[task])
                for task, owner in self.owners.items()
                if owner == seat
            },
            "radio": self.radios.get(seat),
            "shown": shown,
            "proof": self.proofs.get(seat),
            "hand": self.hands[seat],
            "face_down": set(self.beneath.values()) if seat == self.jarvis else set(),
        }
