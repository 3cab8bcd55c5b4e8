"""What the virtual ESP32 needs from an interpreter."""

import ast
from dataclasses import dataclass
from typing import Any, Literal, Protocol

SourceKind = Literal["file", "exec", "single"]


@dataclass(frozen=True)
class Heap:
    """Bytes on MicroPython's heap after a collection."""

    live: int
    stand_ins: int
    size: int

    @property
    def firmware(self) -> int:
        return self.live - self.stand_ins


class SoftReset(Exception):
    """The program raised SystemExit, or the REPL got Ctrl-D."""


class Runtime(Protocol):
    """An interpreter, with the flash mounted if it has files, from one soft reset to the next."""

    def start(self, has_files: bool) -> None: ...

    def execute(self, source: bytes, kind: SourceKind) -> str:
        """Runs code in `__main__`, or the file so named if it exists. Returns any traceback."""

    def evaluate(self, code: str) -> Any: ...

    def heap(self) -> Heap: ...

    def allocated(self) -> int: ...

    def close_files(self) -> None: ...

    def close(self) -> None: ...


def mode_of(code: str | bytes) -> Literal["eval", "exec"]:
    try:
        ast.parse(code, mode="eval")
    except SyntaxError:
        return "exec"
    return "eval"
