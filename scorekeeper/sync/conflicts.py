"""Open conflicts. The other copy waits, complete, until a person says what is right."""

from dataclasses import dataclass, replace

from scorekeeper.faults import NotFound
from scorekeeper.merge import Merge, merge
from scorekeeper.merge.lineage import union, up_to_date
from scorekeeper.merge.questions import Chooser
from scorekeeper.record import Record
from scorekeeper.record.lineage import Lineage
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import changes, games, lineages
from scorekeeper.storage import conflicts as rows
from scorekeeper.storage.changes import Action, Change, Role
from scorekeeper.storage.conflicts import Waiting
from scorekeeper.storage.database import Connection
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table

from . import matching, names
from .copies import copy_of, lineage_of, write_merge


@dataclass(frozen=True, slots=True)
class Conflict:
    id: int
    stored: StoredGame
    # Both with their lineages.
    mine: Record
    theirs: Record
    # Where their copy came from: a `reconcile.Source`, or nothing if version 2 stored it.
    source: str = ""
    # The ids of the deals that were written here while the conflict was open.
    later: frozenset[str] = frozenset()

    def merged(self, choice: Chooser | None = None) -> Merge:
        return merge(self.mine, self.theirs, choice, self.later)

    @property
    def may_be_two_games(self) -> bool:
        return matching.may_be_two(self.mine, self.theirs)


def put(
    db: Connection,
    table: Table,
    stored: StoredGame,
    theirs: Record,
    source: str = "",
    deals: int | None = None,
) -> int:
    """A later state of a copy that is waiting already takes its place."""
    waiting = Waiting(theirs, source, stored.revision, deals)
    for conflict_id, earlier in rows.open_of_game(db, stored.id).items():
        if _follows(theirs, earlier.theirs):
            # Its further deals may be rivals of those that were written here meanwhile.
            grown = len(theirs.game.deals) > len(earlier.theirs.game.deals)
            rows.update(
                db, table, conflict_id, waiting if grown else waiting._replace(since=earlier.since)
            )
            return conflict_id
    return rows.insert(db, table, stored.id, waiting)


def _follows(theirs: Record, earlier: Record) -> bool:
    again = merge(theirs, earlier)
    return not again.disputed and again.record.game == theirs.game


def would_answer_again(db: Connection, stored: StoredGame, theirs: Record, merged: Merge) -> bool:
    """Whether the copy could bring back an answer that was undone here, without a question."""
    if not rows.has_undone_answer(db, stored.id):
        return False
    waiting = rows.open_of_game(db, stored.id).items()
    undone = (each.theirs for key, each in waiting if rows.lineage_before(db, key))
    return not merged.disputed or any(_follows(theirs, each) for each in undone)


def of_game(db: Connection, table: Table, stored: StoredGame) -> list[Conflict]:
    if not (waiting := rows.open_of_game(db, stored.id)):
        return []
    mine = copy_of(db, stored)
    found = []
    for each, (theirs, source, since, _) in waiting.items():
        renamed, later = names.caught_up(db, table, mine, theirs), _added(db, stored, mine, since)
        found.append(Conflict(each, stored, mine, renamed, source, later))
    return found


def _added(db: Connection, stored: StoredGame, mine: Record, since: int | None) -> frozenset[str]:
    """A deal that was typed before it arrived is not among them, as it may be a disputed one."""
    later = changes.since(db, stored.id, since or stored.revision)
    arrived = {c.deal_id or "": c.at for c in later if (c.action, c.role) == (Action.ADD, Role.DO)}
    typed = lineage_of(mine).written
    return frozenset(each for each, at in arrived.items() if typed.get(each, at) >= at)


def select(db: Connection, table: Table, conflict_id: int) -> Conflict:
    if (number := rows.open_of_table(db, table).get(conflict_id)) is None:
        raise Refusal(NotFound.CHOICE)
    stored = games.select(db, table, number, even_deleted=True)
    return next(each for each in of_game(db, table, stored) if each.id == conflict_id)


def close(db: Connection, table: Table, conflict: Conflict, merged: Record) -> StoredGame:
    """Writes the game that a person has chosen, as one change that can be undone."""
    if merged.lineage and (undone := rows.lineage_before(db, conflict.id)):
        # Another copy may have the answer that was undone, and this one must count as later.
        seen = union(merged.lineage, undone)
        merged = replace(merged, lineage=up_to_date(seen, merged, seen.seats))
    stored = write_merge(db, table, conflict.stored, merged, always=True)
    rows.set_open(db, conflict.id, False, stored.revision, conflict.mine.lineage)
    return stored


def close_if_agreed(
    db: Connection, table: Table, conflict: Conflict, before: Lineage | None = None
) -> bool:
    """The game may have been corrected since, to say just what the other copy says.

    If its last change did that, give the lineage `before` it. Undo then asks the question again.
    """
    merged = conflict.merged()
    if merged.disputed or merged.record.game != conflict.stored.game:
        return False
    write_merge(db, table, conflict.stored, merged.record)
    if before:
        rows.set_open(db, conflict.id, False, conflict.stored.revision, before)
    else:
        rows.delete(db, table, conflict.id)
    return True


def follow_revert(db: Connection, before: StoredGame, stored: StoredGame, reverted: Change) -> None:
    """Undoing an answer reopens its conflict, as if the other copy were unseen. Redo closes it."""
    for conflict_id, was_open in rows.set_by_change(db, stored.id, reverted.revision).items():
        left = copy_of(db, before).lineage
        if lineage := rows.lineage_before(db, conflict_id):
            lineages.save(db, stored.id, stored.revision, up_to_date(lineage, stored.record))
        rows.set_open(db, conflict_id, not was_open, stored.revision, left)
