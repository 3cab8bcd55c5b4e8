"""What the table notes when its firmware fails, for `crewtable doctor`.

The file has a line of JSON for each of the latest crashes, oldest first:

    {"error": "KeyError", "where": ["start.start:50", "loop.run:31"], "firmware": "0.1.0+1a2b3c4d",
     "then": "restarted"}

`error` is WATCHDOG, or an exception's type. Its message follows only if it cannot name a card.
`where` lists module, function and line, outermost first. `then` is one of the four words below.
"""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PATH = "/crashes"
STREAK = "/streak"  # exists from a crash until the table has proved sound
MOST = 8
WATCHDOG = "watchdog"

RESTARTED = "restarted"
GAME_SET_ASIDE = "game set aside"  # it went into the journal as it stood
FILES_SET_ASIDE = "files set aside"  # settings and the games' custom files, renamed to end in ASIDE
STOPPED = "stopped"  # at the REPL
ASIDE = ".aside"


def decode(stored: bytes) -> "list[dict[str, Any]]":
    """Leaves out damaged lines."""
    found = []
    for line in stored.split(b"\n"):
        try:
            crash = json.loads(line)
            found.append({key: crash[key] for key in ("error", "where", "firmware", "then")})
        except (ValueError, LookupError, TypeError):
            pass
    return found


def encode(found: "list[dict[str, Any]]") -> bytes:
    return "".join(json.dumps(crash) + "\n" for crash in found[-MOST:]).encode()
