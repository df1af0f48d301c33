"""A tabu search for seatings in which few pairs meet again.

Rounds that are drawn one by one get stuck, so all the coming rounds are searched together. A step
swaps two players within a round. Those two may not move in that round for the next few steps, which
lets the search climb out of a dead end.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random
from typing import NamedTuple

from scorekeeper.rules.seating import PLAYER_COUNTS

from .model import Seating

# One repeated meeting outweighs any unevenness in who gets the tables of the other size.
_MEETING = 100_000
# On its way, the search takes a meeting more lightly, or it would never reach a fairer plan.
_MEETING_ON_THE_WAY = 20
_SWAPS_PER_STEP = 400
# The search gives up after weighing this many swaps without finding a better plan.
_PATIENCE = 120_000
_TABU_STEPS = (2, 8)

Table = list[int]


class _Swap(NamedTuple):
    # What it adds to the plan's cost.
    cost: int
    cost_on_the_way: int
    round: int
    one: int
    here: Table
    other: int
    there: Table


def _burden(times: int) -> int:
    """Of one more seat at a table of the other size. It grows ever faster, to spare the unlucky."""
    return times * (times + 9)


def mixed(past: Seating, plan: list[Seating], size: int, lot: Random) -> list[Seating]:
    """The best plan found from this one, after the tables of the `past`."""
    # Meetings alone come first, since the search finds far less when it must be fair as well.
    for odd_sizes in (set(), set(PLAYER_COUNTS) - {size}):
        plan = _Search(past, plan, odd_sizes, lot).best_plan()
    return plan


class _Search:
    def __init__(
        self, past: Seating, plan: list[Seating], odd_sizes: set[int], lot: Random
    ) -> None:
        self._odd_sizes, self._lot = odd_sizes, lot
        self._plan = [[list(table) for table in seating] for seating in plan]
        self._players = [player for table in plan[0] for player in table]
        self._met = defaultdict[int, defaultdict[int, int]](lambda: defaultdict(int))
        # How often each player sits at a table that is not of the preferred size.
        self._odd = defaultdict[int, int](int)
        for table in (*past, *(table for seating in plan for table in seating)):
            self._count(table, 1)

    def best_plan(self) -> list[Seating]:
        best, cost, lowest, patience, step = self._seatings(), 0, 0, _PATIENCE, 0
        tabu_until = defaultdict[tuple[int, int], int](int)
        while patience > 0 and (swaps := list(self._swaps())):
            step, patience = step + 1, patience - len(swaps)
            allowed = [
                each
                for each in swaps
                if step > max(tabu_until[each.round, each.one], tabu_until[each.round, each.other])
                or cost + each.cost < lowest
            ]
            swap = min(allowed or swaps, key=lambda each: each.cost_on_the_way + self._lot.random())
            for table, leaving, coming in (
                (swap.here, swap.one, swap.other),
                (swap.there, swap.other, swap.one),
            ):
                self._count(table, -1)
                table[table.index(leaving)] = coming
                self._count(table, 1)
                tabu_until[swap.round, leaving] = step + self._lot.randint(*_TABU_STEPS)
            if (cost := cost + swap.cost) < lowest:
                best, lowest, patience = self._seatings(), cost, _PATIENCE
        return self._freshest_first(best)

    def _seatings(self) -> list[Seating]:
        return [tuple(map(tuple, tables)) for tables in self._plan]

    def _count(self, table: Sequence[int], times: int) -> None:
        for one, other in permutations(table, 2):
            self._met[one][other] += times
        for player in table if len(table) in self._odd_sizes else ():
            self._odd[player] += times

    def _badly_seated(self) -> list[tuple[int, int, Table]]:
        met, odd = self._met, self._odd
        fair = min(odd[player] for player in self._players) + 1
        return [
            (index, player, table)
            for index, tables in enumerate(self._plan)
            for table in tables
            for player in table
            if (len(table) in self._odd_sizes and odd[player] > fair)
            or max(map(met[player].__getitem__, table)) > 1
        ]

    def _swaps(self) -> Iterator[_Swap]:
        """Some badly seated players, each with everyone at another table of that round."""
        met, odd, found = self._met, self._odd, self._badly_seated()
        most = min(_SWAPS_PER_STEP // len(self._players), len(found))
        for index, one, here in self._lot.sample(found, most):
            meets = met[one].__getitem__
            for there in self._plan[index]:
                if there is here:
                    continue
                # The counts include this very round, and the lengths take that out again.
                own = sum(map(meets, there)) - sum(map(meets, here)) + len(here) + len(there) - 2
                to_odd = (len(there) in self._odd_sizes) - (len(here) in self._odd_sizes)
                for other in there:
                    knows = met[other].__getitem__
                    theirs = sum(map(knows, here)) - sum(map(knows, there)) - 2 * meets(other)
                    gets, loses = (one, other) if to_odd > 0 else (other, one)
                    unevenness = to_odd and _burden(odd[gets]) - _burden(odd[loses] - 1)
                    cost = _MEETING * (own + theirs) + unevenness
                    on_the_way = _MEETING_ON_THE_WAY * (own + theirs) + unevenness
                    yield _Swap(cost, on_the_way, index, one, here, other, there)

    def _freshest_first(self, plan: list[Seating]) -> list[Seating]:
        """Repeats that cannot be avoided come last, as the night may end or change before then."""
        for tables in self._plan:
            for table in tables:
                self._count(table, -1)
        ordered = []
        while plan:
            ordered.append(plan.pop(plan.index(min(plan, key=self._cost_of))))
            for seated in ordered[-1]:
                self._count(seated, 1)
        return ordered

    def _cost_of(self, seating: Seating) -> tuple[int, int]:
        pairs = (pair for table in seating for pair in permutations(table, 2))
        odd = (player for table in seating if len(table) in self._odd_sizes for player in table)
        return sum(self._met[a][b] for a, b in pairs), sum(self._odd[player] for player in odd)
