"""Tally marks for paper, many in one SVG: WeasyPrint is slow with small ones."""

from collections.abc import Sequence
from math import ceil

from markupsafe import Markup, escape

from scorekeeper.rules.tally import CIRCLE, Mark

from .marks import PRINT_FONT, marks_in_words
from .pencil import HEIGHT, WIDTH, hand_of, strokes

_PENCIL = 'fill="none" stroke="#000" stroke-linecap="round" stroke-linejoin="round"'


def printed_marks(marks: Sequence[Mark], per_row: int, mark_mm: float, seat: int) -> Markup:
    if not marks:
        return Markup()
    paths = "".join(
        _path(mark, hand_of(seat, place), place % per_row * WIDTH, place // per_row * HEIGHT)
        for place, mark in enumerate(marks)
    )
    width, height = min(len(marks), per_row) * WIDTH, ceil(len(marks) / per_row) * HEIGHT
    drawing = f'<g {_PENCIL} stroke-width="2.4">{paths}</g>'
    return _figure(marks_in_words(marks), drawing, width, height, mark_mm / WIDTH)


def printed_key(marks: Sequence[Mark], mark_mm: float) -> Markup:
    """A row of marks with their values beneath."""
    step = WIDTH + 16
    paths = "".join(_path(mark, 0, place * step + 8, 0) for place, mark in enumerate(marks))
    values = "".join(
        f'<text x="{place * step + step // 2}" y="{HEIGHT + 20}">{mark.value}</text>'
        for place, mark in enumerate(marks)
    )
    drawing = (
        f'<g {_PENCIL} stroke-width="2.6">{paths}</g>'
        f'<g font-size="23" {PRINT_FONT} text-anchor="middle">{values}</g>'
    )
    return _figure(marks_in_words(marks), drawing, len(marks) * step, HEIGHT + 28, mark_mm / step)


def _path(mark: Mark, hand: int, left: int, top: int) -> str:
    # A whole hundred is pressed harder, so that hundreds can be counted at a glance.
    weight = ' stroke-width="5"' if mark.value == CIRCLE.value else ""
    return f'<path transform="translate({left} {top})"{weight} d="{"".join(strokes(mark, hand))}"/>'


def _figure(title: str, drawing: str, width: int, height: int, scale: float) -> Markup:
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * scale:.2f}mm" height="{height * scale:.2f}mm">'
        f"<title>{escape(title)}</title>{drawing}</svg>"
    )
