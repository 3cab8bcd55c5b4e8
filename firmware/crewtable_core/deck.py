"""A deck file: which tag is on which card.

It is a version byte and a game byte, then for each tag its key and the game's code for the card.
"""

VERSION = 1
FOLDER = "/decks"
MAX_DECKS = 4  # all of a game's decks are held in one block of the heap
HEAD_BYTES = 2
KEY_BYTES = 8
ENTRY_BYTES = KEY_BYTES + 1
# Phones show a new UID at every tap, always of four bytes that start with 08. All share this key.
PHONE_KEY = b"\x04\x08\0\0\0\0\0\0"


def tag_key(uid: bytes) -> bytes:
    """A 4-byte or 7-byte UID behind its length, padded to one size."""
    return bytes((len(uid),)) + uid + bytes(KEY_BYTES - 1 - len(uid))


def encode(game: int, keys_by_card: "dict[int, bytes]") -> bytes:
    entries = (keys_by_card[card] + bytes((card,)) for card in sorted(keys_by_card))
    return bytes((VERSION, game)) + b"".join(entries)


def decode(data: bytes) -> "dict[int, bytes]":
    """Empty for a format that this code does not know."""
    if not data or data[0] != VERSION:
        return {}
    starts = range(HEAD_BYTES, len(data) - KEY_BYTES, ENTRY_BYTES)
    return {data[start + KEY_BYTES]: data[start : start + KEY_BYTES] for start in starts}
