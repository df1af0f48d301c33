"""A corrected deal from a page that may not have seen what others did to that deal."""

from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime

from scorekeeper.merge.lineage import after_change, content_of, deal_digest, with_own_step
from scorekeeper.record import Record
from scorekeeper.record.lineage import Lineage
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Game, replay
from scorekeeper.rules.reseating import inverse, reorder
from scorekeeper.storage import changes, games
from scorekeeper.storage.changes import Action
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from . import edits
from .copies import copy_of, lineage_of
from .reconcile import Incoming, Outcome, Source, reconcile


def apply(
    database: Database,
    table: Table,
    number: int,
    revision: int,
    deal: Deal,
    *,
    move_later_dealers: bool = False,
) -> Outcome:
    """From a writer who saw `revision`. They are at the phone, so no conflict is stored."""
    with database.writing() as db:
        stored = games.select(db, table, number)
        game = edits.corrected(stored, deal, move_later_dealers=move_later_dealers)
        mine = copy_of(db, stored)
        seen = _seen_at(db, stored, lineage_of(mine), deal, revision)
        incoming = _incoming(mine, game, deal, {seen}, datetime.now(UTC), step=new_id())
        return reconcile(db, table, stored, incoming, ask=False)


def apply_late(
    db: Connection, table: Table, stored: StoredGame, deal: Deal, entered: datetime
) -> Outcome:
    """From a phone that has seen only its own first version, as it took the deal to be unsent."""
    mine, game = copy_of(db, stored), stored.game
    if stored.score.line_of(deal.id):
        game = edits.corrected(stored, deal)
    else:
        game = replace(game, deals=(*game.deals, deal))
    past = lineage_of(mine).versions.get(deal.id or "", ())
    first = {version.digest for version in past if version.depth == 0}
    # Sent again, it must make the same step.
    incoming = _incoming(mine, game, deal, first, entered, step=content_of(deal))
    return reconcile(db, table, stored, incoming)


def _seen_at(
    db: Connection, stored: StoredGame, lineage: Lineage, deal: Deal, revision: int
) -> str:
    """The digest of the deal as it was at that revision."""
    seats, seen = lineage.seats, lineage.versions[deal.id or ""][-1].digest
    for change in reversed(changes.since(db, stored.id, revision)):
        seats = reorder(seats, inverse(change.order))
        for earlier in change.before.deals:
            if earlier.id == deal.id:
                seen = deal_digest(earlier, seats)
    return seen


def _incoming(
    mine: Record, game: Game, deal: Deal, seen: Collection[str], at: datetime, step: object
) -> Incoming:
    """The writer's copy, in which the deal's past ends with the last version that they saw."""
    lineage, part = lineage_of(mine), deal.id or ""
    past = lineage.versions.get(part, ())
    length = max((i for i, version in enumerate(past, 1) if version.digest in seen), default=0)
    lineage = replace(lineage, versions={**lineage.versions, part: past[:length]})
    lineage = with_own_step(lineage, game, (), lineage.seats, step)
    score = replay(game, mine.score)
    theirs = replace(mine, score=score, lineage=after_change(lineage, game, at=at))
    return Incoming(theirs, Source.OUTBOX, change=(Action.CORRECT, deal.id))
