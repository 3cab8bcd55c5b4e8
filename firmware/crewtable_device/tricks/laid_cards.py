"""Keeps the game in step with the cards that lie on the pads. docs/rulings.md has its rules.

After every change on a pad it compares the two. It counts the card of the seat on turn, follows a
swap or a move, or else stops counting until the players have put things right.
"""

from crewtable_core.tricks import actions, cards, phases
from crewtable_core.tricks.deal import NOBODY
from crewtable_device.pads import tag as tags
from crewtable_device.pads.pad import CENTRE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_core.tricks.attempt import TrickAttempt
    from crewtable_device.pads.tag import Tag
    from crewtable_device.tricks.session import TrickSession

    Play = tuple[int, int]  # a seat and its card

# Why counting has stopped. Each is the key of a text.
TWO_CARDS = "two_cards"
LATE_SWAP = "late_swap"
UNREAD_CARD = "unread_card"

# A card that was set aside for longer than this may have been covered rather than lifted. A seat
# on turn is about to lay a card, so there it takes next to nothing.
_LEFT_LYING_MS = 1500
_LEFT_LYING_ON_TURN_MS = 100
_TOGETHER_MS = 120  # long enough for the save after a trick


class LaidCards:
    def __init__(self, session: "TrickSession", attempt: "TrickAttempt") -> None:
        self._session = session
        self._attempt = attempt
        self._judge = attempt.referee
        self._lying: list[list[Tag]] = [[]] * attempt.setup.seats  # by seat
        self._doubts: dict[int, int] = {}  # by place, the card that may lie there covered
        self._is_calm = False  # nothing lies there but cards that have counted
        self.waiting: list[int] = []  # the seats with a card that does not count yet
        self.held: Tag | None = None  # at the seat on turn: a card that a press would play
        self.start_afresh()

    def start_afresh(self) -> None:
        """After a card has counted or been taken back."""
        self.stop = ""
        self.blamed: list[int] = []  # the seats that have to mend what stopped the counting
        self._trick_down: list[Tag] = []  # all but the card on turn, as they lay together
        self._is_gathered = self._is_calm = False
        self._swap: Tag | None = None  # it may replace the last card of a finished trick

    def set_aside(self, use: int, chosen: "Callable[[Tag], bool]") -> None:
        for pad in self._session.table.pads.all:
            for tag in pad.tags:
                if chosen(tag):
                    tag.use = use

    def ask_again(self) -> None:
        """A card that waits has to be heard once more, in case it was lifted a moment ago."""
        for pad in self._session.table.pads.all:
            for tag in pad.tags:
                if cards.is_playing_card(tag.card) and not self._is_played(tag.card):
                    tag.is_confirmed = False

    # What the table holds as played

    def plays(self) -> "list[Play]":
        """Those of the open trick, or of one that nothing has followed yet."""
        judge, last = self._judge, self._attempt.last_action()
        is_fresh = last and last[1] == actions.PLAY
        leader, trick = judge.leader, list(judge.trick)
        if last and is_fresh and judge.result == "fault":
            trick.append(last[2])
        elif is_fresh and not trick:
            leader, trick = judge.last_leader, list(judge.last_trick)
        return [((leader + index) % judge.setup.seats, card) for index, card in enumerate(trick)]

    def _is_played(self, card: int) -> bool:
        return self._judge.hands.is_played(card) and self._judge.setup.has(card)

    def _unplayed(self, seat: int, uses: "tuple[int, ...]" = (tags.FREE,)) -> "list[Tag]":
        return [t for t in self._lying[seat] if t.use in uses and not self._is_played(t.card)]

    def _tag(self, seat: int, card: int) -> "Tag | None":
        for tag in self._lying[seat]:
            if tag.card == card:
                return tag
        return None

    def _has_own_pad(self, tag: "Tag") -> bool:
        seats = self._session.seats
        return tag.place != CENTRE or seats.owner(self._session.table.pads.at(CENTRE)) != NOBODY

    # From the scene

    def arrive(self, tag: "Tag") -> None:
        judge = self._judge
        doubted = self._doubts.get(tag.place)
        if doubted and (doubted == tag.card or tag.after_gap):
            del self._doubts[tag.place]
        if doubted == tag.card and not self._is_played(tag.card):
            tag.use = tags.MAYBE_UNCOVERED
        elif self._is_plain_play(tag):
            self._count(tag)  # the usual case, and the one that has to be quick
            self._is_calm = tag.use == tags.FREE
            return
        self._survey()
        self._undo_first_of_two(tag)
        self._note_last_card_swap(tag)
        self.review()
        is_early = tag.use in (tags.FREE, tags.MAYBE_UNCOVERED) and not self._is_played(tag.card)
        if is_early and judge.phase == phases.PLAYING:
            self._defer(tag)

    def _is_plain_play(self, tag: "Tag") -> bool:
        judge = self._judge
        laid_last = not judge.trick and (judge.turn + 1) % judge.setup.seats == judge.last_leader
        may_be_swap = laid_last and self._lying[judge.last_leader]
        is_on_turn = tag.seat == judge.turn and judge.phase == phases.PLAYING
        return self._is_calm and is_on_turn and not (may_be_swap or self._is_played(tag.card))

    def _defer(self, tag: "Tag") -> None:
        session, turn = self._session, self._judge.turn
        if tag.seat != turn and not session.may_undo():
            session.log_refused(tag.seat, actions.PLAY, tag.card)
        if self.stop in ("", TWO_CARDS):
            session.ui.defer(tag.place)
        if not self._has_own_pad(tag):  # there a card is soon lifted, and no light may show whose
            key = "not_theirs" if session.knows_the_piles() else "not_theirs_or_misdealt"
            key = "tap_again" if tag.seat == turn else key
            session.ui.notify(session.ui.say(key, session.seats.name(turn)))

    def review(self) -> None:
        before = self.stop, self.blamed, self.waiting, self.held
        while self._step():
            pass
        if before != (self.stop, self.blamed, self.waiting, self.held):
            self._session.ui.changes += 1

    def play_held(self) -> None:
        """The seat on turn says that the card which was set aside is its play."""
        tag, session = self.held, self._session
        assert tag
        is_doubtful_call = tag.use == tags.MAYBE_PLAYED or not self._judge.trick
        if tag.radio_trick == self._judge.tricks and is_doubtful_call and session.may_undo():
            self._strike_radio(tag.seat)
        self._doubts.pop(tag.place, 0)
        tag.use = tags.FREE
        self._count(tag)

    def allow_swap(self) -> None:
        """Goes back to the first seat that swapped too late, and reads the cards as they lie."""
        seats = [seat for seat, _ in self.plays()]
        self._session.take_back(len(seats) - min(map(seats.index, self.blamed)))
        self._session.advance()
        self.review()

    def go_on(self) -> None:
        """The players say that the table has the trick right."""
        for seat, _ in self.plays():
            for tag in self._unplayed(seat):
                tag.use = tags.UNDONE
        self.start_afresh()
        self.review()

    # One comparison

    def _step(self) -> bool:
        """True if the game has changed, and another is needed."""
        judge = self._judge
        self._survey()
        plays = self.plays()
        is_open = bool(judge.trick) or judge.result == "fault"
        if self._follow_move(plays) if is_open else self._follow_last_card_swap(plays):
            return True
        self.waiting, self.held = [], None
        if judge.phase != phases.PLAYING or self._swap:
            return False
        plays = plays if is_open else []
        if self.stop == TWO_CARDS or self._is_mended(plays):
            self.stop, self.blamed = "", []
        if not self.stop:
            self._watch_gathering(plays)
        if not self.stop and self._follow_swap(plays):
            return True
        self.waiting = [seat for seat in range(judge.setup.seats) if self._unplayed(seat)]
        self._is_calm = not (self.stop or self.waiting)
        return not self.stop and self._serve_turn(plays)

    def _survey(self) -> None:
        judge, seats = self._judge, self._session.seats
        self._lying = [[] for _ in range(judge.setup.seats)]
        for pad in self._session.table.pads.all:
            for tag in () if pad.faulty else pad.tags:
                if tag.seat == NOBODY and tag.card and cards.is_playing_card(tag.card):
                    tag.seat = seats.owner(pad)
                if tag.seat < judge.setup.seats:
                    self._weigh(tag)
                    if tag.state != tags.MISSING:
                        self._lying[tag.seat].append(tag)

    def _weigh(self, tag: "Tag") -> None:
        """Settles what a card that lay there at the start is, and notes one that is left lying."""
        if tag.use == tags.FOUND:
            is_radio = tag.card == self._judge.radios[tag.seat][0] and not self._is_played(tag.card)
            tag.use = tags.MAYBE_PLAYED if is_radio else tags.FREE
            tag.heard_ms += _LEFT_LYING_MS * is_radio  # so that any other card counts as later
            self._session.ui.changes += 1
        elif tag.use not in (tags.FREE, tags.UNDONE):
            is_due = tag.seat == self._judge.turn and tag.use != tags.MAYBE_UNCOVERED
            is_due = is_due and self._has_own_pad(tag)
            if tag.heard_ms > (_LEFT_LYING_ON_TURN_MS if is_due else _LEFT_LYING_MS):
                self._doubts[tag.place] = tag.card
            if tag.state == tags.MISSING:  # that stay is over, even if the tag comes back
                tag.heard_ms, tag.radio_trick = 0, -1

    def _count(self, tag: "Tag") -> None:
        tag.after_gap = False  # or it would seem to be laid again when its seat next leads
        if not self._session.act(tag.seat, actions.PLAY, tag.card, 0, tag.place):
            tag.use = tags.REFUSED
        self.start_afresh()
        self.waiting, self.held = [], None
        self.ask_again()

    # The seat on turn

    def _serve_turn(self, plays: "list[Play]") -> bool:
        turn = self._judge.turn
        offered = self._unplayed(turn)
        if len(offered) > 1:
            self.stop, self.blamed = TWO_CARDS, [turn]
        elif offered and offered[0].is_confirmed:
            self._count(offered[0])
            return True
        elif not offered and len(self._lying[turn]) == 1:
            tag = self._lying[turn][0]
            if self._is_played(tag.card):
                self._object_to(tag)
            elif tag.use != tags.REFUSED:
                self.held = tag
                if tag.is_confirmed and self._is_followed(tag, plays):
                    self.play_held()
                    return True
        return False

    def _is_followed(self, tag: "Tag", plays: "list[Play]") -> bool:
        """Whether the others have taken a card that was set aside for a play."""
        seats = self._judge.setup.seats
        later = [self._unplayed((tag.seat + step) % seats) for step in range(1, seats - len(plays))]
        if len(later) == seats - 1 and all(later) and tag.use != tags.MAYBE_UNCOVERED:
            return True
        came_after = later and any(other.heard_ms < tag.heard_ms for other in later[0])
        return bool(came_after) and tag.use >= tags.MAYBE_PLAYED

    def _object_to(self, tag: "Tag") -> None:
        """A played card is laid on turn. One of the latest may be on its way to the pile."""
        judge = self._judge
        is_recent = tag.card in list(judge.trick + judge.last_trick)
        if tag.use == tags.FREE and tag.after_gap and (tag.state == tags.RESTING or not is_recent):
            tag.use = tags.REFUSED
            self._tell_who_played(tag)

    def _tell_who_played(self, tag: "Tag") -> None:
        session = self._session
        done = [each for each in actions.decode(self._attempt.standing) if each[1] == actions.PLAY]
        index = [card for _, _, card, _ in done].index(tag.card)
        who, trick = session.seats.name(done[index][0]), index // self._judge.setup.seats + 1
        session.ui.refuse(tag.place, "played_before", who, session.card_name(tag.card), trick)

    # Second thoughts

    def _swap_for(self, tag: "Tag") -> None:
        session = self._session
        was_over = self._judge.phase == phases.OVER
        session.take_back(1)
        if was_over:  # so that there is a scene to refuse the new card in
            session.advance()
        self._count(tag)
        if tag.use == tags.FREE:
            session.ui.acknowledge(session.seats.places[tag.seat])

    def _strike_radio(self, seat: int) -> None:
        """Undoes it, and does again what came after it."""
        done = [each[:2] for each in actions.decode(self._attempt.standing)]
        for action in self._session.take_back(len(done) - done.index((seat, actions.RADIO)))[1:]:
            self._attempt.act(*action)
        self._session.save()

    def _follow_swap(self, plays: "list[Play]") -> bool:
        """For a seat that has played in the open trick, and has laid another card."""
        session = self._session
        for index, (seat, card) in enumerate(plays):
            new, is_last = self._unplayed(seat), index == len(plays) - 1
            if not new:
                continue
            is_own, may_swap = self._has_own_pad(new[0]), is_last and session.may_undo()
            if self._tag(seat, card):
                if is_last and is_own:  # otherwise it waits for the next trick
                    self.stop, self.blamed = TWO_CARDS, [seat]
            elif may_swap and not self._is_gathered and (is_own or session.knows_the_piles()):
                self._swap_for(new[0])
                return True
            elif is_own:
                if self._is_gathered:
                    self._halt(UNREAD_CARD, [each for each, _ in plays])
                else:
                    self._halt(LATE_SWAP, [seat])
                break
        return False

    def _undo_first_of_two(self, tag: "Tag") -> None:
        """Of two cards that land together, one may answer sooner. Neither is a play yet."""
        plays, session = self.plays(), self._session
        first = self._tag(*plays[-1]) if plays and tag.use == tags.FREE else None
        is_pair = first and first.place == tag.place and not self._is_played(tag.card)
        if first and is_pair and first.heard_ms <= _TOGETHER_MS and session.may_undo():
            tag.seat = first.seat
            session.take_back(1)
            session.advance()

    def _note_last_card_swap(self, tag: "Tag") -> None:
        """It is a swap only while the rest of the trick still lies, so that is looked at anew."""
        judge, plays = self._judge, self.plays()
        if judge.trick or judge.result == "fault" or not plays or tag.use != tags.FREE:
            return
        seat, card = plays[-1]
        may_be_lead = seat == judge.turn and judge.phase == phases.PLAYING and not tag.after_gap
        is_other = tag.seat == seat and not (self._tag(seat, card) or self._is_played(tag.card))
        if is_other and not may_be_lead and self._has_own_pad(tag) and self._session.may_undo():
            self._swap = tag
            for other in (self._tag(*play) for play in plays):
                if other:
                    other.is_confirmed = False

    def _follow_last_card_swap(self, plays: "list[Play]") -> bool:
        new, rest = self._swap, [self._tag(*play) for play in plays[:-1]]
        if not (new and rest and all(rest)) or new.state == tags.MISSING:
            self._swap = None
        elif all(tag and tag.is_confirmed for tag in rest):
            self._swap_for(new)
            return True
        return False

    def _follow_move(self, plays: "list[Play]") -> bool:
        """A card of the open trick has come to rest at another seat."""
        session = self._session
        if self._judge.setup.hands or not session.may_undo():
            return False  # a scanned card counted only because it was that seat's
        moved = {}
        for seat, lying in enumerate(self._lying):
            tag = lying[0] if len(lying) == 1 else None
            if (
                tag
                and tag.state == tags.RESTING
                and tag.use == tags.FREE
                and self._has_own_pad(tag)
            ):
                moved.update(
                    {owner: seat for owner, card in plays if card == tag.card and owner != seat}
                )
        have_played = [seat for seat, _ in plays]
        for index, (owner, card) in enumerate(plays):
            # At a seat whose own card stands, it is only being gathered.
            if owner in moved and (moved[owner] in moved or moved[owner] not in have_played):
                session.take_back(len(plays) - index)
                session.advance()
                session.ui.acknowledge(session.seats.places[moved[owner]])
                name = session.seats.name(moved[owner])
                session.ui.notify(session.ui.say("moved", session.card_name(card), name))
                return True
        return False

    # When cards and game disagree

    def _watch_gathering(self, plays: "list[Play]") -> None:
        """If all others had a card down and those are gathered, the one on turn was not read."""
        judge, played = self._judge, dict(plays)
        down = []
        for seat in range(judge.setup.seats):
            if seat in played:
                down += [tag for tag in self._lying[seat] if tag.card == played[seat]]
            elif seat != judge.turn:
                early = self._unplayed(seat, (tags.FREE, tags.MAYBE_UNCOVERED))
                if not early:
                    down = []
                    break
                down += early
        if len(down) > max(1, len(self._trick_down) - 1):
            self._trick_down, self._is_gathered = down, False
        elif self._trick_down and all(tag.state == tags.MISSING for tag in self._trick_down):
            self._is_gathered = True
            if any(tag.seat not in played for tag in self._trick_down):
                self._halt(UNREAD_CARD, [tag.seat for tag in self._trick_down])

    def _halt(self, why: str, seats: "list[int]") -> None:
        self.stop, self.blamed, self._trick_down = why, seats, []
        self._session.ui.moved_on()
        for seat in seats:
            self._session.ui.protest(self._session.seats.places[seat])

    def _is_mended(self, plays: "list[Play]") -> bool:
        played = dict(plays)
        for seat in self.blamed:
            if seat in played:
                if self._unplayed(seat) or not self._tag(seat, played[seat]):
                    return False
            elif not self._unplayed(seat):
                return False
        self._is_gathered = self._is_gathered and not self.stop
        return True
