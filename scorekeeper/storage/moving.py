"""Deals that came too late for their game, moved to the table's running one."""

from datetime import UTC, datetime

from scorekeeper.faults import Stale
from scorekeeper.merge import Choice
from scorekeeper.merge.added import Written, dealt_on
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import rematch

from . import arrivals, choices, games
from .arrivals import Arrival
from .choices import Waiting
from .database import Connection
from .games import StoredGame
from .tables import Table


def successor(db: Connection, table: Table, stored: StoredGame) -> StoredGame | None:
    later = games.current_after(db, table, stored.number)
    return games.select(db, table, later) if later else None


def can_move(db: Connection, table: Table, waiting: Waiting) -> bool:
    stored = waiting.stored
    if not waiting.merged().offered:
        return False
    if later := successor(db, table, stored):
        return set(later.game.players) == set(stored.game.players)
    return stored.score.winner is not None or games.is_deleted(db, stored)


def move(db: Connection, table: Table, waiting: Waiting) -> tuple[int, int | None]:
    """Begins the next game if nobody has. Returns its number, and any choice that waits there."""
    if not can_move(db, table, waiting):
        raise Refusal(Stale.REVISION)
    stored, merged = waiting.stored, waiting.merged(Choice.THEIRS)
    target = successor(db, table, stored)
    if target is None:
        target = games.select(
            db, table, games.insert_next(db, table, rematch(stored.score), stored)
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
        Arrival(each.deal, times.get(each.id, now))
        for each in dealt_on(deals, target.score.seating_before(0), target.game)
    ]
    choices.settle(db, table, waiting, None)
    # That phone has seen nothing of the new game, whose first deals may be these very ones.
    return target.number, arrivals.arrive(db, table, target, 1, None, moved)
