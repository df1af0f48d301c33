"""A tournament as a value. Entrants are known by their start numbers."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.faults import NotFound
from scorekeeper.record.text import person
from scorekeeper.rules.deal import Adjustment, Deal
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, Score
from scorekeeper.rules.house_rules import TARGETS, HouseRules
from scorekeeper.sheet.ledger import is_carry_over

TABLE_SIZES = range(3, 5)
ROUNDS = range(1, limits.TOURNAMENT_ROUNDS + 1)
TURNS = range(1, 11)

# The start numbers at each table of a round, in the order of play.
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


class RoundTable(NamedTuple):
    players: tuple[int, ...]
    # The uid of the ordinary table that holds its game. Empty until it is stored.
    uid: str = ""
    # The totals that the organiser typed in.
    typed: tuple[int, ...] | None = None
    # None while the game for these players is still to be made.
    score: Score | None = None

    @property
    def from_phone(self) -> tuple[int, ...] | None:
        return self.score.totals if self.score and self.score.winner is not None else None

    @property
    def totals(self) -> tuple[int, ...] | None:
        """Its result, if it has one."""
        return self.typed or self.from_phone

    @property
    def deals(self) -> tuple[Deal, ...]:
        return self.score.game.deals if self.score else ()

    @property
    def begun(self) -> bool:
        return bool(self.totals) or not all(map(_is_penalty, self.deals))

    @property
    def penalties(self) -> list[Penalty]:
        return [
            Penalty(number, amount, deal.note)
            for deal in self.deals
            if isinstance(deal, Adjustment) and not is_carry_over(deal)
            for number, amount in zip(self.players, deal.amounts, strict=True)
            if amount
        ]


def _is_penalty(deal: Deal) -> bool:
    return isinstance(deal, Adjustment) and not is_carry_over(deal)


Round = tuple[RoundTable, ...]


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
    rounds: tuple[Round, ...] = ()
    # Mixed seatings that were worked out ahead, for the rounds to come.
    plan: tuple[Seating, ...] = ()
    # Of players who have no game at the moment.
    penalties: tuple[Penalty, ...] = ()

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

    @property
    def present(self) -> list[int]:
        return [number for number, each in self.entrants.items() if each.present]

    @property
    def last_round(self) -> Round:
        return self.rounds[-1] if self.rounds else ()

    @property
    def still_out(self) -> list[int]:
        """The numbers of the last round's tables that have no result."""
        return [number for number, table in enumerate(self.last_round, 1) if not table.totals]

    @property
    def is_over(self) -> bool:
        return len(self.rounds) >= self.planned_rounds and not self.still_out

    @property
    def unseated(self) -> list[int]:
        """Those who are present, and have no seat in the round that is being played."""
        seats = self.table_numbers(len(self.rounds)) if self.still_out else None
        return [] if seats is None else [each for each in self.present if each not in seats]

    def entrant(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise Refusal(NotFound.ENTRANT, found=number)
        return self.entrants[number]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise Refusal(NotFound.ROUND, found=number)
        return self.rounds[number - 1]

    def table(self, round_number: int, number: int) -> RoundTable:
        if not 1 <= number <= len(self.round(round_number)):
            raise Refusal(NotFound.ROUND_TABLE, found=number)
        return self.round(round_number)[number - 1]

    def table_numbers(self, round_number: int) -> dict[int, int]:
        """By start number."""
        tables = enumerate(self.round(round_number), 1)
        return {player: number for number, table in tables for player in table.players}

    def was_seated(self, number: int) -> bool:
        return any(number in table.players for tables in self.rounds for table in tables)

    def game_of(self, table: RoundTable) -> Game:
        """Before its first deal. The first player deals first."""
        rules = self.rules
        if self.turns:
            rules = replace(rules, target=TARGETS[-1], most_deals=self.turns * len(table.players))
        return Game(tuple(self.names[number] for number in table.players), 0, rules)


def _numbered(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name[: limits.NAME_LENGTH - len(suffix)].rstrip() + suffix
