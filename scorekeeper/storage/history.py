"""Reading a game's history, and moving back and forth in it."""

from scorekeeper.faults import NotFound
from scorekeeper.record.text import read_players
from scorekeeper.rules.errors import Refusal

from . import changes, choices, games, people
from .changes import Action, Change
from .database import Database
from .games import StoredGame
from .tables import Table, new_id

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
        game, act = change.taken_back(stored.game), None
        if change.action is Action.RENAME:
            # Another game's rename may have given the name to someone else since.
            read_players(list(game.players))
            act = new_id()
            people.revert_elsewhere(db, table, stored.id, change, act)
        reverted = games.commit(
            db, table, stored, game, change.action, change.deal_id, reverting=change, act=act
        )
        choices.follow_revert(db, stored, reverted, change)
        return reverted
