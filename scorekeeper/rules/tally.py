"""The traditional symbols in which scores are written."""

from enum import StrEnum
from typing import NamedTuple


class Shape(StrEnum):
    CIRCLE = "circle"
    C = "c"
    V = "v"
    TICK = "tick"
    STROKES = "strokes"


class Mark(NamedTuple):
    shape: Shape
    value: int


CIRCLE = Mark(Shape.CIRCLE, 100)
OPEN_C = Mark(Shape.C, 80)
OPEN_V = Mark(Shape.V, 50)
TICK = Mark(Shape.TICK, 30)
STROKE = Mark(Shape.STROKES, 20)

_PIECES = {
    20: (STROKE,),
    30: (TICK,),
    40: (STROKE, STROKE),
    50: (OPEN_V,),
    60: (STROKE, STROKE, STROKE),
    70: (OPEN_V, STROKE),
    80: (OPEN_C,),
    90: (OPEN_V, STROKE, STROKE),
}
# The marks that a piece completes instead of standing alone, first choice first.
COMPLETIONS = {
    OPEN_V: {OPEN_V: Mark(Shape.V, 100)},
    STROKE: {OPEN_C: Mark(Shape.C, 100), TICK: OPEN_V}
    | {Mark(Shape.STROKES, value): Mark(Shape.STROKES, value + 20) for value in (20, 40, 60, 80)},
}


class Tally(NamedTuple):
    marks: tuple[Mark, ...] = ()
    numerals: tuple[int, ...] = ()
    bad: tuple[int, ...] = ()

    def carrying(self, count: int, bad_points: int = 0) -> "Tally":
        """The numeral that stands is struck out, and added to the count before that is written."""
        if not count:
            return self.after(0, bad_points)
        return self._replace(numerals=()).after(count + sum(self.numerals), bad_points)

    def after(self, count: int, bad_points: int = 0) -> "Tally":
        hundreds, rest = divmod(count, CIRCLE.value)
        numeral = rest if rest < STROKE.value else rest % 10
        marks = [*self.marks, *[CIRCLE] * hundreds]
        for piece in _PIECES.get(rest - numeral, ()):
            for unfinished, completed in COMPLETIONS.get(piece, {}).items():
                if unfinished in marks:
                    marks[marks.index(unfinished)] = completed
                    break
            else:
                marks.append(piece)
        return Tally(
            tuple(marks),
            (*self.numerals, numeral) if numeral else self.numerals,
            (*self.bad, bad_points) if bad_points else self.bad,
        )
