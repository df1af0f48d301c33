"""Deals that came too late for their game, and go into the next one."""

from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime

from scorekeeper.merge import Merge
from scorekeeper.merge.added import Written, dealt_on
from scorekeeper.merge.lineage import up_to_date
from scorekeeper.merge.questions import Pick
from scorekeeper.record import Record
from scorekeeper.rules.deal import Adjustment
from scorekeeper.rules.game import replay
from scorekeeper.storage import games
from scorekeeper.storage.database import Connection
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table

from . import matching, new_games, outbox
from .conflicts import Conflict
from .outbox import QueuedDeal
from .reconcile import Source


def among(db: Connection, table: Table, conflict: Conflict, merged: Merge) -> set[str]:
    """The ids of the chosen deals that would not count here, if there is a game for them."""
    later = matching.last_successor(db, table, conflict.stored)
    if not table.can_manage or (
        later and set(later.game.players) != set(merged.record.game.players)
    ):
        return set()
    # Any other copy has its deals on this game's sheet, so they were played in this game.
    from_outbox = conflict.source in (Source.OUTBOX, "")
    if from_outbox and games.is_deleted(db, conflict.stored):
        return {d.id or "" for d in merged.offered if merged.record.score.line_of(d.id)}
    added = {
        each.id
        for question in merged.questions
        if {Pick.NEITHER, Pick.BOTH} & set(question.picks)
        for each in question.picked(Pick.BOTH)
        # The table meant to end this game, and not the next.
        if not (isinstance(each.deal, Adjustment) and each.deal.ends)
    }
    # A deal that stands uncounted on a sheet was played in this game, which a correction ended.
    sheets = [conflict.mine] + [conflict.theirs] * (not from_outbox)
    return (added & _uncounted(merged.record)).difference(*map(_uncounted, sheets))


def _uncounted(record: Record) -> set[str]:
    return {line.outcome.deal.id or "" for line in record.score.lines if not line.counted}


def without(record: Record, ids: Collection[str]) -> Record:
    """With those deals removed, as its lineage then says."""
    game = replace(record.game, deals=tuple(d for d in record.game.deals if d.id not in ids))
    rest = replace(record, score=replay(game, record.score, check_sums=False))
    return replace(rest, lineage=record.lineage and up_to_date(record.lineage, rest))


def move(
    db: Connection, table: Table, stored: StoredGame, source: Record, ids: Collection[str]
) -> tuple[int, int | None]:
    """Begins the next game if nobody has. Returns its number, and any conflict that opens there."""
    target = matching.last_successor(db, table, stored)
    if target is None:
        number = new_games.add_next(db, table, new_games.rematch_of(db, table, stored), stored)
        target = games.select(db, table, number)
    order = [source.game.players.index(name) for name in target.game.players]
    deals = [
        Written.of(ln.outcome, order) for ln in source.score.lines if ln.outcome.deal.id in ids
    ]
    times, now = source.lineage.written if source.lineage else {}, datetime.now(UTC)
    moved = [
        QueuedDeal(each.deal, times.get(each.id, now))
        for each in dealt_on(deals, target.score.seating_before(0), target.game)
    ]
    # That phone has seen nothing of the new game, whose first deals may be these very ones.
    return target.number, outbox.apply(db, table, target, 1, None, moved)
