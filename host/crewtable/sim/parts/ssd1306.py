"""An SSD1306 behind a 128x64 panel, on I2C."""

from collections.abc import Callable
from random import Random

WIDTH, HEIGHT, PAGES = 128, 64, 8
HORIZONTAL, VERTICAL, PAGED = range(3)
ONE_BYTE_ONLY, IS_DATA = 0x80, 0x40  # bits of a control byte

ARGUMENT_COUNTS = {
    **dict.fromkeys([0x20, 0x23, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD6, 0xD9, 0xDA, 0xDB], 1),
    **dict.fromkeys([0x21, 0x22, 0xA3], 2),
    **dict.fromkeys([0x29, 0x2A], 5),
    **dict.fromkeys([0x26, 0x27], 6),
}
BIT_OF_BYTE = [bytes(byte >> bit & 1 for byte in range(256)) for bit in range(8)]
INVERT = bytes.maketrans(b"\0\1", b"\1\0")


class Oled:
    columns = WIDTH  # of its RAM
    argument_counts = ARGUMENT_COUNTS

    def __init__(self, address: int, random: Random) -> None:
        self.address = address
        self.connected = True
        self.holds_bus = False
        self.clocks_owed = 0  # in mid-byte, it holds SDA low until SCL has fallen this often
        self.changes = 0  # grows with every write that changes the picture or the set-up
        self.on_write: list[Callable[[], object]] = []
        self._random = random
        self.power_up()

    def power_up(self) -> None:
        self.ram = [bytearray(self._random.randbytes(self.columns)) for _ in range(PAGES)]
        self.contrast = 0x7F
        self._on = self._charge_pump = self._inverted = self._all_lit = False
        self._columns_remapped = self._rows_remapped = False
        self._start_line = self._offset = 0
        self._rows = HEIGHT
        self._com_pins = 0x12
        self._addressing = PAGED
        self._column = self._first_column = self._paged_first_column = 0
        self._page = self._first_page = 0
        self._last_column, self._last_page = WIDTH - 1, PAGES - 1
        self._command = bytearray()
        self._written(changed=True)

    @property
    def lit(self) -> bool:
        return self.connected and self._on and self._charge_pump

    @property
    def pages(self) -> list[bytearray]:
        """The part of the RAM that the panel shows."""
        return self.ram

    def holds_sda(self) -> bool:
        return self.connected and (self.holds_bus or self.clocks_owed > 0)

    def clock(self, level: int) -> None:
        """SCL, driven by hand."""
        self.clocks_owed = max(0, self.clocks_owed - (not level))

    def pixels(self) -> list[bytes]:
        """What people see, as `pixels()[y][x]`, 1 where lit.

        Modules mount the panel so that it is upright with both remaps on (A1, C8).
        """
        return [self._row(y) if self.lit else bytes(WIDTH) for y in range(HEIGHT)]

    def receive(self, data: bytes) -> None:
        """Takes the bytes of one I2C write, after the address."""
        changed = False
        position = 0
        while position < len(data):
            control = data[position]
            end = position + 2 if control & ONE_BYTE_ONLY else len(data)
            payload = data[position + 1 : end]
            changed |= self._store(payload) if control & IS_DATA else self._obey(payload)
            position = end
        self._written(changed)

    def _written(self, changed: bool) -> None:
        self.changes += changed
        for callback in self.on_write:
            callback()

    def _row(self, y: int) -> bytes:
        # The panel's rows hang alternately on the chip's two halves of COM pins.
        row = HEIGHT - 1 - y
        if self._com_pins & 0x20:
            row ^= 1
        if not self._com_pins & 0x10:
            row = row // 2 + row % 2 * HEIGHT // 2
        if self._rows_remapped:
            row = self._rows - 1 - row
        row = (row + self._offset) % HEIGHT
        if row >= self._rows:
            return bytes(WIDTH)
        if self._all_lit:
            return b"\1" * WIDTH
        page, bit = divmod((row + self._start_line) % HEIGHT, 8)
        seen = bytes(self.pages[page]).translate(BIT_OF_BYTE[bit])
        seen = seen.translate(INVERT) if self._inverted else seen
        return seen if self._columns_remapped else seen[::-1]

    def _store(self, data: bytes) -> bool:
        changed = False
        while data:
            last = WIDTH - 1
            if self._addressing == VERTICAL:
                last = self._column
            elif self._addressing == HORIZONTAL and self._column <= self._last_column:
                last = self._last_column
            run, data = data[: last + 1 - self._column], data[last + 1 - self._column :]
            place = slice(self._column, self._column + len(run))
            changed |= self.ram[self._page][place] != run
            self.ram[self._page][place] = run
            self._column += len(run) - 1
            self._step()
        return changed

    def _step(self) -> None:
        if self._addressing == PAGED:
            wraps = self._column == WIDTH - 1
            self._column = self._paged_first_column if wraps else self._column + 1
        elif self._addressing == HORIZONTAL:
            if self._next_column():
                self._next_page()
        elif self._next_page():
            self._next_column()

    def _next_column(self) -> bool:
        wraps = self._column == self._last_column
        self._column = self._first_column if wraps else (self._column + 1) % WIDTH
        return wraps

    def _next_page(self) -> bool:
        wraps = self._page == self._last_page
        self._page = self._first_page if wraps else (self._page + 1) % PAGES
        return wraps

    def _obey(self, data: bytes) -> bool:
        """A command's arguments may come in later writes."""
        changed = False
        for byte in data:
            self._command.append(byte)
            if len(self._command) > self.argument_counts.get(self._command[0], 0):
                command = list(self._command)
                self._command.clear()
                self._set_address(command)
                before = self._look()
                self._set_look(command)
                changed |= self._look() != before
        return changed

    def _look(self) -> tuple[int, ...]:
        lighting = self._on, self._charge_pump, self._inverted, self._all_lit, self.contrast
        rows = self._rows_remapped, self._start_line, self._offset, self._rows, self._com_pins
        return *lighting, *rows, self._columns_remapped

    def _set_address(self, command: list[int]) -> None:
        paged = self._addressing == PAGED
        match command:
            case [0x20, mode] if mode & 3 != 3:
                self._addressing = mode & 3
            case [0x21, first, last] if not paged:
                self._column = self._first_column = first % WIDTH
                self._last_column = last % WIDTH
            case [0x22, first, last] if not paged:
                self._page = self._first_page = first % PAGES
                self._last_page = last % PAGES
            case [low] if paged and low <= 0x0F:
                self._column = self._paged_first_column = self._paged_first_column & 0x70 | low
            case [high] if paged and high <= 0x1F:
                self._paged_first_column = self._paged_first_column & 0x0F | (high & 7) << 4
                self._column = self._paged_first_column
            case [page] if paged and 0xB0 <= page <= 0xB7:
                self._page = page & 7

    def _set_look(self, command: list[int]) -> None:
        odd = bool(command[0] & 1)
        match command:
            case [0xAE | 0xAF]:
                self._on = odd
            case [0xA6 | 0xA7]:
                self._inverted = odd
            case [0xA4 | 0xA5]:
                self._all_lit = odd
            case [0xA0 | 0xA1] if odd != self._columns_remapped:
                # The remap acts on later writes only, so what is stored stays where it shows.
                self._columns_remapped = odd
                for page in self.ram:
                    page.reverse()
            case [scan] if 0xC0 <= scan <= 0xCF:
                self._rows_remapped = bool(scan & 8)
            case [line] if 0x40 <= line <= 0x7F:
                self._start_line = line % HEIGHT
            case [0x81, contrast]:
                self.contrast = contrast
            case [0x8D, pump]:
                self._charge_pump = bool(pump & 4)
            case [0xA8, ratio] if ratio % HEIGHT >= 15:
                self._rows = ratio % HEIGHT + 1
            case [0xD3, offset]:
                self._offset = offset % HEIGHT
            case [0xDA, pins]:
                self._com_pins = pins
