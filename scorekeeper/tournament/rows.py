"""A tournament's row, which holds it as one JSON document, and its tables' keys and games."""

import json
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.faults import Unavailable
from scorekeeper.record import Record, encode
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import games, tables
from scorekeeper.storage.database import FILE_NAME, Database
from scorekeeper.storage.tables import Keys, new_id, new_key

from .document import read_tournament, write_tournament
from .faults import Missing
from .model import Tournament


class StoredTournament(NamedTuple):
    """As seen through one key. Under the watch key, it holds no other that can write."""

    key: str
    watch_key: str
    # Rises with the organiser's changes alone.
    revision: int
    # Changes with those, and with every change at a table.
    stamp: str
    tournament: Tournament
    # By a table's uid.
    table_keys: dict[str, Keys]

    @property
    def can_write(self) -> bool:
        return self.key != self.watch_key


class Heading(NamedTuple):
    keys: Keys
    name: str
    day: date
    announced: bool


@lru_cache(maxsize=8)
def _without_games(text: str) -> Tournament:
    """Deals leave the document as it is. The benchmark of a full hall fails without this cache."""
    return read_tournament(json.loads(text), lambda table, uid: table._replace(uid=str(uid)))


@lru_cache(maxsize=limits.ENTRANTS * limits.TOURNAMENT_ROUNDS // 2)
def _record(database: Database, key: str, _stamp: str) -> Record:
    """A deal at one table changes the tournament, and the other tables' games need no replay."""
    return games.find(tables.find(database, key), 1).record


def find(database: Database, key: str) -> StoredTournament:
    query = "SELECT watch_key, revision, stamp, document FROM tournaments"
    keys, records = {}, {}
    # One snapshot, so that the games are those of this very document.
    with database.reading() as db, db.atomic():
        if (row := db.execute(f"{query} WHERE ? IN (key, watch_key)", (key,)).fetchone()) is None:
            raise Refusal(Missing.TOURNAMENT)
        watch_key, revision, stamp, text = row
        query = "SELECT uid, key, watch_key, stamp FROM tables WHERE tournament = ?"
        for uid, own_key, own_watch_key, own_stamp in db.execute(query, (watch_key,)).fetchall():
            keys[uid] = Keys("" if key == watch_key else own_key, own_watch_key)
            records[uid] = _record(database, own_key, own_stamp)
    try:
        bare = _without_games(text)
        with_games = tuple(table._replace(record=records[table.uid]) for table in bare.tables)
    except (ValueError, KeyError, Refusal) as error:
        raise Refusal(Unavailable.DAMAGED, key=FILE_NAME) from error
    return StoredTournament(key, watch_key, revision, stamp, replace(bare, tables=with_games), keys)


def stamp_of(database: Database, key: str, *, watching: bool = False) -> str | None:
    """With `watching`, the organiser's key finds none."""
    query = "SELECT stamp FROM tournaments WHERE watch_key = ? OR key = ?"
    with database.reading() as db:
        row = db.execute(query, (key, None if watching else key)).fetchone()
    return row[0] if row else None


def headings(database: Database, keys: list[str] | None = None) -> list[Heading]:
    """Of the tournaments with these organisers' keys, or of all. The oldest comes first."""
    query = (
        "SELECT key, watch_key, json_extract(document, '$.name', '$.day', '$.announced')"
        " FROM tournaments WHERE :keys = 'null' OR key IN (SELECT value FROM json_each(:keys))"
        " ORDER BY id"
    )
    found = []
    with database.reading() as db:
        for key, watch_key, fields in db.execute(query, {"keys": json.dumps(keys)}):
            name, day, announced = json.loads(fields)
            found.append(Heading(Keys(key, watch_key), name, date.fromisoformat(day), announced))
    return found


def insert(database: Database) -> Keys:
    """An empty row, which `write` fills in the same transaction."""
    keys = Keys(new_key(), new_key())
    empty = {"revision": 0, "stamp": "", "document": ""}
    with database.writing() as db:
        db.table("tournaments").insert(keys._asdict() | empty)
    return keys


def write(database: Database, watch_key: str, night: Tournament) -> None:
    """Also closes every table but those of a last round whose result is not announced."""
    text = encode(write_tournament(night, lambda table: table.uid))
    # A change that could not be read again is refused here, before it is stored.
    _without_games(text)
    still_open = [] if night.announced else [table.uid for table in night.last_round]
    is_closed = "uid NOT IN (SELECT value FROM json_each(:open))"
    with database.writing() as db:
        db.execute(
            f"UPDATE tables SET closed = {is_closed}, stamp = lower(hex(randomblob(8)))"
            f" WHERE tournament = :key AND closed != ({is_closed})",
            {"key": watch_key, "open": encode(still_open)},
        )
        query = "UPDATE tournaments SET revision = revision + 1, stamp = ?, document = ?"
        db.execute(f"{query} WHERE watch_key = ?", (new_id(), text, watch_key))


def replace_key(database: Database, stored: StoredTournament, old: str) -> str:
    """`old` is the organiser's key, the players' or a table's. Returns the organiser's."""
    new = new_key()
    with database.writing() as db:
        # Refused if the organiser's own key was replaced meanwhile.
        stored = find(database, stored.key)
        db.execute("PRAGMA defer_foreign_keys = ON")
        for keys in stored.table_keys.values():
            # A table's watch link leads on to the players' page, so the two end together.
            if old == stored.watch_key:
                query = "UPDATE tables SET watch_key = ?, tournament = ?, stamp = ? WHERE key = ?"
                db.execute(query, (new_key(), new, new_id(), keys.key))
            elif old == keys.key:
                db.execute(
                    "UPDATE tables SET key = ?, stamp = ? WHERE key = ?", (new, new_id(), old)
                )
        if old in (stored.key, stored.watch_key):
            column = "key" if old == stored.key else "watch_key"
            db.execute(f"UPDATE tournaments SET {column} = ? WHERE key = ?", (new, stored.key))
    return new if old == stored.key else stored.key


def delete(database: Database, key: str) -> None:
    with database.writing() as db:
        for keys in find(database, key).table_keys.values():
            tables.remove(tables.find(database, keys.key))
        db.execute("DELETE FROM tournaments WHERE key = ?", (key,))
