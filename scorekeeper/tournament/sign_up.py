"""A list of names, as it is typed or pasted from a spreadsheet or a chat.

All of this only proposes. The organiser sees every line, and has the last word on each name.
"""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.record.text import fold, person, tidy
from scorekeeper.rules.errors import Refusal

from .faults import BadTournament

_MOST_LINES, _MOST_COLUMNS = 3 * limits.ENTRANTS, 100
# The time and sender that a chat puts before a message, and "1.", "2)", "#3", "4 -" or a bullet.
_LEADER = r"^(?:\[[^\]]{1,30}\](?:[^:]{1,40}:)?\s*)?(?:[-–•*·#]\s*)?(?:\d{1,3}\b[\s.):–-]*)?"
_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
# What follows a dash is a remark, unless it looks like another whole name.
_WHOLE_NAME = r"(?:\w+\. )?[A-ZÁÉÍÓÖŐÚÜŰ]\S+ [A-ZÁÉÍÓÖŐÚÜŰ]"
_REMARK = rf"{_BRACKETS}| [-–—] (?!{_WHOLE_NAME})[^,;]*|\b(?:(?:be|ki)?fizet\w+|paid)\b"
_CONTACT = r"\+?\d[\d ()/-]{7,20}|[\w.+-]{1,64}@[\w.-]+"
_EMOJI = "[\u2600-\u27bf\U0001f000-\U0001faff][\u200d\ufe0f]*"
_NO_NAME = re.compile(f"{_LEADER}|{_REMARK}|{_CONTACT}|{_EMOJI}")
_BETWEEN_NAMES = re.compile("[,;+&]| (?:és|and|[-–—]) ")
_HEADINGS = {
    *("name", "names", "full name", "your name", "player", "players", "entrants", "participants"),
    *("nev", "neve", "neved", "nevek", "teljes nev", "jatekos", "jatekosok", "jatekos neve"),
    *("versenyzo", "versenyzok", "nevezok", "nevezesek", "resztvevok", "jelentkezok", "nevsor"),
}
_PART_HEADINGS = {
    *("elotag", "vezeteknev", "csaladnev", "keresztnev", "utonev"),
    *("title", "surname", "last name", "first name"),
}

Rows = Sequence[Sequence[str]]


class Columns(NamedTuple):
    numbers: Collection[int]
    # Whether they are the parts of one name, or each holds a person.
    joined: bool


class Line(NamedTuple):
    name: str
    wanted: bool
    # What the name was read from.
    source: str = ""
    is_known: bool = False


def read_rows(text: str) -> Rows:
    """A comma or a semicolon makes columns only if most lines have one."""
    # Normalising a long pile of accents would take minutes.
    if len(text) > limits.SIGN_UP_LENGTH or re.search(r"[^\w\s\x00-\xff]{200}", text):
        raise Refusal(BadTournament.LONG_LIST)
    lines = [re.sub(_BRACKETS, "", line) for line in text.splitlines() if tidy(line)]
    common = [mark for mark in ";," if sum(mark in line for line in lines) > max(len(lines) / 2, 1)]
    delimiter = common[0] if common and "\t" not in text else "\t"
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    found = [row for row in rows if tidy("".join(row))]
    if len(lines) > _MOST_LINES or any(len(row) > _MOST_COLUMNS for row in found):
        raise Refusal(BadTournament.LONG_LIST)
    return found


def likely_columns(rows: Rows) -> Columns:
    """Those that a heading calls names. Without one, those with whole names, or the first two."""
    # The widest comes first, as a title such as "Players" may stand above the columns' headings.
    for cells in sorted(rows[:5], key=len, reverse=True):
        headings = [fold(cell.rstrip(":")) for cell in cells]
        if len(parts := [n for n, each in enumerate(headings) if each in _PART_HEADINGS]) > 1:
            return Columns(parts, joined=True)
        if names := [n for n, each in enumerate(headings) if each in _HEADINGS]:
            return Columns(names, joined=False)
    columns = range(max(map(len, rows), default=0))
    words = {n: [len(_bare(row[n]).split()) for row in rows if row[n:]] for n in columns}
    texts = [n for n in columns if sum(map(bool, words[n])) >= len(words[n]) / 2]
    if whole := [n for n in texts if sum(count > 1 for count in words[n]) >= len(words[n]) / 2]:
        return Columns(whole, joined=False)
    if len({len(row) for row in rows if row[1:]}) > 1:
        return Columns(texts, joined=False)
    return Columns(texts[:2], joined=True)


def read_lines(rows: Rows, columns: Columns, entered: Collection[str]) -> list[Line]:
    known, lines = set(map(person, entered)), []
    # Rows above the first of a numbered list are its title.
    first = next((n for n, row in enumerate(rows) if re.match(r"\s*#?1[.)\s]", f"{row[0]} ")), 0)
    for index, row in enumerate(rows):
        source = " · ".join(filter(None, map(tidy, row)))
        is_heading = index < first or any(fold(c) in _HEADINGS | _PART_HEADINGS for c in row)
        for name in list(_names(row, columns)) or [""]:
            is_remark = name.endswith((":", "?", "!")) or (name.islower() and not source.islower())
            is_known = person(name) in known
            wanted = bool(name) and not (is_heading or is_remark or is_known)
            lines.append(Line(name, wanted, source, is_known))
            if wanted:
                known.add(person(name))
    if len(lines) > _MOST_LINES:
        raise Refusal(BadTournament.LONG_LIST)
    return lines


def _names(row: Sequence[str], columns: Columns) -> Iterator[str]:
    # A name may have been typed below a pasted spreadsheet.
    cells = [cell for n, cell in enumerate(row) if n in columns.numbers] if row[1:] else row
    for line in (" " if columns.joined else ", ").join(cells).splitlines():
        yield from filter(None, map(_bare, _BETWEEN_NAMES.split(_bare(line))))


def _bare(text: str) -> str:
    """Without what would not belong on the hall's screen or on a diploma."""
    bare = tidy(_NO_NAME.sub("", tidy(text))).strip(",–- ")
    return bare if any(map(str.isalpha, bare)) else ""
