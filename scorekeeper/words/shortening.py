"""The players' short names. The surname comes first, as in Hungarian."""

import re
from collections.abc import Sequence

# Titles, numbers, initials and brackets tell namesakes apart, but nobody is called by them alone.
_TAG = re.compile(r".*\.|\(.*\)|\d+|[IVX]+|(?i:ifj|id|dr|özv|jr|sr|néni|bácsi)|\W+")
_FIRST_LETTER = re.compile(r"(?i)dzs|cs|dz|gy|ly|ny|sz|ty|zs|\w")
# Forms up to this length are preferred, as they fit a narrow column.
_USUAL_LENGTH = 10


def table_names(players: Sequence[str], most: int = 12) -> list[str]:
    """A different short name for each player. One that fits is kept.

    Screens and sheets all use the default length, so that a person has one short name.
    """
    taken = {name.casefold() for name in players if len(name) <= most}
    shorts = []
    for seat, name in enumerate(players):
        short = name
        if len(name) > most:
            ambiguous = _forms_of_others(name, players, most)
            forms = [form for form in short_forms(name, most) if form.casefold() not in ambiguous]
            forms += numbered_forms(name, range(seat + 1, seat + 1 + len(players)))
            short = next(f for f in forms if len(f) <= most and f.casefold() not in taken)
            taken.add(short.casefold())
        shorts.append(short)
    return shorts


def longest_word(names: Sequence[str]) -> int:
    """Its letters, rounded up to a size that the styles know. A name wraps only between words."""
    letters = max(len(word) for name in names for word in name.split())
    return next((size for size in (6, 8, 10) if letters <= size), 12)


def _forms_of_others(name: str, players: Sequence[str], most: int) -> set[str]:
    """Short forms that could mean another player.

    A longer name that contains this one does not count: beside "ifj. Kiss Pál", "Pál" still means
    "Kiss Pál".
    """
    others = (other for other in players if not set(name.split()) <= set(other.split()))
    return {form.casefold() for other in others for form in short_forms(other, most)}


def _initial(word: str) -> str:
    letter = _FIRST_LETTER.search(word)
    return f"{letter[0]}." if letter else word


def _proper_words(name: str) -> list[str]:
    return [word for word in name.split() if not _TAG.fullmatch(word)] or name.split() or [name]


def short_forms(name: str, most: int) -> list[str]:
    """Best first: whole words, then initials alone, then a word too long to fit, cut."""
    words = _proper_words(name)
    *family, given = words
    initials = [_initial(word) for word in words]

    def tagged(*kept: str) -> str:
        """These in place of the proper words, with the tags where they stood."""
        every = name.split()
        first = every.index(words[0]) if words[0] in every else 0
        return " ".join([*every[:first], *kept, *(w for w in every[first:] if w not in words)])

    worded = [given, tagged(given)]
    if family:
        worded += [
            f"{initials[0]} {given}",
            " ".join([*initials[:-1], given]),
            tagged(initials[0], given),
            *reversed(family),
            f"{family[0]} {initials[-1]}",
            tagged(family[0]),
        ]
    worded += [part for word in reversed(words) for part in word.split("-") if part.isalpha()]
    lettered = [" ".join(initials)] if family else []
    if words != name.split():
        lettered += [tagged(*initials), tagged(initials[-1])]
    too_long = [word for word in reversed(words) if len(word) > most]
    return [
        *sorted(worded, key=lambda form: len(form) > _USUAL_LENGTH),
        *lettered,
        *(word[: most - 1] + "…" for word in too_long),
        *(word[: most // 2] + "…" + word[len(word) - (most - 1) // 2 :] for word in too_long),
    ]


def numbered_forms(name: str, numbers: range) -> list[str]:
    """The last resort, for names that no short form tells apart."""
    given = _proper_words(name)[-1]
    return [f"{stem}{n}" for stem in (f"{given} ", f"{_initial(given)} ", "") for n in numbers]
