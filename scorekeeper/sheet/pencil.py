"""Tally marks as a pencil draws them: a little bent, and the same each time."""

import random
from functools import cache

from scorekeeper.rules.tally import OPEN_C, OPEN_V, STROKE, Mark, Shape

WIDTH, HEIGHT = 44, 52
# The number of variants ("hands") of each mark, so that neighbours differ.
HANDS = 7

Point = tuple[float, float]

# Each stroke is its start, and then a control point and an end for each bend. The tick's hook is
# small, so that it cannot pass for a V.
_TICK: list[Point] = [(7, 7), (11, 27), (17, 46), (20, 42), (23, 37)]
_STROKES: dict[Shape, list[list[Point]]] = {
    Shape.CIRCLE: [
        [(26, 7), (6, 6), (5, 26), (6, 45), (22, 45), (39, 44), (39, 25), (38, 6), (18, 9)]
    ],
    Shape.C: [
        [(34, 11), (27, 4), (17, 8), (5, 13), (5, 26), (5, 40), (17, 44), (27, 48), (34, 41)],
        [(34, 8), (35, 26), (34, 44)],
    ],
    Shape.TICK: [_TICK],
    Shape.V: [_TICK, [(23, 37), (32, 22), (40, 6)], [(4, 7), (22, 6), (41, 6)]],
    Shape.STROKES: [
        [(17, 5), (16, 26), (15, 47)],
        [(29, 5), (28, 26), (27, 47)],
        [(5, 16), (22, 15), (39, 14)],
        [(5, 27), (22, 26), (39, 25)],
        [(5, 38), (22, 37), (39, 36)],
    ],
}


@cache
def strokes(mark: Mark, hand: int) -> tuple[str, ...]:
    """Paths within WIDTH × HEIGHT. Completing a mark leaves its earlier strokes as they were."""
    points = _STROKES[mark.shape]
    if mark.shape is Shape.STROKES:
        points = points[: mark.value // STROKE.value]
    elif mark in (OPEN_C, OPEN_V):
        points = points[:-1]
    return tuple(_path([_jittered(point, hand) for point in stroke]) for stroke in points)


def hand_of(seat: int, place: int) -> int:
    return (seat * 3 + place) % HANDS


def _jittered(point: Point, hand: int) -> str:
    """The offset depends only on the point and the hand, so strokes that meet stay joined."""
    jitter = random.Random(f"{point}{hand}")
    return " ".join(f"{axis + jitter.uniform(-1.5, 1.5):.1f}" for axis in point)


def _path(points: list[str]) -> str:
    return f"M{points[0]}Q{' '.join(points[1:])}"
