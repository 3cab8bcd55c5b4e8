"""The deal: the commander shows the top trump, or every card is scanned."""

from crewtable_core.tricks import cards
from crewtable_core.tricks.deal import JARVIS_ROW, NOBODY
from crewtable_device.pads.pad import CENTRE
from crewtable_device.panel import lights, piezo, screen
from crewtable_device.panel.buttons import LEFT_KEY, MIDDLE_KEY
from crewtable_device.table.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.tricks.deal import Deal
    from crewtable_device.pads.pad import Pad
    from crewtable_device.tricks.session import TrickSession


class Dealing(Scene):
    def __init__(self, session: "TrickSession", setup: "Deal") -> None:
        super().__init__(session.table)
        self.session = session
        self.seats = session.seats
        self.setup = setup
        session.is_dealing = True

    def on_key(self, key: int) -> None:
        if key == LEFT_KEY:
            self.session.to_lobby()

    def light(self) -> None:
        self.table.pads.favour(None)

    def left_out(self) -> str:
        return "" if self.setup.pack == cards.FULL_PACK else self.ui.say("short_pack")

    def page(self, lines: "list[str]", keys: str) -> None:
        self.ui.page(self.session.title(self.setup, "deal"), lines, keys)


class UnscannedDeal(Dealing):
    """On the centre pad it takes the card and a button, in either order."""

    _commander = NOBODY
    _shown = False

    def on_card(self, pad: "Pad", card: int) -> bool:
        if card != cards.TOP_TRUMP:
            return True  # cards get dealt across the pads
        self._shown = True
        if pad.place == CENTRE:
            self.ui.acknowledge(None)
            self._begin_if_named()
        else:
            self.on_seat(pad.place, False)
        return False

    def on_seat(self, seat: int, long: bool) -> None:
        if self.seats.seat(seat) not in (NOBODY, self.seats.jarvis):
            self._commander = self.seats.seat(seat)
            self.ui.acknowledge(seat)
            self._begin_if_named()

    def _begin_if_named(self) -> None:
        if self._shown and self._commander != NOBODY:
            self.setup.commander = self._commander
            self.session.begin(self.setup)

    def draw(self) -> None:
        say = self.ui.say
        text = say("deal_all" if self.seats.jarvis == NOBODY else "deal_jarvis")
        text += self.left_out()
        shares_pad = len(self.table.pads.all) == 1
        text += "\n" + say("deal_commander_presses" if shares_pad else "deal_commander")
        self.page(screen.wrap(say("commander_presses") if self._shown else text), "keys_back")


