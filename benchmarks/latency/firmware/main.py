"""The baseline: asks the pads in turn, and changes the lights for each new UID.

It has no rules, screen, buttons or journal to look after, which only flatters it.
"""

import json

import machine
from driver import open_readers
from neopixel import NeoPixel

machine.freq(240_000_000)
with open("/profile.json") as file:
    profile = json.load(file)
for pad in profile["pads"]:
    machine.Pin(pad["cs"], machine.Pin.OUT, value=1)
readers = open_readers(profile["spi"], [pad["cs"] for pad in profile["pads"]])
strip = NeoPixel(machine.Pin(profile["lights"]["pin"]), 5 * len(profile["lights"]["seat_order"]))
last_uids = [None] * len(readers)
while True:
    for index, reader in enumerate(readers):
        uid = reader.read_uid()
        if uid and uid != last_uids[index]:
            last_uids[index] = uid
            strip[index] = (uid[1], uid[2], uid[6])
            strip.write()
