"""MicroPython's built-in modules for the CPython runtime, cut down to the names that it has."""

import builtins
import importlib
import json
import sys
import zlib
from io import BytesIO
from random import Random
from types import ModuleType, SimpleNamespace
from typing import Any

from crewtable.sim.esp32 import framebuf

BUILTINS = """
    ArithmeticError AssertionError AttributeError BaseException EOFError Ellipsis Exception
    GeneratorExit ImportError IndentationError IndexError KeyError KeyboardInterrupt LookupError
    MemoryError NameError NotImplemented NotImplementedError OSError OverflowError RuntimeError
    StopAsyncIteration StopIteration SyntaxError SystemExit TypeError UnicodeError ValueError
    ZeroDivisionError __build_class__ abs all any bin bool bytearray bytes callable chr classmethod
    compile complex delattr dict dir divmod enumerate eval exec filter float frozenset getattr
    globals hasattr hash hex id int isinstance issubclass iter len list locals map max memoryview
    min next object oct ord pow print property range repr reversed round set setattr slice sorted
    staticmethod str sum super tuple type zip
"""
SHARED_WITH_CPYTHON = {
    "array": "array",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "cmath": "cos e exp log log10 phase pi polar rect sin sqrt",
    "collections": "OrderedDict deque namedtuple",
    "errno": """EACCES EADDRINUSE EAGAIN EALREADY EBADF ECONNABORTED ECONNREFUSED ECONNRESET EEXIST
        EHOSTUNREACH EINPROGRESS EINVAL EIO EISDIR ENOBUFS ENODEV ENOENT ENOMEM ENOTCONN EOPNOTSUPP
        EPERM ETIMEDOUT errorcode""",
    "hashlib": "md5 sha1 sha256",
    "heapq": "heapify heappop heappush",
    "io": "BytesIO StringIO",
    "json": "load",
    "math": """acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees e erf erfc exp
        expm1 fabs factorial floor fmod frexp gamma inf isclose isfinite isinf isnan ldexp lgamma
        log log10 log2 modf nan pi pow radians sin sinh sqrt tan tanh tau trunc""",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
}
RANDOM_FUNCTIONS = "choice getrandbits randint random randrange seed uniform"


def pick(source: object, names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names.split()}


def module(name: str, members: dict[str, Any]) -> ModuleType:
    result = ModuleType(name)
    vars(result).update(members)
    return result


def new_builtins() -> dict[str, Any]:
    return pick(builtins, BUILTINS) | {"const": _unchanged}


def members(name: str, seed: int, heap_bytes: int) -> dict[str, Any] | None:
    """The contents of a module that needs neither flash nor hardware, if there is one."""
    if name in SHARED_WITH_CPYTHON:
        shared = pick(importlib.import_module(name), SHARED_WITH_CPYTHON[name])
        return shared | _ADAPTED.get(name, {})
    if name == "random":
        return pick(Random(seed), RANDOM_FUNCTIONS)
    if name == "gc":
        # Nothing is measured here, so the heap always seems half full.
        sizes = dict.fromkeys(("mem_alloc", "mem_free"), lambda: heap_bytes // 2)
        controls = dict.fromkeys(("collect", "disable", "enable", "threshold"), _nothing)
        return sizes | controls | {"isenabled": lambda: True}
    return _ADAPTED.get(name)


class _Littlefs:
    def __repr__(self) -> str:
        return "<VfsLfs2>"


def _unchanged(value: Any) -> Any:
    return value


def _nothing(*_: object) -> None:
    return None


def _dumps(value: object, separators: tuple[str, str] | None = None) -> str:
    return json.dumps(value, separators=separators, ensure_ascii=False)


def _loads(text: Any) -> Any:
    return json.loads(text if isinstance(text, str) else bytes(text))


_ADAPTED: dict[str, dict[str, Any]] = {
    "deflate": {"DeflateIO": lambda stream: BytesIO(zlib.decompress(stream.read()))},
    "framebuf": {"FrameBuffer": framebuf.FrameBuffer, "MONO_VLSB": framebuf.MONO_VLSB},
    "io": {"IOBase": object},
    "json": {
        "dumps": _dumps,
        "dump": lambda value, file, **options: file.write(_dumps(value, **options)),
        "loads": _loads,
    },
    "vfs": {"mount": lambda: [(_Littlefs(), "/")]},
    "micropython": {"const": _unchanged, "heap_lock": _nothing, "heap_unlock": _nothing},
}
SYS: dict[str, Any] = {
    "argv": [],
    "byteorder": "little",
    "exit": sys.exit,
    "implementation": SimpleNamespace(name="micropython", version=(1, 25, 0, "")),
    "maxsize": 2**31 - 1,
    "version": "3.4.0; MicroPython v1.25.0",
    "version_info": (3, 4, 0),
}
