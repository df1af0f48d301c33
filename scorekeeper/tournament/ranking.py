"""Table points, and the ranking that follows from them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .model import Tournament

MOST_TABLE_POINTS = 12


class Standing(NamedTuple):
    number: int
    place: int
    table_points: int
    total: int
    # The table points of each round. None where the entrant has no result.
    by_round: tuple[int | None, ...]
    # Another has the same table points and a different total, so the totals decide.
    by_total: bool
    # Another has the same place.
    shared: bool

    @property
    def has_result(self) -> bool:
        return any(points is not None for points in self.by_round)


def table_points(totals: Sequence[int]) -> list[int]:
    """The share of the opponents that each player beat, where an equal total counts half."""
    halves = (sum((own > other) + (own >= other) for other in totals) - 1 for own in totals)
    return [MOST_TABLE_POINTS * each // (2 * (len(totals) - 1)) for each in halves]


def ranking(tournament: Tournament) -> list[Standing]:
    """Every entrant, the best first. Equals go by start number."""
    rounds = len(tournament.rounds)
    points: dict[int, list[int | None]] = {each: [None] * rounds for each in tournament.entrants}
    sums = Counter[int]()
    for index, tables in enumerate(tournament.rounds):
        for table in tables:
            if totals := table.totals:
                for each, won, total in zip(
                    table.players, table_points(totals), totals, strict=True
                ):
                    points[each][index] = won
                    sums[each] += total
    marks = {each: (sum(filter(None, won)), sums[each]) for each, won in points.items()}
    equals, level = Counter(marks.values()), Counter(won for won, _ in set(marks.values()))
    order = sorted(marks, key=lambda each: (-marks[each][0], -marks[each][1], each))
    places: dict[tuple[int, int], int] = {}
    return [
        Standing(
            each,
            places.setdefault(marks[each], position),
            *marks[each],
            by_round=tuple(points[each]),
            by_total=level[marks[each][0]] > 1,
            shared=equals[marks[each]] > 1,
        )
        for position, each in enumerate(order, 1)
    ]
