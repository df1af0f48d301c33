"""A list of names, as it is typed or pasted from a spreadsheet or a chat."""

import csv
import re
from typing import NamedTuple

from scorekeeper.record.text import fold, tidy

# "1.", "2)", "#3", "4 -", a bullet, or the time and sender that a chat puts before a message.
_LEADER = r"^(?:\[[^\]]{1,30}\](?:[^:]{1,40}:)?\s*)?(?:[-–•*·#]\s*)?(?:\d{1,3}\b[\s.):–-]*)?"
# A phone number or an emoji would end up on the hall's screen and on a diploma.
_PHONE, _EMOJI = r"\(?\+?\d[\d ()/-]{7,20}", "[\u2600-\u27bf\U0001f000-\U0001faff][\u200d\ufe0f]*"
_NO_NAME = re.compile(f"{_LEADER}|{_PHONE}|{_EMOJI}")
_LETTER = re.compile(r"[^\W\d_]")
_NAME_HEADINGS = {
    *("name", "names", "full name", "player", "players", "entrants", "participants"),
    *("nev", "nevek", "teljes nev", "jatekos", "jatekosok", "jatekos neve", "versenyzo"),
    *("versenyzok", "nevezok", "nevezesek", "resztvevok", "jelentkezok", "nevsor"),
    *("vezeteknev", "csaladnev", "keresztnev", "utonev", "surname", "last name", "first name"),
}


class Reading(NamedTuple):
    names: list[str]
    # Lines that were taken for no name, for the organiser to check.
    skipped: list[str]


def read_names(text: str) -> Reading:
    """A name on each line. A single line may hold several, between commas.

    In a spreadsheet it is in the columns that the heading calls so, or else in the first with text.
    """
    lines = [line for line in text.splitlines() if tidy(line)]
    if len(lines) == 1 and "\t" not in lines[0]:
        lines = list(filter(tidy, re.split("[,;]", lines[0])))
    delimiter = next((each for each in "\t;" if each in text), ",")
    rows = [list(map(tidy, next(csv.reader([line], delimiter=delimiter), []))) for line in lines]
    start, columns = _heading(rows)
    if delimiter == "," and not columns:
        # Without a heading, a comma may be part of a name, as in "Kiss, Anna".
        rows = [[tidy(line)] for line in lines]
    found = Reading([], [tidy(line) for line in lines[:start]])
    for line, cells in zip(lines[start:], rows[start:], strict=True):
        # A name may have been typed below a pasted spreadsheet.
        texts = [cell for n, cell in enumerate(cells) if n in columns] if cells[1:] else cells
        words = [w for each in (texts if columns else cells) if _LETTER.search(w := _bare(each))]
        name = " ".join(words if columns else words[:1])
        if name and not name.endswith(":") and fold(name) not in _NAME_HEADINGS:
            found.names.append(name)
        else:
            found.skipped.append(tidy(line))
    return found


def _bare(text: str) -> str:
    return tidy(_NO_NAME.sub("", text)).rstrip(",–- ")


def _heading(rows: list[list[str]]) -> tuple[int, list[int]]:
    """How many lines come before the names, and the columns that hold those."""
    # The widest comes first, as a title such as "Players" may stand above the columns' headings.
    for index, cells in sorted(enumerate(rows[:5]), key=lambda row: -len(row[1])):
        columns = [n for n, cell in enumerate(cells) if fold(cell.rstrip(":")) in _NAME_HEADINGS]
        if columns:
            return index + 1, columns
    numbered = [bool(re.match(r"#?\d{1,3}\b", cells[0])) for cells in rows]
    # Lines above the first of a numbered list are its title.
    first = numbered.index(True) if any(numbered) else 0
    return (first if re.match(r"#?1\b", rows[first][0] if rows else "") else 0), []
