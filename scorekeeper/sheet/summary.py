"""What the book needs to know of a game, so that a list of years need not replay every deal."""

from datetime import datetime
from typing import NamedTuple

from scorekeeper.record import Record
from scorekeeper.rules.game import Score
from scorekeeper.rules.melds import Meld, rarity


class PlayerSummary(NamedTuple):
    """Over the counted deals in which they held cards. A dealer's talon is left out."""

    deals: int
    taken: int
    failed: int
    counted: int
    best_count: int
    # The most bad points in one deal.
    worst_bukas: int
    # The furthest that they were ever behind the leader.
    deficit: int
    best_meld: Meld | None
    rarest_meld: Meld | None


class GameSummary(NamedTuple):
    number: int
    started: datetime | None
    players: tuple[str, ...]
    totals: tuple[int, ...]
    # None while the game is unfinished.
    winner: int | None
    # Deals and redeals, up to the end of the game.
    dealt: int
    by_seat: tuple[PlayerSummary, ...]


def summary_of(number: int, record: Record) -> GameSummary:
    score, players = record.score, record.game.players
    dealt = score.dealt[sum(line.counted for line in score.lines)]
    by_seat = tuple(_player_summary(score, seat) for seat in range(len(players)))
    return GameSummary(number, record.started, players, score.totals, score.winner, dealt, by_seat)


def _player_summary(score: Score, seat: int) -> PlayerSummary:
    lines = [line for line in score.lines if line.counted]
    outcomes = (line.outcome for line in lines)
    played = [each for each in outcomes if each.counts and seat != each.seating.sitting_out]
    taken = [each for each in played if each.taker == seat]
    verdicts = (verdict for each in played for verdict in each.judgement.verdicts)
    melds = [verdict.meld for verdict in verdicts if verdict.valid and verdict.meld.player == seat]
    return PlayerSummary(
        deals=len(played),
        taken=len(taken),
        failed=sum(each.failed for each in taken),
        counted=sum(each.counts[seat] for each in played),
        best_count=max((each.counts[seat] for each in played), default=0),
        worst_bukas=max((each.bad[seat] for each in taken), default=0),
        deficit=max((max(line.totals) - line.totals[seat] for line in lines), default=0),
        best_meld=max(melds, key=lambda meld: meld.points, default=None),
        rarest_meld=max(melds, key=rarity, default=None),
    )
