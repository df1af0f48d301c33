"""The tally marks as the first release drew them."""

from collections.abc import Sequence

from scorekeeper.rules.tally import OPEN_C, OPEN_V, STROKE, Mark, Shape

# Where the pen starts, and a path relative to that point, so that a mark can be drawn anywhere.
Stroke = tuple[int, int, str]

_TICK: list[Stroke] = [(6, 6, "l16 40l6-15")]
_STROKES: dict[Shape, list[Stroke]] = {
    Shape.CIRCLE: [(22, 7, "a17 19 0 1 0 0 38a17 19 0 1 0 0-38")],
    Shape.C: [(33, 11, "a17 19 0 1 0 0 30"), (33, 11, "v30")],
    Shape.TICK: _TICK,
    Shape.V: [*_TICK, (28, 31, "l10-25"), (6, 6, "h32")],
    Shape.STROKES: [(16, 6, "v40"), (28, 6, "v40"), *((7, y, "h30") for y in (15, 26, 37))],
}


def strokes_of(mark: Mark) -> list[Stroke]:
    strokes = _STROKES[mark.shape]
    if mark.shape is Shape.STROKES:
        return strokes[: mark.value // STROKE.value]
    return strokes[:-1] if mark in (OPEN_C, OPEN_V) else strokes


def path_of(strokes: Sequence[Stroke], left: int = 0, top: int = 0) -> str:
    return "".join(f"M{x + left} {y + top}{rest}" for x, y, rest in strokes)
