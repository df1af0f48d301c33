"""What the book needs to know of a game, so that a list of years need not replay every deal."""

from datetime import datetime
from typing import NamedTuple

from scorekeeper.record import Record
from scorekeeper.rules.deal import Adjustment
from scorekeeper.rules.game import Ending, Score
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
    # The position of the first deal with each of these, from 1, or 0 if there is none.
    best_count_line: int
    worst_bukas_line: int
    rarest_meld_line: int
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
    # The target, if the game ended by reaching it.
    reached: int | None
    # Whether it has a line that is no deal: a result from paper, a penalty, an early end.
    adjusted: bool
    id: str | None
    continues: str | None
    by_seat: tuple[PlayerSummary, ...]


def summary_of(number: int, record: Record) -> GameSummary:
    score, players = record.score, record.game.players
    deals = [line.outcome.deal for line in score.lines if line.counted]
    dealt = score.dealt[len(deals)]
    by_seat = tuple(_player_summary(score, seat) for seat in range(len(players)))
    reached = record.game.rules.target if score.ending is Ending.TARGET else None
    adjusted = any(isinstance(deal, Adjustment) for deal in deals)
    return GameSummary(
        number,
        record.started,
        players,
        score.totals,
        score.winner,
        dealt,
        reached,
        adjusted,
        record.id,
        record.continues,
        by_seat,
    )


def _player_summary(score: Score, seat: int) -> PlayerSummary:
    lines = [line for line in score.lines if line.counted]
    outcomes = ((line.number, line.outcome) for line in lines)
    played = {at: each for at, each in outcomes if each.counts and seat != each.seating.sitting_out}
    counts = {at: each.counts[seat] for at, each in played.items()}
    taken = [each for each in played.values() if each.taker == seat]
    bukas = {
        at: each.bad[seat] for at, each in played.items() if each.taker == seat and each.failed
    }
    melds = [
        (at, verdict.meld)
        for at, each in played.items()
        for verdict in each.judgement.verdicts
        if verdict.valid and verdict.meld.player == seat
    ]
    rarest_line, rarest = max(melds, key=lambda found: rarity(found[1]), default=(0, None))
    return PlayerSummary(
        deals=len(played),
        taken=len(taken),
        failed=len(bukas),
        counted=sum(counts.values()),
        best_count=max(counts.values(), default=0),
        worst_bukas=max(bukas.values(), default=0),
        deficit=max((max(line.totals) - line.totals[seat] for line in lines), default=0),
        best_count_line=max(counts, key=counts.__getitem__, default=0),
        worst_bukas_line=max(bukas, key=bukas.__getitem__, default=0),
        rarest_meld_line=rarest_line,
        best_meld=max((meld for _, meld in melds), key=lambda meld: meld.points, default=None),
        rarest_meld=rarest,
    )
