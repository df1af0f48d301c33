"""A stored game as a copy with its lineage, and the writing of a merged copy."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from scorekeeper.merge.lineage import (
    after_change,
    after_undone_merge,
    new_lineage,
    up_to_date,
    with_own_step,
)
from scorekeeper.record import Record
from scorekeeper.record.lineage import Lineage
from scorekeeper.rules.game import Game
from scorekeeper.rules.reseating import reorder
from scorekeeper.storage import changes, games, lineages, listing, tables
from scorekeeper.storage.changes import About, Action, Role
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table


def copy_of(db: Connection, stored: StoredGame) -> Record:
    """An ordinary save does not update the lineage, so the later changes are applied to it here."""
    lineage, revision = lineages.load(db, stored.id)
    later = [c for c in changes.since(db, stored.id, revision) if c.revision <= stored.revision]
    if lineage is None:
        deals = stored.game.deals
        for change in reversed(later):
            end = change.position + len(change.after.deals)
            deals = deals[: change.position] + change.before.deals + deals[end:]
        first = replace(later[0].before if later else stored.game, deals=deals)
        # A game that began with deals may have had a past in the file that brought it.
        lineage = new_lineage(first, complete=not deals)
    for change in later:
        gone = {deal.id or "" for deal in change.before.deals}
        seats = reorder(lineage.seats, change.order)
        if (change.action, change.role) == (Action.IMPORT, Role.UNDO):
            lineage = after_undone_merge(lineage, change.after, gone, seats)
        else:
            # Changes of version 2 note no order of seats, and were exported without such a step.
            if change.seat_order:
                step = [stored.id, change.revision, change.at.isoformat()]
                lineage = with_own_step(lineage, change.after, gone, seats, step)
            lineage = after_change(lineage, change.after, gone, change.at, seats)
    return replace(stored.record, lineage=up_to_date(lineage, stored.record))


def lineage_of(copy: Record) -> Lineage:
    """For a record that came from `copy_of`."""
    assert copy.lineage is not None
    return copy.lineage


def export_game(database: Database, table: Table, number: int) -> Record:
    with database.reading() as db, db.atomic():
        return copy_of(db, games.select(db, table, number, even_deleted=True))


def export_table(database: Database, table: Table) -> Iterator[tuple[int, Record]]:
    """Each game with its number, read one at a time."""
    with database.reading() as db:
        numbers = [row.number for row in listing.of_table(db, table) if not row.deleted]
    return ((number, export_game(database, table, number)) for number in numbers)


def _synced_change(old: Game, new: Game) -> tuple[Action, str | None]:
    """One deal that the other end added or corrected reads in the history like any other."""
    if new.deals and replace(new, deals=new.deals[:-1]) == old:
        return Action.ADD, new.deals[-1].id
    same_ids = [deal.id for deal in new.deals] == [deal.id for deal in old.deals]
    if same_ids and replace(new, deals=old.deals) == old:
        changed = [deal.id for deal, was in zip(new.deals, old.deals, strict=True) if deal != was]
        if len(changed) == 1:
            return Action.CORRECT, changed[0]
    return Action.SYNC, None


def write_merge(
    db: Connection,
    table: Table,
    stored: StoredGame,
    merged: Record,
    change: tuple[Action, str | None] | None = None,
    *,
    synced: bool = False,
    always: bool = False,
) -> StoredGame:
    """One change, which can be undone. An unchanged game gets none, unless `always`."""
    own, revision = lineage_of(copy_of(db, stored)), stored.revision
    about = About(merged.started, merged.note)
    if always or merged.game != stored.game or about != (stored.record.started, stored.record.note):
        named = _synced_change(stored.game, merged.game) if synced else (Action.IMPORT, None)
        order = (
            [own.seats.index(first) for first in merged.lineage.seats] if merged.lineage else None
        )
        stored = games.commit(
            db,
            table,
            stored,
            merged.game,
            *(change or named),
            merging=True,
            order=order,
            about=about,
        )
    if merged.lineage and (merged.lineage != own or stored.revision != revision):
        lineages.save(db, stored.id, stored.revision, merged.lineage)
        tables.touch(db, table)
    return stored


def save_lineage(db: Connection, stored: StoredGame) -> None:
    """Around a change of the date or the note, whose versions `copy_of` cannot work out later."""
    lineages.save(db, stored.id, stored.revision, lineage_of(copy_of(db, stored)))


def describe(
    database: Database, table: Table, number: int, started: datetime, note: str | None
) -> None:
    with database.writing() as db:
        stored, about = games.select(db, table, number), About(started, note)
        if about != (stored.record.started, stored.record.note):
            save_lineage(db, stored)
            save_lineage(
                db, games.commit(db, table, stored, stored.game, Action.ABOUT, about=about)
            )
