"""Code that runs inside the virtual ESP32, in the subset common to MicroPython and CPython."""

STAND_INS = ("machine", "micropython", "neopixel", "os", "select", "sys", "time")
