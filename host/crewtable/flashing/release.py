"""Gets MicroPython for a chip: the pinned official release, or a file that the user names."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

from platformdirs import user_cache_path

from crewtable import whole_files
from crewtable.errors import CrewtableError
from crewtable.flashing import image
from crewtable.flashing.image import BadImage, Image, dotted
from crewtable_core.chips import CHIPS, Chip

SITE = "https://micropython.org/resources/firmware"
SITE_VARIABLE = "CREWTABLE_MICROPYTHON_URL"
SILENCE_S = 20
PIECE_BYTES = 1 << 16

_one_download = threading.Lock()


def cache_path(chip: Chip) -> Path:
    return user_cache_path("crewtable", appauthor=False) / chip.image_name


def _usable(data: bytes) -> Image:
    if len(data) > image.MAX_BYTES:
        raise BadImage(f"is over {image.MAX_BYTES >> 20} MB")
    checked = image.check_image(data)
    if checked.version < checked.chip.oldest_version:
        needed = dotted(checked.chip.oldest_version)
        raise BadImage(f"is MicroPython {dotted(checked.version)}, and the table needs {needed}")
    if checked.chip.image_offset + len(data) > checked.layout.files:
        raise BadImage("is so long that it would overwrite the board's files")
    return checked


def _official(data: bytes, chip: Chip) -> Image:
    checked = _usable(data)  # first, since it can say more about what is wrong
    if checked.version != chip.image_version:
        raise BadImage(f"is MicroPython {dotted(checked.version)}")
    if sha256(data).hexdigest() != chip.image_sha256:
        raise BadImage("is not the official release: its SHA-256 differs")
    return checked


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(image.MAX_BYTES + 1)


def from_file(path: Path, chip: Chip | None = None) -> Image:
    """Any sound build passes. Without a chip, it may be for any of ours."""
    try:
        checked = _usable(_read(path))
        if chip and checked.chip is not chip:
            raise BadImage(f"is for the {checked.chip.title}, not for the {chip.title}")
    except OSError as error:
        raise CrewtableError(f"Cannot read {path}: {error.strerror}.") from error
    except BadImage as error:
        names = " or ".join(each.image_name for each in ([chip] if chip else CHIPS))
        raise CrewtableError(f"{path} {error}. Use a file such as {SITE}/{names}") from None
    return checked


def _download(url: str, progress: Callable[[float], None]) -> bytes:
    data = bytearray()
    with urlopen(Request(url, headers={"User-Agent": "crewtable"}), timeout=SILENCE_S) as reply:
        size = int(reply.headers.get("Content-Length") or image.MAX_BYTES)
        while len(data) <= image.MAX_BYTES and (piece := reply.read(PIECE_BYTES)):
            data += piece
            progress(len(data) / max(size, len(data)))
    return bytes(data)


def pinned(chip: Chip, progress: Callable[[float], None]) -> Image:
    """From the cache. `progress` is called only if it has to be downloaded."""
    with _one_download:
        with suppress(OSError, BadImage):
            return _official(_read(cache_path(chip)), chip)
        url = f"{os.environ.get(SITE_VARIABLE, SITE).rstrip('/')}/{chip.image_name}"
        advice = "Try again, or fetch it with a browser and name it with --image."
        progress(0)
        try:
            checked = _official(_download(url, progress), chip)
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            raise CrewtableError(f"Cannot download {url}: {reason}. {advice}") from error
        except BadImage as error:
            raise CrewtableError(f"What came from {url} {error}. {advice}") from None
        with suppress(OSError, CrewtableError):  # then the next board downloads it again
            cache_path(chip).parent.mkdir(parents=True, exist_ok=True)
            whole_files.write(cache_path(chip), checked.data, is_ours=lambda _: True)
        return checked
