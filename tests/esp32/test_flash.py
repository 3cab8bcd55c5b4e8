import pytest

from crewtable.errors import CrewtableError
from crewtable.link.repl import RemoteError, raw_repl
from crewtable.sim.esp32 import Flash

APPEND = """
with open("log", "ab") as file:
    for number in range(3):
        file.write(bytes([number]) * 100)
        file.flush()
"""
RECORDS = b"".join(bytes([number]) * 100 for number in range(3))


def test_files_behave_as_on_the_board(finish):
    main = """
    import os
    os.mkdir("d")
    with open("d/a", "w") as file:
        written = file.write("\\u00e9\\nline")
    os.rename("d/a", "/d/b")
    with open("d/b") as file:
        text = file.read(1), list(file)
    with open("d/b", "r+b") as file:
        file.seek(-4, 2)
        file.write(b"L")
    errors = []
    for call, path in (open, "no"), (os.mkdir, "d"), (os.remove, "d"), (open, "d"):
        try:
            call(path)
        except OSError as error:
            errors.append((error.errno, error.args))
    """
    esp32 = finish(main)
    assert esp32.evaluate("written, text") == (7, ("é", ["\n", "line"]))
    assert esp32.evaluate("list(os.ilistdir('d'))") == [("b", 0x8000, 0, 7)]
    assert esp32.evaluate("errors") == [(code, (code,)) for code in (2, 17, 39, 21)]
    assert esp32.flash.read_files()["d/b"] == "é\nLine".encode()


def test_writes_are_counted_and_take_time(finish):
    esp32 = finish(APPEND)
    assert esp32.flash.erases >= 2
    assert esp32.clock.now_us - esp32.main_started_us > esp32.flash.erases * 75_000


def test_a_cut_at_any_write_keeps_whole_records_for_either_runtime(finish, switch_on, runtime):
    writes = finish(APPEND).flash.writes
    kept = set()
    for nth in range(1, writes + 1):
        esp32 = switch_on(APPEND)
        esp32.flash.cut_power_at(nth)
        esp32.run(3000)
        assert (esp32.state, esp32.flash.writes) == ("off", nth)
        log = esp32.flash.read_files().get("log", b"")
        kept.add(log)
        again = finish(flash=esp32.flash.copy(), runtime="cpython")
        assert again.flash.read_files()["log"] == log + RECORDS
    assert {b"", RECORDS[:100], RECORDS[:200]} <= kept <= {RECORDS[:n] for n in (0, 100, 200, 300)}


def test_switching_off_in_the_middle_of_a_save_loses_only_that_save(switch_on):
    esp32 = switch_on(APPEND)
    assert esp32.run_until(lambda: esp32.flash.read_files().get("log") == RECORDS[:200], 2000)
    esp32.run(20)
    esp32.power_off()
    assert esp32.flash.read_files()["log"] == RECORDS[:200]


def test_a_full_flash_raises_enospc(switch_on):
    main = "with open('big', 'wb') as f:\n while True: f.write(bytes(4096))"
    esp32 = switch_on(main, flash=Flash(size=32 * 1024))
    assert esp32.run_until(lambda: esp32.state == "repl", 5000)
    assert "28" in esp32.traceback.splitlines()[-1]


def test_a_blank_flash_is_set_up_and_a_corrupt_one_is_left_alone(finish, switch_on):
    assert list(finish().flash.read_files()) == ["boot.py"]
    flash = Flash()
    flash.image[:4] = b"junk"
    assert b"corrupted" in switch_on(flash=flash).serial().read(1000)
    with pytest.raises(CrewtableError, match="no littlefs"):
        flash.write_files({"main.py": b""})


def test_ctrl_c_leads_from_a_corrupt_filesystem_to_a_repl_without_files(switch_on):
    flash = Flash()
    flash.image[:4] = b"junk"
    with raw_repl(switch_on(flash=flash).serial()) as repl:
        repl.run("import os, vfs")
        assert repl.value("(os.listdir('/'), vfs.mount())") == ([], [])
        with pytest.raises(RemoteError, match="ENODEV"):
            repl.run("open('new', 'w')")
    assert flash.writes == 0


def test_a_file_keeps_the_image(tmp_path):
    Flash(tmp_path / "flash.bin").write_files({"a/b/c": b"kept"})
    assert Flash(tmp_path / "flash.bin").read_files() == {"a/b/c": b"kept"}
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(CrewtableError, match="not a flash image"):
        Flash(tmp_path / "notes")
