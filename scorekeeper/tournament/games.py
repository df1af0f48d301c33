"""Every read and write of a tournament's games. Each is game 1 of an ordinary table."""

from dataclasses import replace
from functools import lru_cache

from scorekeeper import limits
from scorekeeper.record import Record
from scorekeeper.storage import games, tables
from scorekeeper.storage.changes import Action
from scorekeeper.storage.database import Connection
from scorekeeper.storage.tables import Table
from scorekeeper.sync import new_games

# A deal at one table changes the tournament, and the other tables' games need no new replay.
_record = lru_cache(maxsize=limits.ENTRANTS * limits.TOURNAMENT_ROUNDS // 2)(games.read)


def records(db: Connection, watch_key: str) -> dict[str, Record]:
    """By the uid of their table."""
    query = "SELECT tables.uid, record FROM tables JOIN games ON table_id = tables.id"
    rows = db.execute(f"{query} WHERE tournament = ?", (watch_key,))
    return {uid: _record(text) for uid, text in rows}


def begin(db: Connection, table: Table, record: Record) -> None:
    """In place of any game before. It keeps that one's id, so a phone which has it open follows."""
    earlier = games.select(db, table, 1).revision if table.latest_game else 0
    tables.remove_games(db, table)
    new_games.add_all(db, table, [new_games.prepare(replace(record, id=table.uid), table.now())])
    # The revision counts on, so that a deal meant for the game before is refused as stale.
    db.execute(
        "UPDATE games SET revision = :next, lineage_revision = :next WHERE table_id = :table",
        {"next": earlier + 1, "table": table.id},
    )


def rename(db: Connection, table: Table, names: tuple[str, ...]) -> None:
    """Each seat keeps its scores, whether its player has a new name or is someone else."""
    stored = games.select(db, table, 1)
    game = replace(stored.game, players=names)
    games.commit(db, table, stored, game, Action.RENAME, order=range(len(names)))
