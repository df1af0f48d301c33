"""A tournament as a value. Entrants are known by their start numbers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple, TypeGuard

from scorekeeper import limits
from scorekeeper.record import Record
from scorekeeper.record.text import person
from scorekeeper.rules.deal import Adjustment, Deal
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules import TARGETS, HouseRules

from .faults import Missing

TABLE_SIZES = range(3, 5)
ROUNDS = range(1, limits.TOURNAMENT_ROUNDS + 1)
TURNS = range(1, 11)

# The start numbers at table 1, 2 and so on, in the order of play. A table may stand empty.
Seating = tuple[tuple[int, ...], ...]


class Entrant(NamedTuple):
    name: str
    present: bool = True
    paid: bool = False


class Penalty(NamedTuple):
    """Given before play, so it follows its player to another table."""

    number: int
    amount: int
    note: str | None


class Move(NamedTuple):
    """What is needed to take one saved change of seats back."""

    before: Seating
    # The numbers of the tables at which it made a game count again that had been set aside.
    brought_back: tuple[int, ...]


class RoundTable(NamedTuple):
    round: int
    number: int
    players: tuple[int, ...]
    # The totals that the organiser typed in.
    typed: tuple[int, ...] | None = None
    played: bool = True
    # Its players were moved after it had scored. It counts again if they return.
    set_aside: bool = False
    # The uid of the ordinary table that holds its game. Empty until it is stored.
    uid: str = ""
    # None while the game for these players is still to be made.
    record: Record | None = None

    @property
    def from_phone(self) -> tuple[int, ...] | None:
        score = self.record and self.record.score
        return score.totals if score and score.winner is not None else None

    @property
    def totals(self) -> tuple[int, ...] | None:
        """Its result, if it has one."""
        return (self.typed or self.from_phone) if self.played else None

    @property
    def winners(self) -> list[int]:
        """Those with the highest total, once there is a result."""
        totals = dict(zip(self.players, self.totals or (), strict=False))
        return [player for player, total in totals.items() if total == max(totals.values())]

    @property
    def is_out(self) -> bool:
        """Whether the organiser is still waiting for its result."""
        return self.played and not self.totals

    @property
    def deals(self) -> tuple[Deal, ...]:
        return self.record.game.deals if self.record else ()

    @property
    def begun(self) -> bool:
        """As far as the app knows: a table may be playing on paper."""
        return bool(self.typed or self.from_phone) or not all(map(_is_penalty, self.deals))

    @property
    def penalties(self) -> tuple[Penalty, ...]:
        return tuple(
            Penalty(number, amount, deal.note)
            for deal in self.deals
            if _is_penalty(deal)
            for number, amount in zip(self.players, deal.amounts, strict=True)
            if amount
        )


def _is_penalty(deal: Deal) -> TypeGuard[Adjustment]:
    return isinstance(deal, Adjustment) and not deal.carried


@dataclass(frozen=True)
class Tournament:
    name: str
    day: date
    table_size: int = 3
    planned_rounds: int = 4
    # How often everyone deals. Without it, games go to the target.
    turns: int | None = 3
    rules: HouseRules = field(default_factory=HouseRules)
    entrants: dict[int, Entrant] = field(default_factory=dict)
    # No start number is given out twice, even if its entrant was removed.
    next_number: int = 1
    tables: tuple[RoundTable, ...] = ()
    # By round, with the latest last.
    moves: dict[int, tuple[Move, ...]] = field(default_factory=dict)
    # Mixed seatings that were worked out ahead, for the rounds to come.
    plan: tuple[Seating, ...] = ()
    # Of players who have no game at the moment.
    penalties: tuple[Penalty, ...] = ()
    announced: bool = False

    @cached_property
    def names(self) -> dict[int, str]:
        """As they are shown: those who share a name have their start numbers behind it."""
        shared = Counter(person(each.name) for each in self.entrants.values())
        names = {
            number: _numbered(each.name, number) if shared[person(each.name)] > 1 else each.name
            for number, each in self.entrants.items()
        }
        if len(set(map(person, names.values()))) == len(names):
            return names
        # Someone signed up as "Anna (7)", and so looks like another Anna.
        return {number: _numbered(each.name, number) for number, each in self.entrants.items()}

    @cached_property
    def present(self) -> list[int]:
        return [number for number, each in self.entrants.items() if each.present]

    @cached_property
    def counted(self) -> list[RoundTable]:
        """The tables that are not set aside, by round and number."""
        return sorted(table for table in self.tables if not table.set_aside)

    @cached_property
    def drawn(self) -> int:
        """The number of the last round, or 0."""
        return max((table.round for table in self.tables), default=0)

    @property
    def last_round(self) -> list[RoundTable]:
        return self.round(self.drawn) if self.drawn else []

    @property
    def without_result(self) -> list[RoundTable]:
        """In any round, since an earlier result may have been emptied."""
        return [table for table in self.counted if table.is_out]

    @property
    def still_out(self) -> list[int]:
        """The numbers of the last round's tables that have no result."""
        return [table.number for table in self.last_round if table.is_out]

    @property
    def is_over(self) -> bool:
        return self.announced and not self.without_result

    def names_of(self, numbers: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.names[number] for number in numbers)

    def entrant(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise Refusal(Missing.ENTRANT, found=number)
        return self.entrants[number]

    def round(self, number: int) -> list[RoundTable]:
        if not 1 <= number <= self.drawn:
            raise Refusal(Missing.ROUND, found=number)
        return [table for table in self.counted if table.round == number]

    def table(self, round_number: int, number: int) -> RoundTable:
        for table in self.round(round_number):
            if table.number == number:
                return table
        raise Refusal(Missing.TABLE, found=number)

    def seating(self, round_number: int) -> Seating:
        players = {table.number: table.players for table in self.round(round_number)}
        return tuple(players.get(number, ()) for number in range(1, max(players) + 1))

    def table_numbers(self, round_number: int) -> dict[int, int]:
        """By start number."""
        return {each: table.number for table in self.round(round_number) for each in table.players}

    def was_seated(self, number: int) -> bool:
        return any(number in table.players for table in self.tables)

    def game_of(self, table: RoundTable) -> Game:
        """Before its first deal. The first player deals first."""
        rules = self.rules
        if self.turns:
            rules = replace(rules, target=TARGETS[-1], most_deals=self.turns * len(table.players))
        return Game(self.names_of(table.players), 0, rules)


def _numbered(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name[: limits.NAME_LENGTH - len(suffix)].rstrip() + suffix
