"""An SH1106 behind a 128x64 panel, by Sino Wealth's data sheet V2.2, where it is not an SSD1306."""

from crewtable.sim.parts.ssd1306 import WIDTH, Oled

MARGIN = 2  # modules wire the panel to the middle of its columns


class Sh1106(Oled):
    """It ignores a command that it does not know, and takes the arguments for commands."""

    columns = 132
    argument_counts = dict.fromkeys([0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB], 1)

    def power_up(self) -> None:
        super().power_up()
        self.contrast, self._charge_pump = 0x80, True

    @property
    def pages(self) -> list[bytearray]:
        return [page[MARGIN : MARGIN + WIDTH] for page in self.ram]

    def _store(self, data: bytes) -> bool:
        """It has page addressing only, and stops at the end of the page."""
        run = data[: max(0, self.columns - self._column)]
        page, place = self.ram[self._page], slice(self._column, self._column + len(run))
        changed = page[place] != run
        page[place] = run
        self._column += len(run)
        return changed

    def _set_address(self, command: list[int]) -> None:
        match command:
            case [low] if low <= 0x0F:
                self._column = self._column & 0xF0 | low
            case [high] if high <= 0x1F:
                self._column = self._column & 0x0F | (high & 0x0F) << 4
            case [page] if 0xB0 <= page <= 0xB7:
                self._page = page & 7

    def _set_look(self, command: list[int]) -> None:
        match command:
            case [0xA0 | 0xA1 as remap]:  # it acts on what is stored too
                self._columns_remapped = remap == 0xA1
            case [0xAD, converter]:
                self._charge_pump = bool(converter & 1)
            case [0xA8, ratio]:
                self._rows = (ratio & 0x3F) + 1
            case _:
                super()._set_look(command)
