"""Names, reasons and deals as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import sha256

from crewtable.errors import CrewtableError
from crewtable.games import shown
from crewtable.language import say
from crewtable.tournament.notes import LONGEST_NAME, MOST_MEMBERS, Deal

BETWEEN_MEMBERS = re.compile(r"[,;&/+\n]| and | und ")
NO_MEMBER = re.compile(r"[\W_]*|n/a|n\.a\.|none|tbd", re.IGNORECASE)  # fills a spare cell


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or how an accent is encoded."""
    plain = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
    return sha256(plain.encode(errors="replace")).hexdigest()[:8]


def clean_text(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not text:
        raise CrewtableError(say("entries.empty", what))
    if len(text) > longest:
        raise CrewtableError(say("entries.too_long", what, shown(text), longest))
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise CrewtableError(say("entries.control_character", what, shown(text)))
    return text


def read_members(texts: Iterable[str]) -> tuple[str, ...]:
    """Each text names one player, or several as in "Ada, Bo & Cy"."""
    filled = [text for text in texts if not NO_MEMBER.fullmatch(text.strip())]
    names = [name for text in filled for name in BETWEEN_MEMBERS.split(text) if name.strip()]
    if len(names) > MOST_MEMBERS:
        raise CrewtableError(say("entries.most_members", MOST_MEMBERS, len(names)))
    return tuple(clean_text(name, say("entries.players_name")) for name in names)


def read_deal(text: str) -> Deal:
    if not (match := re.fullmatch(r"\s*([0-9]{1,3})\s*/\s*([0-9]{1,3})\s*", text)):
        raise CrewtableError(say("entries.bad_deal"))
    return Deal(int(match[1]), int(match[2]))
