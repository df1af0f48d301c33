"""Plain JSON values, read as people type them."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from difflib import get_close_matches
from typing import TypeVar
from zoneinfo import ZoneInfo

from scorekeeper import limits
from scorekeeper.rules.errors import Refusal

from .decoding import Json, RepeatedKeys
from .faults import BadRecord
from .text import fold, quoted, tidy

Value = TypeVar("Value")

_NUMBER = re.compile(r"([-+\u2212\u2013]?) ?(\d{1,18})(?:[.,]0{1,2})?")
_ID = re.compile(rf"[A-Za-z0-9_-]{{1,{limits.ID_LENGTH}}}")
# The table's own words for the key `trump`.
TRUMP_WORDS = ("adu", "tronf", "tromf")
_FLAGS = {"true": True, "false": False, "igaz": True, "hamis": False}
# Narrow enough that a date survives being moved to any time zone.
YEARS = range(1900, 3000)
# The hour of a game that was given only a date. At midnight it would join the evening before.
NOON = 12
_DAY_BEGINS = timedelta(hours=6)


def read_object(value: object, key: str, allowed: Collection[str]) -> Json:
    """The object with its keys in their proper spelling. A null counts as left out."""
    if not isinstance(value, dict):
        raise Refusal(BadRecord.NOT_AN_OBJECT, key=key, found=quoted(value))
    if isinstance(value, RepeatedKeys):
        raise Refusal(BadRecord.REPEATED_KEY, key=quoted(value.repeated))
    found: Json = {}
    for typed, item in value.items():
        name = typed if typed in allowed else re.sub("[ -]", "_", fold(typed))
        if name in TRUMP_WORDS and "trump" in allowed:
            name = "trump"
        if name not in allowed:
            if meant := get_close_matches(name[:50], allowed, n=1):
                raise Refusal(BadRecord.MISSPELT_KEY, key=quoted(typed), expected=meant[0])
            raise Refusal(BadRecord.UNKNOWN_KEY, key=quoted(typed), expected=", ".join(allowed))
        if name in found:
            raise Refusal(BadRecord.REPEATED_KEY, key=name)
        found[name] = item
    return {name: item for name, item in found.items() if item is not None}


def required(found: Json, key: str) -> object:
    if key not in found:
        raise Refusal(BadRecord.MISSING_KEY, key=key)
    return found[key]


def optional(found: Json, key: str, read: Callable[[object, str], Value]) -> Value | None:
    return read(found[key], key) if key in found else None


def read_list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise Refusal(BadRecord.NOT_A_LIST, key=key, found=quoted(value))
    return value


def read_number(value: object, key: str) -> int:
    if isinstance(value, int | float) and not isinstance(value, bool):
        if abs(value) < 10**18 and value == int(value):
            return int(value)
    elif isinstance(value, str) and (match := _NUMBER.fullmatch(tidy(value[:100]))):
        return int(match[2]) * (1 if match[1] in ("", "+") else -1)
    raise Refusal(BadRecord.NOT_A_NUMBER, key=key, found=quoted(value))


def read_within(value: object, key: str, allowed: range) -> int:
    number = read_number(value, key)
    if number not in allowed:
        span = f"{allowed[0]} … {allowed[-1]}"
        raise Refusal(BadRecord.OUT_OF_RANGE, key=key, found=number, expected=span)
    return number


def read_word(value: object, key: str, words: Mapping[str, Value]) -> Value:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, str | int) and (word := re.sub("[ -]", "_", fold(str(value)))) in words:
        return words[word]
    proper = (quoted(meaning) for meaning in dict.fromkeys(words.values()))
    raise Refusal(BadRecord.NOT_A_CHOICE, key=key, found=quoted(value), expected=", ".join(proper))


def read_flag(value: object, key: str) -> bool:
    return read_word(value, key, _FLAGS)


def read_id(value: object, key: str = "id") -> str:
    if not isinstance(value, str) or not _ID.fullmatch(value.strip()):
        raise Refusal(BadRecord.BAD_ID, key=key, found=quoted(value), expected=limits.ID_LENGTH)
    return value.strip()


def read_moment(value: object, key: str) -> datetime:
    with suppress(ValueError):
        moment = datetime.fromisoformat(value.strip().upper()) if isinstance(value, str) else None
        if moment and moment.year in YEARS:
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise Refusal(BadRecord.NOT_A_DATE, key=key, found=quoted(value))


def in_zone(moment: datetime, zone: ZoneInfo | None) -> datetime:
    """A date without a time is read and stored as midnight in UTC, and means that day anywhere."""
    if not moment.utcoffset() and moment.time() == time():
        return moment.replace(hour=NOON, tzinfo=zone or moment.tzinfo)
    return moment.astimezone(zone) if zone else moment


def read_zone(value: object, key: str = "timezone") -> ZoneInfo:
    if isinstance(value, str) and re.fullmatch(r"[\w+-]{1,30}(/[\w+-]{1,30}){0,2}", value.strip()):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(value.strip())
    raise Refusal(BadRecord.NOT_A_ZONE, key=key, found=quoted(value))


def evening_of(started: datetime | None) -> date | None:
    """For a local time. A game begun after midnight still belongs to the evening before."""
    return started and (started - _DAY_BEGINS).date()
