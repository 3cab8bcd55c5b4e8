"""Syncs with the real firmware on the virtual table, whatever happened to its journal."""

import pytest

from crewtable.errors import CrewtableError
from crewtable.games.crew import players
from crewtable.link.client import LinkError
from crewtable.link.sync import sync
from crewtable.logbook import exports, imports
from crewtable.logbook.database import Logbook
from crewtable.sim.stock import stock_journal
from crewtable_core import journal
from journals import entries, entry, stored
from samples import records

MONDAY, FRIDAY = 1_800_230_400, 1_800_576_000
LONG = {"label": b"x" * 3500}  # four to a segment


class Wire:
    """Counts what the table sends."""

    def __init__(self, table):
        self.bytes = 0
        table.esp32.uart.to_host_fault = self

    def __call__(self, data):
        self.bytes += len(data)
        return data


def synced(table, logbook, **options):
    with table.link() as link:
        return sync(link, logbook, **options)


def confirmed(table):
    """The first segment that the table may not free."""
    state = "__import__('crewtable_device.storage.opening', None, None, ('',)).open_store()"
    table.esp32.power_off()
    table.flash.write_files({"/main.py": f"confirmed = {state}.confirmed".encode()})
    table.esp32.power_on()
    table.wait_until(lambda: table.esp32.state == "repl", 5000)
    return table.esp32.evaluate("confirmed")


def test_a_sync_reads_only_what_is_new(box, logbook):
    assert synced(box, logbook).added == []
    played = entries(4, **LONG) + entries(3, first=5)
    stock_journal(box, played[:3])
    assert len(synced(box, logbook).added) == 3
    wire = Wire(box)
    assert synced(box, logbook).added == []
    assert wire.bytes < 500
    played += entries(1, first=8, **LONG)
    stock_journal(box, played)
    wire.bytes = 0
    assert [attempt.serial for attempt in synced(box, logbook).added] == [4, 5, 6, 7, 8]
    assert wire.bytes < 13_000
    assert stored(logbook) == played
    assert confirmed(box) == 1


@pytest.mark.parametrize("count", [2, 3, 9], ids=["shorter", "as long", "longer"])
def test_a_journal_that_restarts_after_an_erase_loses_nothing(box, logbook, count):
    before, after = entries(3), entries(count, nonce=1)
    stock_journal(box, before)
    synced(box, logbook)
    stock_journal(box, after)
    result = synced(box, logbook)
    assert (stored(logbook), result.damage) == (before + after, [])
    assert synced(box, logbook).added == []


def test_an_erased_journal_that_has_outgrown_the_bookmark_arrives_in_order(box, logbook):
    before, after = entries(3), entries(6, nonce=1, **LONG)
    stock_journal(box, before)
    synced(box, logbook)
    stock_journal(box, after)
    result = synced(box, logbook)
    assert (stored(logbook), result.damage) == (before + after, [])
    assert logbook.query("SELECT * FROM damage") == []


def test_a_table_restored_to_an_earlier_state_doubles_nothing(box, logbook):
    stock_journal(box, entries(5))
    synced(box, logbook)
    stock_journal(box, entries(3) + entries(2, first=4, nonce=1))
    synced(box, logbook)
    assert stored(logbook) == entries(5) + entries(2, first=4, nonce=1)


def test_two_hosts_lose_nothing_between_them(box, logbook, tmp_path):
    played = entries(6, **LONG)
    with Logbook(tmp_path / "other") as other:
        stock_journal(box, played[:1])
        synced(box, logbook)
        stock_journal(box, played[:5])
        synced(box, other)
        stock_journal(box, played, freed=1)
        synced(box, logbook)
        synced(box, other)
        assert stored(other) == played
    assert stored(logbook) == played[:1] + played[4:]
    assert imports.import_file(logbook, other.path, pytest.fail).new == 3


def test_a_damaged_record_is_reported_and_costs_that_record_alone(box, logbook):
    played = entries(5)
    played[3] = entry(4, body=b"no attempt")
    stock_journal(box, played)
    box.esp32.power_off()
    segment, start = bytearray(box.flash.read_files()["journal/0"]), len(journal.seal(played[0]))
    segment[start + 30] ^= 4
    box.flash.write_files({"/journal/0": segment})
    box.restart()
    result = synced(box, logbook)
    assert stored(logbook) == played[::2]
    assert len(result.damage) == 2
    assert result.damage[0] == (0, start, len(journal.seal(played[1])))
    assert len(logbook.query("SELECT * FROM damage")) == 2
    assert synced(box, logbook).damage == []


def test_a_last_segment_that_was_cut_short_does_not_block_the_sync(box, logbook):
    stock_journal(box, entries(3))
    box.esp32.power_off()
    box.flash.write_files({"/journal/0": box.flash.read_files()["journal/0"][:-10]})
    box.restart()
    assert synced(box, logbook).damage
    assert stored(logbook) == entries(2)


def test_a_segment_that_the_table_cannot_read_is_never_confirmed(box, logbook):
    played = entries(5, **LONG)
    stock_journal(box, played)
    with box.link() as link, pytest.MonkeyPatch.context() as patch:
        read = link.read
        patch.setattr(link, "read", lambda n, *span: read(n, *span) if n else link.call("none"))
        result = sync(link, logbook)
    assert (result.damage, result.confirmed) == ([(0, 0, None)], False)
    assert stored(logbook) == played[4:]
    assert synced(box, logbook).confirmed
    assert sorted(stored(logbook)) == sorted(played)


@pytest.mark.parametrize("newer", [b"\x03" + bytes(30), entry(9, game=200)], ids=["format", "game"])
def test_a_newer_record_is_refused_and_stays_on_the_table(box, logbook, newer):
    played = entries(5, **LONG)
    stock_journal(box, [*played, newer])
    for _ in range(2):
        with pytest.raises(CrewtableError, match="Upgrade crewtable"):
            synced(box, logbook)
    assert stored(logbook) == played
    assert confirmed(box) == 0


def test_a_full_disk_confirms_nothing(box, logbook):
    synced(box, logbook)
    stock_journal(box, entries(5, **LONG))
    logbook.query("PRAGMA max_page_count = 1")
    with pytest.raises(CrewtableError, match="the disk is full"):
        synced(box, logbook)
    assert confirmed(box) == 0


def test_an_interrupted_sync_keeps_its_progress(box, logbook):
    played = entries(4, **LONG) + entries(1, first=5, **LONG)
    stock_journal(box, played)
    with pytest.raises(LinkError), box.link() as link:
        sync(link, logbook, progress=lambda *_: box.esp32.power_off())
    box.restart()
    wire = Wire(box)
    synced(box, logbook)
    assert stored(logbook) == played
    assert wire.bytes < 7000


def test_attempts_are_dated_by_the_table_or_by_the_syncs_around_them(box, logbook, tmp_path):
    short = records("wins")[0]
    players.play(box, short)
    synced(box, logbook, now=MONDAY)
    box.restart()
    players.play(box, short)
    synced(box, logbook, now=FRIDAY)
    players.play(box, short)
    synced(box, logbook, now=FRIDAY + 600)
    first, second, third = logbook.attempts()
    assert (first.started, first.after, first.before) == (0, None, MONDAY)
    assert (second.started, second.after, second.before) == (0, MONDAY, FRIDAY)
    assert FRIDAY <= third.started < FRIDAY + 60
    with (tmp_path / "export").open("w") as file:
        exports.write_jsonl(logbook, file)
    assert imports.import_file(logbook, tmp_path / "export", pytest.fail) == (0, 3, 0)
