"""Deals that came too late for their game, moved to the table's running one."""

from datetime import UTC, datetime

from scorekeeper.faults import Stale
from scorekeeper.merge import Choice
from scorekeeper.merge.added import Written, dealt_on
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import rematch
from scorekeeper.storage import games
from scorekeeper.storage.database import Connection
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table

from . import conflicts, new_games, outbox
from .conflicts import Conflict
from .outbox import QueuedDeal


def successor(db: Connection, table: Table, stored: StoredGame) -> StoredGame | None:
    later = games.current_after(db, table, stored.number)
    return games.select(db, table, later) if later else None


def can_move(db: Connection, table: Table, conflict: Conflict) -> bool:
    stored = conflict.stored
    if not conflict.merged().offered:
        return False
    if later := successor(db, table, stored):
        return set(later.game.players) == set(stored.game.players)
    return stored.score.winner is not None or games.is_deleted(db, stored)


def move(db: Connection, table: Table, conflict: Conflict) -> tuple[int, int | None]:
    """Begins the next game if nobody has. Returns its number, and any conflict that waits there."""
    if not can_move(db, table, conflict):
        raise Refusal(Stale.REVISION)
    stored, merged = conflict.stored, conflict.merged(Choice.THEIRS)
    target = successor(db, table, stored)
    if target is None:
        target = games.select(
            db, table, new_games.add_next(db, table, rematch(stored.score), stored)
        )
    source, offered = merged.record, {deal.id for deal in merged.offered}
    if set(source.game.players) != set(target.game.players):
        raise Refusal(Stale.PLAYERS)
    order = [source.game.players.index(name) for name in target.game.players]
    deals = [
        Written.of(ln.outcome, order) for ln in source.score.lines if ln.outcome.deal.id in offered
    ]
    times, now = source.lineage.written if source.lineage else {}, datetime.now(UTC)
    moved = [
        QueuedDeal(each.deal, times.get(each.id, now))
        for each in dealt_on(deals, target.score.seating_before(0), target.game)
    ]
    conflicts.resolve(db, table, conflict, None)
    # That phone has seen nothing of the new game, whose first deals may be these very ones.
    return target.number, outbox.apply(db, table, target, 1, None, moved)
