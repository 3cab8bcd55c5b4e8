"""All that differs between the chips that a table can be built on. Today there is one."""


class Esp32:
    """The classic ESP32, on a DevKit."""

    name = "esp32"  # as esptool has it
    platform = "esp32"  # as MicroPython has it

    # Clock and memory
    cpu_hz = 240_000_000
    heap_kb = 160
    most_live_kb = 130

    # Buses
    spi_bus = 2
    i2c_bus = 0

    # Pins. The usable ones are suggested in this order.
    input_only_pins = (34, 35, 36, 39)  # they have no pulls either
    usable_pins = (4, 13, 14, 16, 17, 18, 19, 21, 22, 23, 25, 26, 27, 32, 33, 5, 15)
    last_resort_pins = (2, 12)
    boot_mode_pins = (0,)
    serial_pins = (1, 3)
    flash_pins = (6, 7, 8, 9, 10, 11)
    pins_low_at_reset = (  # each with what goes wrong otherwise
        (2, "the board cannot be flashed"),
        (12, "the flash gets 1.8 V and the board does not start"),
    )

    # The pinned MicroPython image
    image_name = "ESP32_GENERIC-20250911-v1.26.1.bin"
    image_version = (1, 26, 1)
    image_offset = 0x1000  # of the second-stage loader, with which the image starts
    image_chip_id = 0

    # USB, which is a bridge chip on UART 0
    usb_vendors = (0x10C4, 0x1A86, 0x0403, 0x303A)  # Silicon Labs, WCH, FTDI and Espressif
    baud = 115_200
    uart_fifo_bytes = 128


Chip = Esp32
