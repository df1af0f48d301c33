"""A stored game as a copy that can be merged, and the writing of a merge."""

import json
from dataclasses import replace
from datetime import datetime

from scorekeeper.merge import noted, present, rewound, started_lineage
from scorekeeper.record import Record, encode
from scorekeeper.record.lineage import Lineage, read_lineage, write_lineage
from scorekeeper.rules.game import Game

from . import changes, games, tables
from .changes import Action, Role
from .database import Connection, Database
from .games import StoredGame
from .tables import Table


def kept_lineage(db: Connection, game_id: int) -> tuple[Lineage | None, int]:
    """As the last import or merge left it, with the revision of that time."""
    query = "SELECT lineage, coalesce(lineage_revision, 0) FROM games WHERE id = ?"
    text, revision = db.execute(query, (game_id,)).fetchone()
    return read_lineage(json.loads(text)) if text else None, revision


def keep_lineage(db: Connection, game_id: int, revision: int, lineage: Lineage) -> None:
    db.execute(
        "UPDATE games SET lineage = ?, lineage_revision = ? WHERE id = ?",
        (encode(write_lineage(lineage)), revision, game_id),
    )


def copy_of(db: Connection, stored: StoredGame) -> Record:
    """With its lineage. An ordinary save notes none: it is worked out from the history here."""
    lineage, revision = kept_lineage(db, stored.id)
    later = [c for c in changes.since(db, stored.id, revision) if c.revision <= stored.revision]
    if lineage is None:
        deals = stored.game.deals
        for change in reversed(later):
            end = change.position + len(change.after.deals)
            deals = deals[: change.position] + change.before.deals + deals[end:]
        first = replace(later[0].before if later else stored.game, deals=deals)
        # A game that began with deals may have had a past in the file that brought it.
        lineage = started_lineage(first, whole=not deals)
    for change in later:
        gone = {deal.id or "" for deal in change.before.deals}
        if (change.action, change.role) == (Action.IMPORT, Role.UNDO):
            lineage = rewound(lineage, change.after, gone)
        else:
            lineage = noted(lineage, change.after, gone, change.at)
    return replace(stored.record, lineage=present(lineage, stored.record))


def _as_action(old: Game, new: Game, live: bool) -> tuple[Action, str | None]:
    """One deal added or corrected by a copy that is in touch all the time reads as any other."""
    if not live:
        return Action.IMPORT, None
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
    *,
    always: bool = False,
    live: bool = False,
) -> StoredGame:
    """One change, which can be undone. An unchanged game gets none, unless `always`."""
    own, record = copy_of(db, stored).lineage, replace(merged, lineage=None)
    revision = stored.revision
    if always or merged.game != stored.game:
        stored = games.commit(
            db, table, stored, merged.game, *_as_action(stored.game, merged.game, live)
        )
    if (record := replace(record, score=stored.score)) != stored.record:
        stored = games.describe(db, table, stored, record)
    if merged.lineage and (merged.lineage != own or stored.revision != revision):
        keep_lineage(db, stored.id, stored.revision, merged.lineage)
        tables.touch(db, table)
    return stored


def describe(
    database: Database, table: Table, number: int, started: datetime, note: str | None
) -> None:
    """The history does not hold a game's date and note, so its lineage notes them at once."""
    with database.writing() as db:
        stored = games.select(db, table, number)
        before, record = copy_of(db, stored), replace(stored.record, started=started, note=note)
        if before.lineage and record != stored.record:
            games.describe(db, table, stored, record)
            keep_lineage(db, stored.id, stored.revision, present(before.lineage, record))
