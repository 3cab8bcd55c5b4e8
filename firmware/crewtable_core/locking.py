"""Locks a tournament's attempts in the journal, since other crews have yet to play their deals.

A locked record is FORMAT, the key's id, a tag and the enciphered entry. The tag is the entry's
HMAC-SHA-256, and also the nonce of a SHA-256 key stream. So locking needs no random numbers, and
a box that files an entry again after a power cut writes the same bytes.
"""

from hashlib import sha256

FORMAT = 0x81  # in place of an entry's version; a host that cannot unlock asks for an upgrade
_ID_BYTES = 4
_TAG_BYTES = 16
_BLOCK_BYTES = 32
_HMAC_PAD_BYTES = 64


def _hash(data: bytes) -> bytes:
    digest: bytes = sha256(data).digest()
    return digest


def _hmac(key: bytes, data: bytes) -> bytes:
    padded = key + bytes(_HMAC_PAD_BYTES - len(key))
    inner = _hash(bytes(byte ^ 0x36 for byte in padded) + data)
    return _hash(bytes(byte ^ 0x5C for byte in padded) + inner)


def _cipher(key: bytes, tag: bytes, data: bytes) -> bytes:
    """Its own inverse."""
    result = bytearray(data)
    for start in range(0, len(data), _BLOCK_BYTES):
        stream = _hash(key + tag + start.to_bytes(4, "big"))
        for index in range(min(_BLOCK_BYTES, len(data) - start)):
            result[start + index] ^= stream[index]
    return bytes(result)


def header(key: bytes) -> bytes:
    """How every record that is locked with this key starts."""
    return bytes((FORMAT,)) + _hash(key)[:_ID_BYTES]


def lock(key: bytes, entry: bytes) -> bytes:
    tag = _hmac(key, entry)[:_TAG_BYTES]
    return header(key) + tag + _cipher(key, tag, entry)


def unlock(key: bytes, record: bytes) -> "bytes | None":
    """None unless it was locked with this key."""
    start = 1 + _ID_BYTES
    if record[:start] != header(key):
        return None
    tag = record[start : start + _TAG_BYTES]
    entry = _cipher(key, tag, record[start + _TAG_BYTES :])
    return entry if _hmac(key, entry)[:_TAG_BYTES] == tag else None
