"""The download, the cache, and the checks before anything is written."""

from random import Random

import pytest

from commands import error_of
from crewtable.errors import CrewtableError
from crewtable.flashing import image, release
from crewtable.sim.esp32.system import stand_in_image
from crewtable_core.chips import CHIPS, ESP32, ESP32_S3, name_in
from soak import seeds

GOOD = stand_in_image(code=bytes(range(256)))


def fetch(chip=ESP32):
    return release.pinned(chip, lambda _: None).data


@pytest.mark.parametrize("chip", CHIPS, ids=lambda chip: chip.name)
def test_the_release_is_downloaded_once_and_again_if_the_copy_differs(site, chip):
    official = site.images[chip.image_name]
    assert fetch(chip) == fetch(chip) == official
    assert len(site.requests) == 1
    for copy in (official[:-1], stand_in_image("MicroPython v1.26.1", b"forged", chip=chip)):
        release.cache_path(chip).write_bytes(copy)
        assert fetch(chip) == release.cache_path(chip).read_bytes() == official


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (404, b"", "Not Found"),
        (200, b"<html>Log in to the hotel's Wi-Fi</html>", "not a firmware image"),
        (200, GOOD[:-40], "cut short"),
        (200, GOOD, "is MicroPython 1.25.0"),
        (200, stand_in_image("MicroPython v1.26.1", b"forged"), "SHA-256 differs"),
    ],
    ids=["missing", "page", "short", "other", "forged"],
)
def test_a_bad_download_is_explained_and_not_kept(site, status, body, message):
    site.status, site.images[ESP32.image_name] = status, body
    with pytest.raises(CrewtableError, match=f"{message}.*--image"):
        fetch()
    assert not release.cache_path(ESP32).exists()


BAD_FILES = {
    "is not a firmware image": b"",
    "is for the ESP32-C3": GOOD[:12] + b"\x05" + GOOD[13:],
    "the table needs 1.26.1": stand_in_image("MicroPython v1.26.0", chip=ESP32_S3),
    "an .app-bin": GOOD[0xF000:],
    "is not MicroPython": stand_in_image("ESPHome"),
    "is MicroPython 1.24.1, and the table needs 1.25": stand_in_image("MicroPython v1.24.1"),
    "would overwrite the board's files": GOOD + bytes(2 << 20),
    "is over 4 MB": GOOD + bytes(4 << 20),
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_wrong_file_is_refused_before_any_port_is_opened(tmp_path, message):
    (tmp_path / "image.bin").write_bytes(BAD_FILES[message])
    assert message in error_of(
        "flash", "--port", tmp_path / "no", "--image", tmp_path / "image.bin"
    )


@pytest.mark.parametrize(
    ("machine", "name"),
    [
        ("Generic ESP32 module with SPIRAM with ESP32", "esp32"),
        ("TinyPICO with ESP32-PICO-D4", "esp32"),
        ("Generic ESP32-D2WD module with ESP32-D2WD", "esp32"),
        ("Generic ESP32S3 module with ESP32S3", "esp32-s3"),
        ("TinyS3 with ESP32-S3-FN8", "esp32-s3"),
        ("ESP32C3 module with ESP32C3", "esp32-c3"),
    ],
)
def test_the_chip_is_told_from_the_names_that_micropythons_boards_have(machine, name):
    assert name_in(machine) == name


def test_any_flipped_bit_or_cut_is_found():
    used = [at for at, byte in enumerate(GOOD) if byte != 0xFF]
    for seed in seeds(300, 20_000):
        chance, damaged = Random(seed), bytearray(GOOD)
        at = chance.choice(used)
        damaged[at] ^= 1 << chance.randrange(8)
        for data in (bytes(damaged), GOOD[:at]):
            with pytest.raises(image.BadImage):
                image.check_image(data)
