"""Reading a game's history, and moving back and forth in it."""

from scorekeeper.faults import NotFound
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.reseating import inverse
from scorekeeper.storage import changes, games, people
from scorekeeper.storage.changes import Action, Change, Role
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from . import conflicts
from .copies import save_lineage

PAGE_SIZE = 100


def page_before(database: Database, stored: StoredGame, revision: int) -> list[Change]:
    """Newest first."""
    with database.reading() as db:
        return changes.page_before(db, stored.id, min(revision, stored.revision + 1), PAGE_SIZE)


def revert(
    database: Database, table: Table, number: int, revision: int, *, redo: bool = False
) -> StoredGame:
    """Undo the last change, or redo the last undo, as of the revision that the user sees."""
    with database.writing() as db:
        stored = games.select(db, table, number)
        if _just_reverted(db, stored, revision, Role.REDO if redo else Role.UNDO):
            return stored
        stored.check_revision(revision)
        change = stored.to_redo if redo else stored.to_undo
        if change is None:
            raise Refusal(NotFound.CHANGE)
        game, act = change.taken_back(stored.game), None
        if change.action is Action.RENAME:
            table.check_writer()
            act = new_id()
            people.revert_elsewhere(db, table, stored.id, change, act)
        reverted = games.commit(
            db,
            table,
            stored,
            game,
            change.action,
            change.deal_id,
            reverting=change,
            act=act,
            order=inverse(change.order),
            about=change.about,
        )
        if change.about:
            save_lineage(db, reverted)
        conflicts.follow_revert(db, stored, reverted, change)
        return reverted


def _just_reverted(db: Connection, stored: StoredGame, revision: int, role: Role) -> bool:
    """The same request came twice, from a second tap or a second phone. The first has done it."""
    later = changes.since(db, stored.id, revision) if revision == stored.revision - 1 else []
    return [change.role for change in later] == [role]
