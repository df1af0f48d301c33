"""Divides up a page before typesetting. Lengths are in millimetres, and follow print.css."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from scorekeeper.rules.game import Score, struck_numerals
from scorekeeper.sheet import pencil
from scorekeeper.sheet.ledger import Row
from scorekeeper.words.names import suit_name

_POINT = 25.4 / 72
_ALL_COLUMNS = 140
# What the title, names, total, headings and legend leave of a page.
_ROOM = 176
_NAME_POINTS = (18, 15, 13, 11, 9, 7)
_LARGEST_MARK, _MARKS_HEIGHT, _KEY_HEIGHT = 10, 26, 22
_NUMERAL_LINE, _NOTE_LINE = 4.6, 4.4
# Letters of a note that may stand beside the taker's name.
_SHORT_NOTE = 12
_LOWEST_CHART, _HIGHEST_CHART = 32, 64
# The chart leaves this much free, as a browser prints with its own, wider fonts.
_SLACK = 8


class Type(NamedTuple):
    """A size of type for the deals, named as its class in print.css."""

    name: str
    # That of the counts.
    points: int
    row_height: float
    # Of the small print that names the melds.
    small_line: float


_LARGE = Type("large", 17, row_height=8.2, small_line=3.3)
_USUAL = Type("usual", 14, row_height=6.4, small_line=2.9)
_CLOSE = Type("close", 11, row_height=5.2, small_line=2.4)


class Layout(NamedTuple):
    type: str
    marks_per_row: int
    mark_width: float
    # Zero where there is no room for it.
    chart_height: float

    @staticmethod
    def note_under(row: Row) -> str:
        """The row's remarks, if they are too long for the taker's column."""
        note = " · ".join(row.remarks)
        return note if len(note) > _SHORT_NOTE else ""


def name_points(names: Sequence[str]) -> list[int]:
    """One size of type for all the names, and a smaller one for any that is very long."""
    largest = [_largest_font_size(name, _ALL_COLUMNS / len(names) - 3) for name in names]
    common = max(min(largest, default=0), _NAME_POINTS[2])
    return [min(size, common) for size in largest]


def _largest_font_size(name: str, room: float) -> int:
    """The largest size at which every word fits and the name takes about two lines."""
    ems = max([_ems(name) / 1.7, *map(_ems, name.replace("-", "- ").split())])
    return next((size for size in _NAME_POINTS if ems * size * _POINT <= room), _NAME_POINTS[-1])


def layout_of(score: Score, rows: Sequence[Row], remarks: Sequence[str]) -> Layout:
    """The deals get the largest type that keeps them on one page, and the chart what is left."""
    column = _ALL_COLUMNS / len(score.totals)
    most_marks = max(1, *(len(tally.marks) for tally in score.tally))
    per_row = max(range(most_marks, 0, -1), key=lambda n: _mark_width(most_marks, n, column))
    mark_width = _mark_width(most_marks, per_row, column)
    marks_height = ceil(most_marks / per_row) * mark_width * pencil.HEIGHT / pencil.WIDTH
    room = _ROOM - _title_height(score, remarks)
    room -= max(marks_height, _KEY_HEIGHT) + _numerals_height(score, column)
    # Four columns are too narrow for the largest type.
    for size in (_LARGE, _USUAL, _CLOSE) if len(score.totals) < 4 else (_USUAL, _CLOSE):
        spare = room - sum(_row_height(row, column, size) for row in rows)
        if spare >= 0:
            chart = min(spare - _SLACK, _HIGHEST_CHART)
            return Layout(size.name, per_row, mark_width, chart if chart >= _LOWEST_CHART else 0)
    return Layout(_USUAL.name, per_row, mark_width, chart_height=0)


def _mark_width(marks: int, per_row: int, column: float) -> float:
    by_height = _MARKS_HEIGHT / ceil(marks / per_row) * pencil.WIDTH / pencil.HEIGHT
    return min(_LARGEST_MARK, (column - 5) / per_row, by_height)


def _title_height(score: Score, remarks: Sequence[str]) -> float:
    """What a long name of the winner and the remarks add to it."""
    second_line = score.winner is not None and _ems(score.game.players[score.winner]) > 12
    return (8 if second_line else 0) + sum(4.8 * _lines(remark, 100) for remark in remarks)


def _numerals_height(score: Score, column: float) -> float:
    figures = int((column - 5) / 2.1)
    numerals, bad_points = [], []
    for seat, tally in enumerate(score.tally):
        numerals.append(" ".join(map(str, (*struck_numerals(score, seat), *tally.numerals))))
        bad_points.append(" ".join(f"-{points}" for points in tally.bad))
    lines = (max(_lines(text, figures) for text in kind) for kind in (numerals, bad_points))
    return _NUMERAL_LINE * sum(lines)


def _row_height(row: Row, column: float, size: Type) -> float:
    outcome = row.line.outcome
    beside_the_numbers = column - 4.4 * size.points * _POINT - 1
    letters = int(beside_the_numbers / (size.small_line * 0.44))
    small_lines = [len(wrap(melds, letters)) for melds in row.melds]
    if outcome.failed and outcome.taker is not None:
        small_lines[outcome.taker] += _lines("bukás (00)", letters)
    note = Layout.note_under(row)
    title = [row.title, row.trump and suit_name(row.trump), *(() if note else row.remarks)]
    title_lines = _lines(", ".join(filter(None, title)), int(49 / size.small_line))
    height = max(
        size.row_height,
        size.small_line * max(small_lines) + 0.6,
        size.small_line * 1.25 * title_lines + 0.6,
    )
    return height + _NOTE_LINE * len(wrap(note, 115))


def _lines(text: str, letters: int) -> int:
    return len(wrap(text, letters)) or 1


def _ems(text: str) -> float:
    """Its width in the bold serif, roughly and on the wide side."""
    return sum(
        1 if letter in "MWm" or letter > "ӿ" else 0.75 if letter.isupper() else 0.55
        for letter in text
    )
