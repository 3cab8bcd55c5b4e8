from random import Random

import mpy_cross
import pytest

from crewtable.errors import CrewtableError
from crewtable.sim import micropython
from crewtable.sim.esp32.cpu_time import EMPTY_CALL, FIRMWARE, WORKLOAD, CpuTime
from crewtable_core.workload import PYSTONES_PER_WORKLOAD

EVERY_HOT_CALL = """
import machine, select, sys, time
from machine import Pin
cs, button, leds = Pin(13, Pin.OUT), Pin(32, Pin.IN), Pin(2, Pin.OUT)
spi, i2c = machine.SPI(2, 4_000_000), machine.I2C(0, scl=Pin(22), sda=Pin(21))
piezo, dog, poll = machine.PWM(Pin(15)), machine.WDT(), select.poll()
poll.register(sys.stdin, select.POLLIN)
one, large, event = bytearray(1), bytearray(300), None
vector = (b"\\x40", memoryview(large)[:128])
while True:
    cs(0); spi.write(one); spi.write(large); spi.write_readinto(one, one); cs(1); button()
    i2c.writeto(0x3C, one); i2c.writevto(0x3C, vector)
    machine.bitstream(leds, 0, (400, 850, 800, 450), one)
    piezo.freq(440); piezo.duty_u16(0); dog.feed()
    time.sleep_us(10); time.sleep_ms(1)
    time.ticks_diff(time.ticks_add(time.ticks_us(), 500_000_000), time.ticks_ms())
    for event in poll.ipoll(0):
        sys.stdin.buffer.readinto(one)
        sys.stdout.buffer.write(one)
"""


@pytest.fixture
def runtime():
    return "micropython"


@pytest.mark.parametrize(("extra", "allocates"), [("", False), ("    [one]", True)])
def test_the_stand_ins_allocate_nothing(switch_on, extra, allocates):
    esp32 = switch_on(EVERY_HOT_CALL + extra, ticks_start_ms=-700)
    port = esp32.serial()
    esp32.run(500)
    esp32.clock.at(600_000, lambda: port.write(b"echo"))
    allocated = esp32.allocated_during(300)
    assert port.read_all().endswith(b"echo")
    assert (allocated > 0) == allocates


def test_the_heap_is_measured_and_capped(finish):
    esp32 = finish("")
    before = esp32.heap()
    esp32.evaluate("kept = bytearray(50_000)")
    assert esp32.heap().firmware - before.firmware == pytest.approx(50_000, abs=300)
    assert before.stand_ins < 14_000
    esp32.evaluate("more = bytearray(85_000)")
    with pytest.raises(CrewtableError, match="MemoryError"):
        esp32.evaluate("too_much = bytearray(20_000)")


def test_compiled_modules_load(finish, tmp_path):
    (tmp_path / "rules.py").write_text("SUITS = 4")
    assert mpy_cross.run(str(tmp_path / "rules.py")).wait() == 0
    esp32 = finish("import rules", {"rules.mpy": (tmp_path / "rules.mpy").read_bytes()})
    assert esp32.evaluate("rules.SUITS") == 4


def test_computing_takes_time_only_with_interpreter_time(finish):
    main = """
    import time
    start = time.ticks_us()
    for turn in range(20_000):
        turn * turn
    spent = time.ticks_diff(time.ticks_us(), start)
    """
    assert finish(main).evaluate("spent") == 4
    assert finish(main, interpreter_time=True).evaluate("spent") > 10_000


def test_cpu_time_is_scaled_to_pystones_without_the_stopwatchs_cost():
    cpu = CpuTime(pystones_per_s=1802)
    for kind, ns in (EMPTY_CALL, 3000), (WORKLOAD, 103_000):
        assert cpu.modelled_us(kind, ns, 160_000_000) == 0
    one_second_ns = 3000 + round(100_000 * 1802 / PYSTONES_PER_WORKLOAD)
    assert cpu.modelled_us(FIRMWARE, one_second_ns, 160_000_000) == pytest.approx(1e6)
    assert cpu.modelled_us(FIRMWARE, one_second_ns, 240_000_000) == pytest.approx(1e6)
    assert cpu.modelled_us(FIRMWARE, one_second_ns, 80_000_000) == pytest.approx(2e6)
    assert sum(cpu.modelled_us(FIRMWARE, ns, 160_000_000) for ns in (2900, 3100)) == 0


def test_a_plain_script_runs_on_32_bits_with_a_module_path(tmp_path):
    (tmp_path / "shout.py").write_text("import sys\nprint(sys.stdin.read().upper())")
    assert micropython.run("-c", "import shout", module_path=[tmp_path], stdin=b"hi") == b"HI\n"
    assert micropython.word_bits() == 32
    with pytest.raises(CrewtableError, match="MemoryError"):
        micropython.run("-c", "bytes(99_000)", heap_kb=64)


def test_a_missing_interpreter_names_the_fix(switch_on, monkeypatch, tmp_path):
    monkeypatch.setenv(micropython.OVERRIDE, str(tmp_path / "absent"))
    assert not micropython.available()
    with pytest.raises(CrewtableError, match="make micropython"):
        switch_on("")


BLITS = """
from framebuf import MONO_VLSB, FrameBuffer
columns = bytearray(range(40))
target = FrameBuffer(memoryview(columns)[2:], 19, 16, MONO_VLSB)
source = FrameBuffer(bytearray(range(200, 224)), 6, 32, MONO_VLSB)
seen = []
for x, y, colours in {blits}:
    target.blit(source, x, y, -1, colours and FrameBuffer(bytearray(colours), 2, 1, MONO_VLSB))
    seen.append(bytes(columns))
"""


def test_both_runtimes_blit_alike(make_table):
    chance, palettes = Random(1), [None, (0, 1), (1, 0), (1, 1), (0, 0)]
    blits = [
        (chance.randint(-8, 22), 8 * chance.randint(-5, 3), chance.choice(palettes))
        for _ in range(60)
    ]
    seen = []
    for runtime in ("cpython", "micropython"):
        esp32 = make_table("box", runtime, heap_kb=300).esp32
        esp32.evaluate(BLITS.format(blits=blits))
        seen.append(esp32.evaluate("seen"))
    assert seen[0] == seen[1] and len(set(seen[0])) > 10
