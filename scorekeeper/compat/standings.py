"""The standings as the first two releases made them, from whole records."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple, cast

from scorekeeper.record import Record
from scorekeeper.sheet.standings import Standings, standings_from
from scorekeeper.sheet.summary import GameSummary, summary_of


class GameLine(NamedTuple):
    number: int
    started: datetime | None
    players: tuple[str, ...]
    totals: tuple[int, ...]
    winner: int | None


def standings_of(games: Iterable[tuple[int, Record]]) -> Standings:
    summaries = [summary_of(number, record) for number, record in games]
    lines = [GameLine(*summary[:5]) for summary in summaries]
    lines.sort(key=lambda line: line.started or datetime.min.replace(tzinfo=UTC))
    return Standings(standings_from(summaries).players, cast("list[GameSummary]", lines))
