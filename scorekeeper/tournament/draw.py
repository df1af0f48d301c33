"""Who sits where in the next round."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto
from itertools import chain, islice
from random import Random

from scorekeeper import limits
from scorekeeper.faults import BadTournament, RoundOpen
from scorekeeper.rules.errors import Refusal

from .mixing import mixed
from .model import TABLE_SIZES, RoundTable, Seating, Tournament
from .ranking import ranking


class Method(StrEnum):
    MIXED = auto()
    BY_RANK = auto()


def table_sizes(players: int, preferred: int) -> list[int]:
    """The larger tables first."""
    if players < min(TABLE_SIZES):
        raise Refusal(BadTournament.TOO_FEW, found=players, expected=min(TABLE_SIZES))
    if players == 5:
        return [3, 2]
    tables = players // 3 if preferred == 3 else -(-players // 4)
    fours = players - 3 * tables
    return [4] * fours + [3] * (tables - fours)


def check_may_draw(tournament: Tournament) -> None:
    if out := tournament.still_out:
        raise Refusal(RoundOpen.NO_RESULT, found=", ".join(map(str, out)))
    if len(tournament.rounds) >= limits.TOURNAMENT_ROUNDS:
        raise Refusal(BadTournament.TOO_MANY_ROUNDS, expected=limits.TOURNAMENT_ROUNDS)


def coming_rounds(tournament: Tournament, method: Method, lot: Random) -> list[Seating]:
    """The next round's seating, and for a mixed one also those of the announced rounds after it."""
    check_may_draw(tournament)
    present = tournament.present
    sizes = table_sizes(len(present), tournament.table_size)
    if method is Method.BY_RANK:
        best_first = [each.number for each in ranking(tournament) if each.number in present]
        return [_seated(best_first, sizes[::-1])]
    wanted = max(tournament.planned_rounds - len(tournament.rounds), 1)
    # A plan that still fits is a start that the search need not improve on.
    plan = [
        seating
        for seating in tournament.plan[:wanted]
        if list(map(len, seating)) == sizes and sorted(chain(*seating)) == present
    ]
    plan += [_seated(lot.sample(present, len(present)), sizes) for _ in range(wanted - len(plan))]
    past = tuple(table.players for tables in tournament.rounds for table in tables)
    return mixed(past, plan, tournament.table_size, lot)


def with_round(tournament: Tournament, coming: Sequence[Seating]) -> Tournament:
    check_may_draw(tournament)
    drawn = tuple(map(RoundTable, coming[0]))
    return replace(tournament, rounds=(*tournament.rounds, drawn), plan=tuple(coming[1:]))


def _seated(players: Sequence[int], sizes: Sequence[int]) -> Seating:
    waiting = iter(players)
    return tuple(tuple(islice(waiting, size)) for size in sizes)