class ScannedDeal(Dealing):
    """Every card gets the same answer, and the screen shows only counts.

    A card read twice counts once, for the last seat that read it. So a wrong count is always
    mended by passing that hand over the pad again.
    """

    def __init__(self, session: "TrickSession", setup: "Deal") -> None:
        super().__init__(session, setup)
        self._hands: list[list[int]] = [[] for _ in range(setup.seats)]
        self._at_centre = NOBODY  # whose cards the centre pad is reading
        self._asked = False  # that seat pressed its button, so it may take cards from others
        self._next_at_centre()

    def _is_full(self, seat: int) -> bool:
        size, even = len(self._hands[seat]), self.setup.total_tricks
        spare = self.setup.pack_size > even * len(self._hands)
        if self.seats.jarvis != NOBODY:
            spare = seat == self.seats.jarvis
        elif max(map(len, self._hands)) > even:
            spare = False
        return size >= even + spare

    def _next_at_centre(self) -> None:
        seats, jarvis = range(self.setup.seats), self.seats.jarvis
        waiting = [s for s in seats if self.seats.pad(s).place == CENTRE and not self._is_full(s)]
        self._at_centre = jarvis if jarvis in waiting else (waiting + [NOBODY])[0]
        self._asked = False

    def on_seat(self, seat: int, long: bool) -> None:
        seat = self.seats.seat(seat)
        is_done = seat == NOBODY or (seat == self.seats.jarvis and self._is_full(seat))
        if not is_done and self.seats.pad(seat).place == CENTRE:
            self._at_centre, self._asked = seat, True

    def on_key(self, key: int) -> None:
        jarvis = self.seats.jarvis
        if key == MIDDLE_KEY and jarvis != NOBODY and self._hands[jarvis]:
            self._hands[jarvis].pop()
            self._next_at_centre()
        super().on_key(key)

    def on_card(self, pad: "Pad", card: int) -> bool:
        if pad.place == CENTRE and self._at_centre == NOBODY:
            self._next_at_centre()  # a seat's own pad may have failed since
        seat = self._at_centre if pad.place == CENTRE else self.seats.seat(pad.place)
        if not cards.is_playing_card(card):
            return True
        if seat == NOBODY:
            self.ui.refuse(pad.place, "own_pad")
        elif not self.setup.has(card):
            self.ui.refuse(pad.place, "not_in_game")
        elif seat == self.seats.jarvis and card == cards.TOP_TRUMP:
            self.ui.refuse(pad.place, "top_trump_aside")
        else:
            self.ui.acknowledge(self.seats.places[seat])
            self._count(seat, card, pad.place == CENTRE)
        return False

    def _count(self, seat: int, card: int, at_centre: bool) -> None:
        hands, jarvis = self._hands, self.seats.jarvis
        holder = ([s for s, hand in enumerate(hands) if card in hand] + [NOBODY])[0]
        if holder == seat or (holder != NOBODY and at_centre and not self._asked):
            return
        if seat == jarvis and self._is_full(seat):
            return
        if holder != NOBODY:
            index = hands[holder].index(card)
            # JARVIS's cards pair up by their order, so those after a gap are read again.
            hands[holder][index : len(hands[holder]) if holder == jarvis else index + 1] = []
        hands[seat].append(card)
        if at_centre and holder == NOBODY and self._is_full(seat):
            self._next_at_centre()
            self.ui.piezo.play(piezo.CHIME)
        sizes = [len(hand) for hand in hands]
        even = min(sizes) == self.setup.total_tricks and (jarvis == NOBODY or self._is_full(jarvis))
        if even and sum(sizes) == self.setup.pack_size:
            self._begin()

    def _begin(self) -> None:
        for seat, hand in enumerate(self._hands):
            if seat == self.seats.jarvis:
                hand = hand[JARVIS_ROW:] + hand[:JARVIS_ROW]
            elif cards.TOP_TRUMP in hand:
                self.setup.commander = seat
            self.setup.hands.append(bytes(hand))
        self.ui.piezo.play(piezo.CHIME)
        self.session.begin(self.setup)

    def light(self) -> None:
        super().light()
        for seat, place in enumerate(self.seats.places):
            shares_pad = self.seats.pad(seat).place == CENTRE
            if seat == self._at_centre if shares_pad else not self._is_full(seat):
                self.ui.lights.set(place, lights.TURN, lights.WHITE)

    def draw(self) -> None:
        say, jarvis = self.ui.say, self.seats.jarvis
        sizes = [len(hand) for hand in self._hands]
        counts = "  ".join(f"{self.seats.label(seat)}:{size}" for seat, size in enumerate(sizes))
        if self._at_centre == jarvis != NOBODY:
            row = "scan_face_down" if sizes[jarvis] < JARVIS_ROW else "scan_face_up"
            text = say(row, sizes[jarvis] % JARVIS_ROW + 1)
        elif max(sizes) > self.setup.total_tricks and sum(sizes) == self.setup.pack_size:
            text = say("scan_uneven")
        elif self._at_centre != NOBODY:
            text = say("scan_in_turn", self.seats.name(self._at_centre))
        else:
            text = say("scan_all" if jarvis == NOBODY else "scan_rest")
        lines = screen.fill(screen.wrap(text), 4) + screen.wrap(counts)
        lines += [self.left_out()]
        lines[3] = self.dead_pad() or lines[3]
        self.page(lines, "keys_scan_jarvis" if jarvis != NOBODY and sizes[jarvis] else "keys_back")
