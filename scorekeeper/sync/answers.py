"""A person's answer to a conflict: what it would write, and writing it."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.faults import BadInput
from scorekeeper.merge import Merge
from scorekeeper.merge.questions import Chooser
from scorekeeper.record import Record
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import conflicts as rows
from scorekeeper.storage import games, listing
from scorekeeper.storage.database import Connection
from scorekeeper.storage.tables import Table

from . import conflicts, leftovers, matching, new_games, renames
from .conflicts import Conflict
from .matching import Peer


class Preview(NamedTuple):
    merge: Merge
    # The ids of the deals that go into the next game, and this game without them.
    leftovers: set[str]
    record: Record


def preview(db: Connection, table: Table, conflict: Conflict, choice: Chooser) -> Preview:
    merged = conflict.merged(choice)
    late = leftovers.among(db, table, conflict, merged)
    return Preview(merged, late, leftovers.without(merged.record, late) if late else merged.record)


def write(
    db: Connection, table: Table, conflict: Conflict, choice: Chooser
) -> tuple[int, int | None]:
    """Returns the number of the game to show, and a further conflict that this has opened."""
    merged, late, record = preview(db, table, conflict, choice)
    if not merged.sound:
        raise Refusal(BadInput.ANSWERS_CLASH)
    stored = conflicts.close(db, table, conflict, record)
    if taken := renames.taken(conflict.stored, stored):
        ranks = {row.uid: row.rank for row in listing.of_table(db, table)}
        own = ranks[stored.record.id or ""]
        renames.spread(db, table, taken, Peer(has=lambda uid: ranks[uid] <= own))
    if late:
        return leftovers.move(db, table, stored, merged.record, late)
    if stored.game != conflict.stored.game:
        games.mark_deleted(db, table, stored, deleted=False)
    return stored.number, None


def separate(db: Connection, table: Table, conflict: Conflict) -> int:
    """The other copy becomes a game of its own. Returns its number."""
    theirs = conflict.theirs
    if theirs.id == conflict.mine.id:
        theirs = replace(theirs, id=matching.split_id(theirs))
    rows.delete(db, table, conflict.id)
    return new_games.add(db, table, theirs).number
