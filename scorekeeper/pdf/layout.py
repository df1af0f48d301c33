"""Divides up a page before typesetting. Lengths are in millimetres, and follow print.css."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from scorekeeper.rules.game import Score, struck_numerals
from scorekeeper.sheet import pencil
from scorekeeper.sheet.ledger import Row
from scorekeeper.words.names import short_names, suit_name

SHORT_NAME = 14

_COLUMNS = 140
_POINT = 25.4 / 72
# What the title, names, total, headings and legend leave of a page.
_ROOM = 175
_NAME_POINTS = (18, 15, 13, 11, 9, 7)
_LARGEST_MARK = 19
_MARKS_HEIGHTS = (90, 76, 64, 54, 46, 38, 30, 22)
_MIN_CHART, _MAX_CHART = 24, 64
_SPARE_ON_MANY_PAGES = 120


class Spacing(NamedTuple):
    name: str
    row: float
    line: float
    letter: float
    numeral_line: float


_AIRY = Spacing("airy", row=5.4, line=3.1, letter=1.25, numeral_line=6)
_CLOSE = Spacing("close", row=4.1, line=2.7, letter=1.1, numeral_line=4.4)


class Layout(NamedTuple):
    spacing: str
    marks_per_row: int
    mark_width: float
    marks_height: int
    chart_height: float


def name_points(names: Sequence[str]) -> list[int]:
    """One size of type for all the names, and a smaller one for any that is very long."""
    largest = [_largest_font_size(name, _COLUMNS / len(names) - 3) for name in names]
    common = max(min(largest, default=0), _NAME_POINTS[2])
    return [min(size, common) for size in largest]


def _largest_font_size(name: str, room: float) -> int:
    """The largest size at which every word fits and the name takes about two lines."""
    ems = max([_ems(name) / 1.7, *map(_ems, name.replace("-", "- ").split())])
    return next((size for size in _NAME_POINTS if ems * size * _POINT <= room), _NAME_POINTS[-1])


def layout_of(score: Score, rows: Sequence[Row], remarks: Sequence[str]) -> Layout:
    """The marks and the chart take what the deals and the title's `remarks` leave."""
    column = _COLUMNS / len(score.totals)
    room = _ROOM - sum(4.6 * ceil(len(remark) / 95) for remark in remarks)
    if score.winner is not None and _ems(score.game.players[score.winner]) > 12:
        room -= 8  # The title takes a second line.
    spacing = _AIRY if room - _text_height(score, rows, column, _AIRY) >= 74 else _CLOSE
    spare = room - _text_height(score, rows, column, spacing)
    # The estimate errs on the long side, so a near miss still tries for one page.
    spare = max(spare, _MARKS_HEIGHTS[-1] + _MIN_CHART) if spare > 20 else _SPARE_ON_MANY_PAGES
    share = min(spare * 0.66, spare - _MIN_CHART)
    height = next(each for each in _MARKS_HEIGHTS if each <= share)
    chart = min(spare - height, _MAX_CHART)
    most = max(1, *(len(tally.marks) for tally in score.tally))

    def width(per_row: int) -> float:
        by_height = height / ceil(most / per_row) * pencil.WIDTH / pencil.HEIGHT
        return min(_LARGEST_MARK, (column - 5) / per_row, by_height)

    per_row = max(range(most, 0, -1), key=width)
    return Layout(spacing.name, per_row, width(per_row), height, chart)


def _text_height(score: Score, rows: Sequence[Row], column: float, spacing: Spacing) -> float:
    """The height of the numerals, the bad points and the deals."""
    numerals = (
        (*struck_numerals(score, seat), *tally.numerals) for seat, tally in enumerate(score.tally)
    )
    bad = ([-points for points in tally.bad] for tally in score.tally)
    figures = int((column - 5) / (spacing.numeral_line * 0.42))
    height = sum(
        spacing.numeral_line * max(_lines(" ".join(map(str, each)), figures) for each in kind)
        for kind in (numerals, bad)
    )
    short = short_names(score.game.players, SHORT_NAME)
    for row in rows:
        outcome = row.line.outcome
        title = row.title if outcome.taker is None else short[outcome.taker]
        what = " ".join([f"{title},", suit_name(row.trump) if row.trump else "", *row.remarks])
        cells = (
            f"{melds} {'bukás~(00)' if bad else ''} {written}~~"
            for melds, bad, written in zip(row.melds, outcome.bad, row.scores, strict=True)
        )
        lines = max(
            ceil(_ems(what) * spacing.letter / 13.5),
            *(_lines(cell.strip(), int((column - 12) / spacing.letter)) for cell in cells),
        )
        height += spacing.row + (lines - 1) * spacing.line
    return height


def _lines(text: str, letters: int) -> int:
    return len(wrap(text, letters)) or 1


def _ems(text: str) -> float:
    """Its width in bold Times, roughly and on the wide side."""
    return sum(
        1 if letter in "MWm" or letter > "ӿ" else 0.75 if letter.isupper() else 0.5
        for letter in text
    )
