"""Puts danjperron/micropython-mfrc522 behind the baseline's loop, at its best."""

from time import sleep_ms

import mfrc522

# On an ESP32 it asks for software SPI at 100 kHz. Its Pico branch takes the hardware bus.
mfrc522.uname = lambda: ("rp2",)


class Reader(mfrc522.MFRC522):
    def reset(self):
        super().reset()
        sleep_ms(5)

    def read_uid(self):
        return self.request(self.REQIDL)[0] == self.OK and self.SelectTagSN()[1]


def open_readers(bus, cs_pins):
    pins = bus["sck"], bus["mosi"], bus["miso"], bus["reset"]
    readers = [Reader(*pins, cs, bus["hz"], 2) for cs in cs_pins]
    for reader in readers:  # each one's constructor has reset the others
        reader.init()
    return readers
