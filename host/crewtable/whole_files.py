"""How every command writes a file: whole or not at all, and never over somebody's own."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from crewtable.errors import CrewtableError

IsOurs = Callable[[Path], bool]  # whether a file that is in the way may be replaced


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout or a pipe, which holds nothing that could be lost."""
    return path.is_char_device() or path.is_fifo()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CrewtableError(f"Cannot write {path}: {error.strerror}.") from error


def require_room(path: Path, is_ours: IsOurs | None = None) -> None:
    """Raises unless `path` may be written. Slow jobs ask before they start."""
    with _explained(path):
        if not path.parent.is_dir():
            raise CrewtableError(f"Cannot write {path}: there is no folder {path.parent}.")
        if not path.exists() or _is_stream(path):
            return
        if path.is_file() and (not path.stat().st_size or (is_ours and is_ours(path))):
            return
    doubt = ", and is no such export or has been edited" if is_ours else ""
    raise CrewtableError(f"{path} exists already{doubt}. Name a new file.")


@contextmanager
def drafting(path: Path, is_ours: IsOurs | None = None) -> Iterator[Path]:
    """Gives a path to write to. That file becomes `path` once the block has ended well."""
    require_room(path, is_ours)
    with _explained(path):
        if _is_stream(path):
            yield path
            return
        target = path.resolve()
        with TemporaryDirectory(dir=target.parent, prefix=".crewtable") as folder:
            draft = Path(folder, target.name)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            require_room(path, is_ours)  # it may have been saved meanwhile
            draft.replace(target)


def write(path: Path, data: bytes, is_ours: IsOurs | None = None) -> None:
    with drafting(path, is_ours) as draft:
        draft.write_bytes(data)
