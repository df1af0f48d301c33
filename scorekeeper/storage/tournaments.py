"""A tournament's row. Each of its tables is an ordinary table with one game."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.faults import NotFound, Unavailable
from scorekeeper.record import Record, encode
from scorekeeper.rules.errors import Refusal
from scorekeeper.tournament.document import read_tournament, write_tournament
from scorekeeper.tournament.model import Tournament

from . import games
from .database import FILE_NAME, Connection, Database
from .tables import Keys, new_id, new_key

_BY_KEY = "FROM tournaments WHERE key = :key OR watch_key = :key"
_GAMES = (
    "SELECT tables.uid, key, watch_key, record FROM tables JOIN games ON table_id = tables.id"
    " WHERE tournament = ?"
)

# A deal at one table changes the tournament, and the other tables' games need no new replay.
_record = lru_cache(maxsize=limits.ENTRANTS * limits.TOURNAMENT_ROUNDS // 2)(games.read)


class StoredTournament(NamedTuple):
    """As seen through one key. Under the watch key, it holds no other that can write."""

    id: int
    key: str
    watch_key: str
    # Rises with the organiser's changes alone.
    revision: int
    # Changes with those, and with every change at a table.
    stamp: str
    tournament: Tournament
    # Both by a table's uid.
    table_keys: dict[str, Keys]
    records: dict[str, Record]

    @property
    def can_write(self) -> bool:
        return self.key != self.watch_key


@lru_cache(maxsize=8)
def _without_games(text: str) -> Tournament:
    """Deals leave the document as it is. The benchmark of a full hall fails without this cache."""
    return read_tournament(json.loads(text), lambda table, uid: table._replace(uid=str(uid)))


def select(db: Connection, key: str) -> StoredTournament:
    # One snapshot, so that the games are those of this very document.
    with db.atomic():
        query = f"SELECT id, watch_key, revision, stamp, document {_BY_KEY}"
        if (row := db.execute(query, {"key": key}).fetchone()) is None:
            raise Refusal(NotFound.TOURNAMENT)
        own_id, watch_key, revision, stamp, text = row
        rows = db.execute(_GAMES, (watch_key,)).fetchall()
    keys = {uid: Keys("" if key == watch_key else own, watch) for uid, own, watch, _ in rows}
    records = {uid: _record(record) for uid, _, _, record in rows}
    try:
        bare = _without_games(text)
        rounds = (tuple(t._replace(score=records[t.uid].score) for t in r) for r in bare.rounds)
        tournament = replace(bare, rounds=tuple(rounds))
    except (ValueError, KeyError, Refusal) as error:
        raise Refusal(Unavailable.DAMAGED, key=FILE_NAME) from error
    return StoredTournament(own_id, key, watch_key, revision, stamp, tournament, keys, records)


def find(database: Database, key: str) -> StoredTournament:
    with database.reading() as db:
        return select(db, key)


def stamp_of(database: Database, key: str) -> str | None:
    with database.reading() as db:
        row = db.execute(f"SELECT stamp {_BY_KEY}", {"key": key}).fetchone()
    return row[0] if row else None


def watched_stamp(database: Database, key: str) -> str | None:
    """None unless it is a watch key."""
    with database.reading() as db:
        row = db.execute("SELECT stamp FROM tournaments WHERE watch_key = ?", (key,)).fetchone()
    return row[0] if row else None


def every_key(database: Database) -> list[Keys]:
    with database.reading() as db:
        rows = db.execute("SELECT key, watch_key FROM tournaments ORDER BY id")
        return [Keys(*row) for row in rows]


def insert(db: Connection) -> Keys:
    """An empty row, which `write` fills in the same transaction."""
    keys = Keys(new_key(), new_key())
    db.table("tournaments").insert({**keys._asdict(), "revision": 0, "stamp": "", "document": ""})
    return keys


def write(db: Connection, watch_key: str, tournament: Tournament) -> None:
    """Also closes the tables of every round but the last."""
    text = encode(write_tournament(tournament, lambda table: table.uid))
    is_closed = "uid NOT IN (SELECT value FROM json_each(:open))"
    values = {"key": watch_key, "open": encode([table.uid for table in tournament.last_round])}
    db.execute(
        f"UPDATE tables SET closed = {is_closed}, stamp = lower(hex(randomblob(8)))"
        f" WHERE tournament = :key AND closed != ({is_closed})",
        values,
    )
    db.execute(
        "UPDATE tournaments SET revision = revision + 1, stamp = ?, document = ?"
        " WHERE watch_key = ?",
        (new_id(), text, watch_key),
    )


def remove(db: Connection, stored: StoredTournament) -> None:
    db.table("tournaments").delete(stored.id)
