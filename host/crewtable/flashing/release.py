"""Gets MicroPython for the ESP32: the pinned official release, or a file that the user names."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

from platformdirs import user_cache_path

from crewtable import whole_files
from crewtable.errors import CrewtableError
from crewtable.flashing import image
from crewtable.flashing.image import BadImage, Image, dotted
from crewtable_core.chips import Chip

NAME = Chip.image_name
VERSION = Chip.image_version
SITE = "https://micropython.org/resources/firmware"
SITE_VARIABLE = "CREWTABLE_MICROPYTHON_URL"
SILENCE_S = 20
PIECE_BYTES = 1 << 16

_one_download = threading.Lock()


def cache_path() -> Path:
    return user_cache_path("crewtable", appauthor=False) / NAME


def _usable(data: bytes) -> Image:
    if len(data) > image.MAX_BYTES:
        raise BadImage(f"is over {image.MAX_BYTES >> 20} MB")
    checked = image.check_image(data)
    if checked.version < image.OLDEST:
        needed = dotted(image.OLDEST)
        raise BadImage(f"is MicroPython {dotted(checked.version)}, and the table needs {needed}")
    if image.OFFSET + len(data) > checked.layout.files:
        raise BadImage("is so long that it would overwrite the board's files")
    return checked


def from_file(path: Path) -> Image:
    try:
        with path.open("rb") as file:
            return _usable(file.read(image.MAX_BYTES + 1))
    except OSError as error:
        raise CrewtableError(f"Cannot read {path}: {error.strerror}.") from error
    except BadImage as error:
        raise CrewtableError(f"{path} {error}. Use a file such as {SITE}/{NAME}") from None


def _download(url: str, progress: Callable[[float], None]) -> bytes:
    data = bytearray()
    with urlopen(Request(url, headers={"User-Agent": "crewtable"}), timeout=SILENCE_S) as reply:
        size = int(reply.headers.get("Content-Length") or image.MAX_BYTES)
        while len(data) <= image.MAX_BYTES and (piece := reply.read(PIECE_BYTES)):
            data += piece
            progress(len(data) / max(size, len(data)))
    return bytes(data)


def pinned(progress: Callable[[float], None]) -> Image:
    """From the cache. `progress` is called only if it has to be downloaded."""
    with _one_download:
        with suppress(CrewtableError):
            return from_file(cache_path())
        url = f"{os.environ.get(SITE_VARIABLE, SITE).rstrip('/')}/{NAME}"
        advice = "Try again, or fetch it with a browser and name it with --image."
        progress(0)
        try:
            checked = _usable(_download(url, progress))
            if checked.version != VERSION:
                raise BadImage(f"is MicroPython {dotted(checked.version)}")
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            raise CrewtableError(f"Cannot download {url}: {reason}. {advice}") from error
        except BadImage as error:
            raise CrewtableError(f"What came from {url} {error}. {advice}") from None
        with suppress(OSError, CrewtableError):  # then the next board downloads it again
            cache_path().parent.mkdir(parents=True, exist_ok=True)
            whole_files.write(cache_path(), checked.data, is_ours=lambda _: True)
        return checked
