"""Compiles the firmware's texts.toml files into the form that crewtable_device.texts reads."""

import struct
import tomllib
from binascii import crc32
from importlib.resources import files
from itertools import accumulate

from crewtable_core import text_file

LANGUAGES = ("en", "de")


def texts(game: str, language: str) -> dict[str, str]:
    """A game's own texts, and those that all games share."""
    device = files("crewtable_device")
    return {
        key: translations[language]
        for folder in (device, device / game)
        for key, translations in tomllib.loads((folder / "texts.toml").read_text("utf-8")).items()
    }


def texts_file(game: str, language: str) -> bytes:
    buckets = [b""] * text_file.BUCKETS
    for key, text in texts(game, language).items():
        buckets[crc32(key.encode()) % len(buckets)] += f"\0{key}\1{text}".encode()
    starts = accumulate(map(len, buckets), initial=text_file.HEAD_BYTES)
    return struct.pack(f"<{len(buckets) + 1}H", *starts) + b"".join(buckets)
