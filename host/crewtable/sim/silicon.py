"""What only the simulator needs to know of each chip: its pins, its ROM and MicroPython's port."""

from typing import NamedTuple

from crewtable_core import chips


class Silicon(NamedTuple):
    chip: chips.Chip
    gpios: frozenset[int]  # that machine.Pin accepts
    input_only: range
    # MicroPython
    machine: str
    spi_pins: dict[int, dict[str, int]]  # by bus, if none are named
    i2c_pins: dict[int, dict[str, int]]
    # The ROM
    rom_banner: str
    download_mode: str
    ram_address: int
    magic: int  # by which flashers tell the older chips apart
    tells_chip_id: bool
    uart_divider: int  # registers
    spi_command: int
    spi_user2: int
    spi_data: int


ESP32 = Silicon(
    chips.ESP32,
    gpios=frozenset([*range(20), 21, 22, 23, 25, 26, 27, *range(32, 40)]),
    input_only=range(34, 40),
    machine="Generic ESP32 module with ESP32",
    spi_pins={1: {"sck": 14, "mosi": 13, "miso": 12}, 2: {"sck": 18, "mosi": 23, "miso": 19}},
    i2c_pins={0: {"scl": 18, "sda": 19}, 1: {"scl": 25, "sda": 26}},
    rom_banner="ets Jul 29 2019 12:21:46\n",
    download_mode="0x3 (DOWNLOAD_BOOT(UART0/UART1/SDIO_REI_REO_V2))",
    ram_address=0x3FFB0000,
    magic=0x00F01D83,
    tells_chip_id=False,
    uart_divider=0x3FF40014,
    spi_command=0x3FF42000,
    spi_user2=0x3FF42024,
    spi_data=0x3FF42080,
)
ESP32_S3 = Silicon(
    chips.ESP32_S3,
    gpios=frozenset([*range(22), *range(33, 49)]),
    input_only=range(0),
    machine="Generic ESP32S3 module with ESP32S3",
    spi_pins={1: {"sck": 12, "mosi": 11, "miso": 13}, 2: {"sck": 36, "mosi": 35, "miso": 37}},
    i2c_pins={0: {"scl": 9, "sda": 8}, 1: {"scl": 9, "sda": 8}},
    rom_banner="ESP-ROM:esp32s3-20210327\nBuild:Mar 27 2021",
    download_mode="0x0 (DOWNLOAD(USB/UART0))",
    ram_address=0x3FC90000,
    magic=0x9,
    tells_chip_id=True,
    uart_divider=0x60000014,
    spi_command=0x60002000,
    spi_user2=0x60002020,
    spi_data=0x60002058,
)
SILICON = {silicon.chip.name: silicon for silicon in (ESP32, ESP32_S3)}
