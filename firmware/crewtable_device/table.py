"""The main loop: hands cards and presses to the game, and does one small chore between looks."""

import gc
import sys
from time import ticks_add, ticks_diff, ticks_ms

from crewtable_core import wire
from crewtable_core.deck import PHONE_KEY
from crewtable_device import lights, piezo, screen
from crewtable_device.buttons import TICK_MS
from crewtable_device.decks import Decks
from crewtable_device.link import Link
from crewtable_device.pads import CENTRE
from crewtable_device.settings import Settings
from crewtable_device.store import Store
from crewtable_device.texts import Texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from crewtable_device.link import Reply
    from crewtable_device.pads import Pad
    from crewtable_device.scene import Game, Scene

_NOTICE_TICKS = 300
_PASSING = ("wiring", "recovery", "crashes")  # modules that only the start needs


class Table:
    def __init__(self) -> None:
        from crewtable_device import wiring

        profile = wiring.read_profile()
        self.profile_name: str = profile["name"]
        self.firmware: str = profile["firmware"]
        self.scans_by_default = profile["hands"] == "scanned"
        self.lights = lights.Lights(profile["lights"], profile["light_budget_ma"])
        self.piezo = piezo.Piezo(profile["piezo"]["pin"])
        self.buttons = wiring.buttons(profile, self)
        self.pads = wiring.pads(profile, self)
        self.screen = wiring.screen(profile)
        self.link = Link(self._answer)
        self.settings = Settings()
        self.game_name = self.settings.game()
        self.overlay: Scene | None = None  # a menu or page, open over the game's scene
        self.pushed = bytearray()  # a file on its way from a host
        self.changes = 0
        self._texts: Texts | None = None
        self._notice = ""
        self._notice_ticks = self._alarm_ticks = self._ticks = 0
        self._stale = True
        self._hurries = True
        self._is_built = self.screen.working
        self._resident: list[str] = []
        self.apply_settings()

    def start_game(self) -> None:
        self.store = Store()
        dialogue = __import__(
            f"crewtable_device.{self.game_name}.session", None, None, ("Session",)
        )
        if self.store.entry and self.store.entry.game != dialogue.Session.NUMBER:
            from crewtable_device.tools.games import follow_saved_game

            follow_saved_game(self, self.store.entry.game)
        self._resident = [name for name in sys.modules if name.split(".")[-1] not in _PASSING]
        self.decks = Decks(dialogue.Session.NUMBER)
        self.game: Game = dialogue.Session(self)
        if self.store.damage:
            self.notify(self.say(self.store.damage))
        self.refresh()

    def apply_settings(self) -> None:
        if self._texts:
            self._texts.close()
        self._texts = Texts(self.settings)
        self._text = self._texts.get
        self.lights.set_brightness(self.settings.get("brightness", 2))
        self.piezo.enabled = self.settings.get("sound", True)

    def reload(self) -> None:
        """After a deck or the missions have changed on flash."""
        self.decks = Decks(self.decks.game)
        self.refresh()

    def run(self, feed_watchdog: "Callable[[], None]") -> None:
        pads, link, display = self.pads, self.link, self.screen
        tick_due = ticks_ms()
        while True:
            pads.step()
            now = ticks_ms()
            late = ticks_diff(now, tick_due)
            if late >= 0:  # it makes up for a rest, but not for a save
                tick_due = ticks_add(now, TICK_MS - late if late < TICK_MS // 2 else TICK_MS)
                feed_watchdog()
                self._tick()
            elif link.step():
                pass
            elif self._stale:
                self._stale = False
                (self.overlay or self.game.scene).draw()
            elif not display.step():
                self._hurries = False
                pads.rest()
            elif self._hurries:
                display.step()
                display.step()

    def switch_off(self) -> None:
        self.pads.switch_off()
        self.piezo.pause()
        self.lights.switch_off()

    def _tick(self) -> None:
        self.link.listening = True
        self.buttons.tick()
        self.piezo.tick()
        self.screen.tick()
        self._ticks = (self._ticks + 1) % (lights.BEAT_MS // TICK_MS)
        if not self._ticks:
            self.lights.beat()
        if self._notice_ticks:
            self._notice_ticks -= 1
            if not self._notice_ticks:
                self._notice, self._stale = "", True
        if self._alarm_ticks:
            self._alarm_ticks -= 1
            if not self._alarm_ticks:
                (self.overlay or self.game.scene).on_alarm()
                self.refresh()

    def _answer(self, kind: int, payload: bytes) -> "Reply":
        if kind == wire.WATCH:
            from crewtable_device.watching import watch

            return watch(self, payload)
        from crewtable_device.requests import answer

        return answer(self, kind, payload)

    # From the players

    def on_tag(self, pad: "Pad", key: bytes) -> None:
        if not (self.overlay and self.overlay.on_tag(pad, key)):
            card = self.decks.card(key)
            if card is None:
                self.refuse(pad.place, "phone_tag" if key == PHONE_KEY else "unknown_tag")
                pad.needs_clearing = True
            else:
                changes = self.changes
                if not self.game.scene.on_card(pad, card):
                    pad.needs_clearing = True
                elif changes == self.changes:
                    return  # a played card on its way to the pile
        self.refresh()

    def on_seat(self, seat: int, long: bool) -> None:
        if self._takes_presses():
            self._notice = ""
            (self.overlay or self.game.scene).on_seat(seat, long)
            self.refresh()

    def on_key(self, key: int) -> None:
        if self._takes_presses():
            self._notice = ""
            (self.overlay or self.game.scene).on_key(key)
            self._hurries = True  # with a hand on a key, the screen is awaited more than a card
            self.refresh()

    def _takes_presses(self) -> bool:
        """With no screen and no game it may be a breadboard, whose loose pins press themselves."""
        self._is_built = self._is_built or self.screen.working or bool(self.store.entry)
        return self._is_built

    # For games

    def refresh(self) -> None:
        """Sets the lights at once, and the screen when there is time."""
        self.lights.clear()
        self.game.scene.light()
        self.lights.show()
        self.changes = (self.changes + 1) & 0xFFFF
        self._stale = True

    def moved_on(self) -> None:
        """The game has changed, so a notice or an open menu is out of date."""
        self._notice, self.overlay = "", None
        self.changes += 1

    def say(self, key: str, *values: object) -> str:
        return self._text(key).format(*values)

    def notify(self, text: str) -> None:
        self._notice, self._notice_ticks = text, _NOTICE_TICKS

    def acknowledge(self, place: "int | None") -> None:
        self.lights.flash(None if place == CENTRE else place, lights.WHITE, lights.ONCE)
        self.piezo.play(piezo.CLICK)

    def refuse(self, place: "int | None", key: str, *values: object) -> None:
        """Tells one seat or, from the centre pad or with None, all of them."""
        self.lights.flash(None if place == CENTRE else place, lights.RED, lights.THRICE)
        self.piezo.play(piezo.BUZZ)
        self.notify(self.say(key, *values))

    def set_alarm(self, ms: int) -> None:
        self._alarm_ticks = ms // TICK_MS

    def save(self, body: bytes, shortcut: "bytes | None" = None) -> None:
        """Stalls for about 75 ms, and now and then for 400."""
        self.piezo.pause()
        self.store.save(body, shortcut)

    def tidy(self) -> None:
        """Slow chores, for a moment without cards.

        It lets go of the modules that were loaded on demand. Those in use live on until done.
        """
        for name in [name for name in sys.modules if name not in self._resident]:
            if name.startswith("crewtable_"):
                package, leaf = name.rsplit(".", 1)
                del sys.modules[name]
                if hasattr(sys.modules.get(package), leaf):
                    delattr(sys.modules[package], leaf)
        gc.collect()

    def pad_trouble(self) -> str:
        """What the players should know about a pad, if anything."""
        for pad in self.pads.all:
            if pad.needs_clearing and not pad.faulty:
                return self.say(
                    "clear_centre" if pad.place == CENTRE else "clear_pad", pad.place + 1
                )
        return self.dead_pad()

    def dead_pad(self) -> str:
        for pad in self.pads.all:
            if pad.faulty:
                return self.say("centre_dead" if pad.place == CENTRE else "pad_dead", pad.place + 1)
        return ""

    def page(self, title: str, lines: "list[str]", keys: str, selected: int = -1) -> None:
        """`keys` names a text with the three keys' labels, parted by bars."""
        left, middle, right = self._text(keys).split("|")
        key_row = screen.pad(left, (screen.COLUMNS - len(middle)) // 2) + middle
        rows = [" " + title] + (lines + [""] * screen.BODY_ROWS)[: screen.BODY_ROWS]
        rows.append(screen.pad(key_row, screen.COLUMNS - len(right)) + right)
        inverted = 1 | 1 << 1 + selected | 1 << screen.ROWS - 1
        if self._notice:
            notice = screen.wrap(self._notice)[: screen.ROWS - 1]
            rows[-len(notice) :] = notice
            inverted |= 0xFF00 >> len(notice) & 0xFF
        self.screen.show(rows, inverted)
