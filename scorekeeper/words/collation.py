"""Alphabetical order, as the reader's language has it."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from .voice import current

SortKey = tuple[int, ...]

# Sorts after every letter, so that "c" with this behind it comes between "cz" and "d".
_LAST = "\U0010fffd"
_ACUTE = "\u0301"
_TITLES = re.compile(r"(?:(?:dr|id|ifj|özv|prof)(?:\. ?| ))+(?=\w)")
# pyuca has Unicode's default order. These are the letters that a language adds to its alphabet.
_OWN_LETTERS = {
    "hu": {
        **{pair: pair[0] + _LAST for pair in ("cs", "dz", "gy", "ly", "ny", "sz", "ty", "zs")},
        "dzs": "d" + _LAST * 2,
        "ö": "o" + _LAST,
        "ő": "o" + _LAST + _ACUTE,
        "ü": "u" + _LAST,
        "ű": "u" + _LAST + _ACUTE,
    }
}


def name_key(name: str) -> SortKey:
    """For `sorted`. Case does not count, and a title such as "dr." only among namesakes."""
    text = unicodedata.normalize("NFC", name.casefold())
    if titles := _TITLES.match(text):
        text = f"{text[titles.end() :]} {titles[0]}"
    return _default_order()(_respeller(current.get().language)(text))


@cache
def _default_order() -> Callable[[str], SortKey]:
    # Reading its table takes a moment, which pages that list no names are spared.
    from pyuca import Collator

    # A card night's seating is sorted again after every deal in the hall.
    return lru_cache(maxsize=1024)(Collator().sort_key)


@cache
def _respeller(language: str) -> Callable[[str], str]:
    if not (letters := _OWN_LETTERS.get(language)):
        return str
    # A long consonant repeats only its first character: "ssz" is "sz" twice.
    spelled = letters | {each[0] + each: to * 2 for each, to in letters.items() if len(each) > 1}
    pattern = re.compile("|".join(sorted(spelled, key=len, reverse=True)))
    return lambda text: pattern.sub(lambda found: spelled[found[0]], text)
