"""A table's stakes. Nothing else about settling up is stored."""

import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from scorekeeper.record import encode
from scorekeeper.record.decoding import Json
from scorekeeper.record.stakes import Stakes, write_stakes

from . import tables
from .database import Connection, Database
from .tables import Table


def select(db: Connection, table: Table) -> Stakes:
    row = db.execute("SELECT stakes FROM tables WHERE id = ?", (table.id,)).fetchone()
    if not (row and row[0]):
        return Stakes()
    # They were accepted once, so the checks on input do not apply.
    found = json.loads(row[0])
    changed = datetime.fromisoformat(found["changed"])
    return Stakes(Decimal(found["game"]), Decimal(found["bukas"]), found["unit"], changed)


def find(database: Database, table: Table) -> Stakes:
    with database.reading() as db:
        return select(db, table)


def change(database: Database, table: Table, stakes: Stakes) -> None:
    with database.writing() as db:
        now = datetime.now(UTC)
        if before := select(db, table).changed:
            # The last change may have come from a phone whose clock is ahead.
            now = max(now, before + timedelta(microseconds=1))
        take_if_later(db, table, stakes._replace(changed=now))


def for_other_copy(db: Connection, table: Table) -> Json:
    """A key for a message. A table that never had stakes sends none."""
    stakes = select(db, table)
    return {"stakes": write_stakes(stakes)} if stakes.changed else {}


def take_if_later(db: Connection, table: Table, stakes: Stakes) -> None:
    """Between two copies of a table, the stakes that were set or cleared last stand."""
    own = select(db, table).changed
    if stakes.changed and (own is None or stakes.changed > own):
        tables.touch(db, table)
        db.table("tables").update(table.id, {"stakes": encode(write_stakes(stakes))})
