"""A deck file: which tag is on which card.

It is a version byte and a game byte, then for each tag its key and the game's code for the card.
"""

VERSION = 1
HEAD_BYTES = 2
KEY_BYTES = 8
ENTRY_BYTES = KEY_BYTES + 1


def tag_key(uid: bytes) -> bytes:
    """A 4-byte or 7-byte UID behind its length, padded to one size."""
    return bytes((len(uid),)) + uid + bytes(KEY_BYTES - 1 - len(uid))


def encode(game: int, cards_by_uid: "dict[bytes, int]") -> bytes:
    entries = (tag_key(uid) + bytes((card,)) for uid, card in cards_by_uid.items())
    return bytes((VERSION, game)) + b"".join(entries)
