import random

import pytest

from crewtable.sim.esp32 import RUNTIMES

SETUP = """
import machine, neopixel, select, sys, time
from machine import Pin
cs, button, other = Pin(13, Pin.OUT), Pin(32, Pin.IN, Pin.PULL_UP), Pin(33, Pin.IN, Pin.PULL_UP)
spi = machine.SPI(2, baudrate=1_000_000, sck=Pin(18), mosi=Pin(23), miso=Pin(19))
i2c = machine.I2C(0, scl=Pin(22), sda=Pin(21), freq=400_000)
leds = neopixel.NeoPixel(Pin(2), 10)
piezo = machine.PWM(Pin(15), freq=440, duty_u16=0)
poll = select.poll()
poll.register(sys.stdin, select.POLLIN)
four, page = bytearray(4), bytearray(1024)
"""
CLOCK_READ_US = 4


@pytest.mark.parametrize(
    ("call", "us"),
    [
        ("cs(0); cs.on(); button()", 12),
        ("spi.write(four)", 65 + 32),
        ("spi.write_readinto(page, page)", 92 + 8192),
        ("i2c.writevto(0x3C, (b'\\x40', page))", 153 + (2 + 9 * 1026) * 2.5),
        ("leds.write()", 306 + 300),
        ("poll.ipoll(0)", 11),
        ("time.sleep_us(120)", 120),
        ("time.sleep_ms(25)", 25_000),
        ("time.sleep(60)", 60_000_000),
    ],
)
def test_calls_take_their_modelled_time(finish, call, us):
    esp32 = finish(f"{SETUP}start = time.ticks_us()\n{call}\nend = time.ticks_us()")
    assert esp32.evaluate("time.ticks_diff(end, start)") == pytest.approx(us + CLOCK_READ_US, abs=1)


def test_a_waiting_poll_lasts_to_the_rtos_tick(finish):
    esp32 = finish(f"{SETUP}poll.poll(1); a = time.ticks_ms(); poll.poll(1); b = time.ticks_ms()")
    assert esp32.evaluate("a % 10, b - a") == (0, 10)


def test_both_tick_counters_can_be_made_to_wrap(finish):
    main = """
    import time
    before = time.ticks_ms(), time.ticks_us()
    time.sleep(1)
    after = time.ticks_ms(), time.ticks_us()
    """
    esp32 = finish(main, ticks_start_ms=-1000)
    assert esp32.evaluate("after[0] < before[0] and after[1] < before[1]")
    assert esp32.evaluate("time.ticks_diff(after[0], before[0])") == 1000
    assert esp32.evaluate("time.ticks_add(before[1], 1_000_008) == after[1]")


def test_the_firmware_reaches_the_parts(switch_on):
    main = "while button():\n time.sleep_ms(1)\nfound = i2c.scan()\npiezo.duty_u16(30000)\n"
    esp32 = switch_on(SETUP + main)
    played = []
    esp32.board.piezo.drive = played.append
    assert not esp32.run_until(lambda: esp32.state == "repl", 500)
    esp32.board.pins[32].button.press()
    assert esp32.run_until(lambda: esp32.state == "repl", 50)
    assert esp32.evaluate("found") == [0x3C]
    assert played[-1] == 440


@pytest.mark.parametrize("runtime", [RUNTIMES[0]])
@pytest.mark.parametrize("seed", range(3))
def test_random_programs_see_the_same_on_both_runtimes(switch_on, seed):
    """MicroPython answers some calls without asking the board, which must never show."""
    chance = random.Random(seed)
    calls = [
        *("cs(0)", "cs(1)", "button()", "other()", "spi.write(four)", "leds.write()"),
        *("spi.read(2)", "time.ticks_us() - zero", "time.sleep_us(90)", "time.sleep_us(700)"),
        *("len(poll.poll(0)) and sys.stdin.buffer.read(1)", "i2c.writeto(0x3C, four)"),
    ]
    steps = ", ".join(chance.choices(calls, k=60))
    main = f"""{SETUP}
poll.poll(1)
time.sleep_us(500_000 - time.ticks_us())
zero = time.ticks_us()
seen = [({steps}) for _ in range(20)]
"""
    moments = sorted(chance.randrange(500_000, 600_000) for _ in range(60))
    results = []
    for runtime in RUNTIMES:
        esp32 = switch_on(main, runtime=runtime)
        port = esp32.serial()
        for index, moment in enumerate(moments):
            button = esp32.board.pins[32 + index // 3 % 2].button
            actions = button.press, lambda port=port: port.write(b"xy"), button.release
            esp32.clock.at(moment + 0.5, actions[index % 3])
        assert esp32.run_until(lambda esp32=esp32: esp32.state == "repl", 2000)
        results.append(esp32.evaluate("seen"))
    assert len(set(results[0])) > 1
    assert results[0] == results[1]
