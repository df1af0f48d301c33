"""Table points, and the ranking that follows from them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .model import Tournament

MOST_TABLE_POINTS = 12


class Result(NamedTuple):
    """One player's, in one round."""

    total: int
    table_points: int


class Standing(NamedTuple):
    number: int
    # Pages and prints show none for someone without `results`.
    place: int
    table_points: int
    total: int
    # By round.
    results: dict[int, Result]
    # What decided against others with the same table points.
    by_rounds: bool
    by_total: bool
    shared: bool


def table_points(totals: Sequence[int]) -> list[int]:
    """The share of the opponents that each player beat, where an equal total counts half."""
    points = []
    for own in totals:
        beaten, tied = sum(other < own for other in totals), totals.count(own) - 1
        points.append(MOST_TABLE_POINTS * (2 * beaten + tied) // (2 * (len(totals) - 1)))
    return points


def ranking(night: Tournament) -> list[Standing]:
    """Every entrant, by table points, rounds played and totals. Equals go by start number."""
    results: dict[int, dict[int, Result]] = {each: {} for each in night.entrants}
    for table in night.counted:
        if totals := table.totals:
            for each, total, won in zip(table.players, totals, table_points(totals), strict=True):
                results[each][table.round] = Result(total, won)
    marks = {each: _mark(list(own.values())) for each, own in results.items()}
    equals = Counter(marks.values())
    # How many different totals, and numbers of rounds, there are among those who are level so far.
    totals_at = Counter((points, rounds) for points, rounds, _ in equals)
    rounds_at = Counter(points for points, rounds in totals_at if rounds)
    standings, places = [], dict[tuple[int, int, int], int]()
    for position, each in enumerate(sorted(marks, key=marks.__getitem__, reverse=True), 1):
        points, rounds, total = mark = marks[each]
        by_rounds, by_total = rounds_at[points] > 1, totals_at[points, rounds] > 1
        place = places.setdefault(mark, position)
        own, shared = results[each], equals[mark] > 1
        standings.append(Standing(each, place, points, total, own, by_rounds, by_total, shared))
    return standings


def _mark(results: Sequence[Result]) -> tuple[int, int, int]:
    return sum(r.table_points for r in results), len(results), sum(r.total for r in results)
