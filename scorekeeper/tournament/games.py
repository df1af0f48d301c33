"""Every read and write of a tournament's games. Each is game 1 of an ordinary table."""

from dataclasses import replace
from functools import lru_cache

from scorekeeper import limits
from scorekeeper.history import new_games, saving
from scorekeeper.record import Record
from scorekeeper.record.facts import Kind
from scorekeeper.storage import facts, games, tables
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import Table


@lru_cache(maxsize=limits.ENTRANTS * limits.TOURNAMENT_ROUNDS // 2)
def _record(database: Database, key: str, _stamp: str) -> Record:
    """A deal at one table changes the tournament, and the other tables' games need no replay."""
    return games.find(tables.find(database, key), 1).record


def records(database: Database, watch_key: str) -> dict[str, Record]:
    """By the uid of their table."""
    with database.reading() as db:
        rows = db.execute("SELECT uid, key, stamp FROM tables WHERE tournament = ?", (watch_key,))
        return {uid: _record(database, key, stamp) for uid, key, stamp in rows.fetchall()}


def begin(table: Table, record: Record) -> None:
    """In place of any game before. It keeps that one's id, so a phone which has it open follows."""
    earlier = games.find(table, 1) if table.latest_game else None
    if earlier:
        games.remove(table, earlier.id)
    stored = new_games.write(table, replace(record, id=table.uid))
    if earlier:
        # The revision counts on, so that a deal meant for the game before is refused as stale.
        games.update(table, replace(stored, revision=earlier.revision + 1))


def rename(table: Table, names: tuple[str, ...]) -> None:
    """Each seat keeps its scores, whether its player has a new name or is someone else."""
    stored = games.find(table, 1)
    for person_id, name in zip(stored.people, names, strict=True):
        facts.set_now(table, Kind.PEOPLE, person_id, {"name": name})
    # As a change that the table cannot undo, so that programs see a new revision.
    saving.save(table, stored, stored.content, Change(Action.PLAYER))
