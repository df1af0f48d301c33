"""Who sits where in the next round."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto
from itertools import chain, islice
from math import ceil
from random import Random

from scorekeeper import limits
from scorekeeper.rules.errors import Refusal

from .faults import BadTournament, Over, RoundOpen
from .mixing import mixed
from .model import TABLE_SIZES, RoundTable, Seating, Tournament
from .ranking import ranking


class Method(StrEnum):
    MIXED = auto()
    BY_RANK = auto()


METHODS = {method.value: method for method in Method}


def table_sizes(players: int, preferred: int) -> list[int]:
    """The larger tables first."""
    if players < min(TABLE_SIZES):
        raise Refusal(BadTournament.TOO_FEW, found=players, expected=min(TABLE_SIZES))
    if players == 5:
        return [3, 2]
    tables = players // 3 if preferred == 3 else ceil(players / 4)
    fours = players - 3 * tables
    return [4] * fours + [3] * (tables - fours)


def check_may_draw(night: Tournament) -> None:
    if night.announced:
        raise Refusal(Over.ANNOUNCED)
    if out := night.still_out:
        raise Refusal(RoundOpen.NO_RESULT, found=", ".join(map(str, out)))
    if night.drawn >= limits.TOURNAMENT_ROUNDS:
        raise Refusal(BadTournament.TOO_MANY_ROUNDS, expected=limits.TOURNAMENT_ROUNDS)


def coming_rounds(night: Tournament, method: Method, lot: Random) -> list[Seating]:
    """The next round's seating, and for a mixed one also those of the announced rounds after it."""
    check_may_draw(night)
    present = night.present
    sizes = table_sizes(len(present), night.table_size)
    if method is Method.BY_RANK:
        best_first = [each.number for each in ranking(night) if each.number in present]
        return [_seated(best_first, sizes[::-1])]
    wanted = max(night.planned_rounds - night.drawn, 1)
    # A plan that still fits is a start that the search need not improve on.
    plan = [
        seating
        for seating in night.plan[:wanted]
        if list(map(len, seating)) == sizes and sorted(chain(*seating)) == present
    ]
    plan += [_seated(lot.sample(present, len(present)), sizes) for _ in range(wanted - len(plan))]
    past = tuple(table.players for table in night.counted if table.played)
    return mixed(past, plan, night.table_size, lot)


def with_round(night: Tournament, coming: Sequence[Seating]) -> Tournament:
    check_may_draw(night)
    drawn = (RoundTable(night.drawn + 1, *each) for each in enumerate(coming[0], 1))
    return replace(night, tables=(*night.tables, *drawn), plan=tuple(coming[1:]))


def _seated(players: Sequence[int], sizes: Sequence[int]) -> Seating:
    waiting = iter(players)
    return tuple(tuple(islice(waiting, size)) for size in sizes)
