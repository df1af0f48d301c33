"""Reading a game's history, and moving back and forth in it."""

from scorekeeper.faults import NotFound
from scorekeeper.rules.errors import Refusal

from . import changes, games, people
from .changes import Change
from .database import Database
from .games import StoredGame
from .tables import Table

PAGE_SIZE = 100


def page_before(database: Database, stored: StoredGame, revision: int) -> list[Change]:
    """Newest first."""
    with database.reading() as db:
        return changes.page_before(db, stored.id, min(revision, stored.revision + 1), PAGE_SIZE)


def unseen(database: Database, stored: StoredGame, revision: int, own: str | None) -> list[Change]:
    """What a writer has not seen, who saw `revision` and since then sent the deal `own`."""
    with database.reading() as db:
        if sent := own and changes.first_of_deal(db, stored.id, own):
            revision = max(revision, sent.revision)
        found = changes.since(db, stored.id, revision)
    return [change for change in found if change.revision <= stored.revision]


def revert(
    database: Database, table: Table, number: int, revision: int, *, redo: bool = False
) -> StoredGame:
    """Undo the last change, or redo the last undo, as of the revision that the user sees."""
    with games.changing(database, table, number, revision) as (db, stored):
        change = stored.to_redo if redo else stored.to_undo
        if change is None:
            raise Refusal(NotFound.CHANGE)
        for old, new in zip(change.after.players, change.before.players, strict=True):
            if change.other_games and old != new:
                others = people.playing_in(db, table, change.other_games, old)
                people.rename_in(db, table, others, old, new, number)
        return games.commit(
            db,
            table,
            stored,
            change.taken_back(stored.game),
            change.action,
            change.deal_id,
            reverting=change,
            other_games=change.other_games,
        )
