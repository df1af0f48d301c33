"""Between bytes and JSON values."""

import json
import re
from collections import Counter
from typing import Any

from scorekeeper import limits
from scorekeeper.rules.errors import Refusal

from .faults import BadRecord
from .text import quoted

Json = dict[str, Any]

_MOST_DIGITS = 18


class RepeatedKeys(dict[str, Any]):
    """An object that names a key twice. The reader refuses it, knowing which deal it is in."""

    repeated: str


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) == len(pairs):
        return found
    marked = RepeatedKeys(found)
    marked.repeated, _times = Counter(key for key, _ in pairs).most_common(1)[0]
    return marked


def _integer(digits: str) -> int | float:
    # Python refuses to convert thousands of digits. As a float they get the usual message.
    return int(digits) if len(digits) <= _MOST_DIGITS else float(digits)


def _not_json(error: json.JSONDecodeError) -> Refusal:
    read, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest:
        return Refusal(BadRecord.CUT_SHORT if read else BadRecord.EMPTY)
    # Python points at the comma or at the bracket after it, depending on its version.
    if re.match(r",\s*[\]}]", rest) or (read.endswith(",") and rest[0] in "]}"):
        return Refusal(BadRecord.TRAILING_COMMA, found=read.count("\n") + 1)
    there = quoted(rest[:20].splitlines()[0])
    return Refusal(BadRecord.NOT_JSON, found=error.lineno, expected=error.colno, key=there)


def containers_in(data: bytes) -> int:
    """At least as many as the lists and objects: brackets in text count too."""
    return data.count(b"{") + data.count(b"[")


def decode(data: bytes, limit: int | None = limits.REQUEST_BYTES) -> object:
    """Read JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if limit is not None and (len(data) > limit or containers_in(data) > limits.IMPORT_CONTAINERS):
        raise Refusal(BadRecord.TOO_LARGE, expected=limit // limits.MEGABYTE)
    try:
        # Padding from editors: a second mark, or the end-of-file sign of DOS.
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff").rstrip("\x1a")
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer, strict=False)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(BadRecord.ENCODING, found=line) from None
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except RecursionError:
        raise Refusal(BadRecord.TOO_DEEP) from None


def decode_import(data: bytes, limit: int | None) -> object:
    """People pick the spreadsheet or the PDF, and a syntax error would not help them."""
    opening = data[:1024].decode(json.detect_encoding(data), "replace")
    # RTF opens with a brace too. A record under a stray line deserves the syntax error.
    is_record = re.search(r'^\s*"format": "terc-', opening, re.MULTILINE)
    if not is_record and not re.match(r"[\s\ufeff]*($|\[|\{(?!\\))", opening):
        raise Refusal(BadRecord.OTHER_KIND)
    return decode(data, limit)


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
_SPACED = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def encode(value: object) -> str:
    return _ENCODER.encode(value)


def encode_for_people(value: object, indent: str = "") -> str:
    """One deal to a line, which is how people read and mend a record."""
    inner = indent + "  "
    if isinstance(value, dict) and "format" in value:
        parts = [f"{encode(key)}: {encode_for_people(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        parts = [encode_for_people(item, inner) for item in value]
    else:
        return _SPACED.encode(value)
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    lines = ",\n".join(inner + part for part in parts)
    return f"{opening}\n{lines}\n{indent}{closing}" + ("" if indent else "\n")
