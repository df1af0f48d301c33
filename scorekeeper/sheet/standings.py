"""A table's standings over its games."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from scorekeeper.record import Record
from scorekeeper.record.text import person
from scorekeeper.rules.game import Score
from scorekeeper.rules.melds import Meld

_DAY_BEGINS = timedelta(hours=6)


@dataclass(slots=True)
class Standing:
    name: str
    # Only finished ones.
    games: int = 0
    won: int = 0
    # Only deals in which they held cards: the talon of a dealer who sat out is left out.
    deals: int = 0
    taken: int = 0
    failed: int = 0
    counted: int = 0
    best_deal: int = 0
    best_meld: Meld | None = None
    # The sum of their totals.
    points: int = 0
    # Shared by those with as many wins and points.
    place: int = 0

    @property
    def average(self) -> int:
        return round(self.counted / self.deals) if self.deals else 0


class GameLine(NamedTuple):
    number: int
    started: datetime | None
    players: tuple[str, ...]
    totals: tuple[int, ...]
    winner: int | None


class Standings(NamedTuple):
    # Most games won first, and of those the most points.
    players: list[Standing]
    # By date, the oldest first.
    games: list[GameLine]


def standings_of(games: Iterable[tuple[int, Record]]) -> Standings:
    """Takes numbered records one at a time, and keeps none of them."""
    people: dict[str, Standing] = {}
    lines = []
    for number, record in games:
        score = record.score
        for seat, name in enumerate(record.game.players):
            standing = people.setdefault(person(name), Standing(name))
            standing.name = name
            _add_game(standing, score, seat)
        lines.append(
            GameLine(number, record.started, record.game.players, score.totals, score.winner)
        )
    lines.sort(key=lambda line: line.started or datetime.min.replace(tzinfo=UTC))
    ranked = sorted(people.values(), key=lambda s: (-s.won, -s.points))
    places: dict[tuple[int, int], int] = {}
    for place, standing in enumerate(ranked, 1):
        standing.place = places.setdefault((standing.won, standing.points), place)
    return Standings(ranked, lines)


def evening_of(started: datetime | None) -> date | None:
    """For a local time. A game begun after midnight still belongs to the evening before."""
    return started and (started - _DAY_BEGINS).date()


def _add_game(standing: Standing, score: Score, seat: int) -> None:
    standing.games += score.winner is not None
    standing.won += score.winner == seat
    standing.points += score.totals[seat]
    for line in score.lines:
        outcome = line.outcome
        if not (line.counted and outcome.counts) or seat == outcome.seating.sitting_out:
            continue
        standing.deals += 1
        standing.taken += outcome.taker == seat
        standing.failed += outcome.taker == seat and outcome.failed
        standing.counted += outcome.counts[seat]
        standing.best_deal = max(standing.best_deal, outcome.counts[seat])
        for verdict in outcome.judgement.verdicts:
            meld, best = verdict.meld, standing.best_meld
            if verdict.valid and meld.player == seat and (not best or meld.points > best.points):
                standing.best_meld = meld
