"""Users' text: cleaned so that it compares, prints and stores as it looks."""

import re
import unicodedata
from collections.abc import Sequence

from scorekeeper import limits
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.seating import PLAYER_COUNTS

from .faults import BadRecord

# Pasted text brings these along. Those that set the direction would reorder a whole line.
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MOST_QUOTED = 40


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _INVISIBLE.sub("", text))


def fold(word: str) -> str:
    """A word without its case, accents and stray spaces."""
    if word.isascii():
        return word.strip().lower()
    letters = unicodedata.normalize("NFKD", tidy(word[:100]).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def person(name: str) -> str:
    """What identifies a player at a table. Accents count: Eva and Éva may be two people."""
    return name.casefold()


def quoted(value: object) -> str:
    """A value, short and safe enough to repeat in a message."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    text = str(value)
    return printable(text[:_MOST_QUOTED]) + ("…" if len(text) > _MOST_QUOTED else "")


def read_text(value: object, key: str, longest: int) -> str:
    if not isinstance(value, str):
        raise Refusal(BadRecord.NOT_TEXT, key=key, found=quoted(value))
    # Normalising a megabyte of accents takes minutes, so what cannot fit is not tidied.
    text = tidy(value) if len(value) <= 10 * longest else value
    if len(text) > longest:
        raise Refusal(BadRecord.TOO_LONG, key=key, found=quoted(text), expected=longest)
    if _UNPRINTABLE.search(text):
        raise Refusal(BadRecord.CONTROL_CHARACTER, key=key, found=quoted(text))
    return text


def read_name(value: object) -> str:
    name = read_text(value, "players", limits.NAME_LENGTH)
    if all(unicodedata.category(letter) in ("Cf", "Mn", "Zs") for letter in name):
        raise Refusal(BadRecord.EMPTY_NAME)
    return name


def read_players(values: Sequence[object]) -> tuple[str, ...]:
    if len(values) not in PLAYER_COUNTS:
        raise Refusal(BadRecord.PLAYER_COUNT, found=len(values))
    names = tuple(map(read_name, values))
    for index, name in enumerate(names):
        if person(name) in map(person, names[:index]):
            raise Refusal(BadRecord.SAME_NAME, found=name)
    return names


def read_note(value: object) -> str | None:
    return read_text(value, "note", limits.NOTE_LENGTH) or None
