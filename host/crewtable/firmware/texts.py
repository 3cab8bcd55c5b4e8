"""Compiles the firmware's texts.toml files into the form that crewtable_device.texts reads."""

import struct
import tomllib
from binascii import crc32
from importlib.resources import files

LANGUAGES = ("en", "de")
ENTRY = struct.Struct("<IH")


def texts(game: str, language: str) -> dict[str, str]:
    """A game's own texts, and those that all games share."""
    device = files("crewtable_device")
    return {
        key: translations[language]
        for folder in (device, device / game)
        for key, translations in tomllib.loads((folder / "texts.toml").read_text("utf-8")).items()
    }


def texts_file(game: str, language: str) -> bytes:
    entries = [*texts(game, language).items(), ("", "")]  # the last marks where the texts end
    index_bytes = ENTRY.size * len(entries)
    index, body = bytearray(), bytearray()
    for key, text in entries:
        index += ENTRY.pack(crc32(key.encode()), 2 + index_bytes + len(body))
        body += text.encode()
    return struct.pack("<H", index_bytes) + index + body
