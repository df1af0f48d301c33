"""A table: a group of players, reached by one of its two keys."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper import limits
from scorekeeper.faults import NotFound, ReadOnly
from scorekeeper.rules.errors import Declined, Outage, Refusal

from .database import Database

KeyKind = Literal["key", "watch_key"]

_KEY_BYTES = 18
_BY_KEY = "FROM tables WHERE (key = :key OR watch_key = :key)"
_FACT = (
    "(SELECT json_extract(value, '$.{0}') FROM facts WHERE table_id = tables.id AND kind = '{0}')"
)
_CURRENT = "SELECT number FROM games WHERE table_id = tables.id AND NOT deleted ORDER BY rank DESC"
_SELECT = (
    f"SELECT id, uid, key = :key, {_FACT.format('name')}, {_FACT.format('timezone')},"
    f" stamp, ({_CURRENT} LIMIT 1), tournament, closed {_BY_KEY}"
    " AND (deleted NOT NULL) = :deleted"
)


class Table(NamedTuple):
    """As seen through one key. The other key is left out, so that no page can let it slip."""

    database: Database
    id: int
    # Names the table on a phone. It opens nothing, and outlives a replaced key.
    uid: str
    key: str
    can_write: bool
    name: str
    zone: ZoneInfo | None
    # Changes with every change to the table or any of its games.
    stamp: str
    # The number of the current game, which need not be the highest.
    latest_game: int | None
    # The watch key of the tournament that it is a table of. Its own key then only scores.
    tournament: str | None = None
    # Whether that tournament has gone on to another round.
    closed: bool = False

    @property
    def can_score(self) -> bool:
        return self.can_write and not self.closed

    @property
    def can_manage(self) -> bool:
        """Names, house rules, further games, files and links."""
        return self.can_write and not self.tournament

    def check_writer(self, *, managing: bool = True) -> None:
        if not self.can_write:
            raise Refusal(ReadOnly.WATCH_KEY)
        if self.closed:
            raise Refusal(ReadOnly.ROUND_CLOSED)
        if managing and self.tournament:
            raise Refusal(ReadOnly.ONLY_SCORING)

    def now(self) -> datetime:
        return datetime.now(self.zone or UTC).replace(microsecond=0)

    def sql(self, statement: str, **values: object) -> list[Any]:
        """Runs a statement in which `:table` is this table's id, and returns its rows."""
        return self.database.sql(statement, table=self.id, **values)

    def value(self, query: str, **values: object) -> Any:
        return self.database.value(query, table=self.id, **values)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Whatever is read inside belongs together."""
        with self.database.reading() as db, db.atomic():
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction. If it changes anything, the table gets a new stamp for its pages."""
        with self.database.writing() as db:
            query = "SELECT 1 FROM tables WHERE id = :table AND key = :key AND closed <= :closed"
            # The key may have been replaced, or its rights ended, since the request began.
            if not self.value(query, key=self.key, closed=self.closed):
                raise Refusal(ReadOnly.ROUND_CLOSED if self.tournament else NotFound.TABLE)
            changes = db.conn.total_changes
            yield
            if db.conn.total_changes != changes:
                self.sql("UPDATE tables SET stamp = :stamp WHERE id = :table", stamp=new_id())

    def reloaded(self) -> "Table":
        return find(self.database, self.key)


class Keys(NamedTuple):
    key: str
    watch_key: str


class Deleted(NamedTuple):
    # Through its write key.
    table: Table
    watch_key: str
    until: datetime


def new_id() -> str:
    return secrets.token_hex(8)


def new_key() -> str:
    # Messengers cut a link short at a final dash, and a shell takes a leading one for an option.
    return secrets.token_urlsafe(_KEY_BYTES).replace("-", "0").replace("_", "1")


def insert(database: Database, *, uid: str | None = None, tournament: str | None = None) -> Table:
    key, uid = new_key(), uid or new_id()
    with database.writing():
        database.insert(
            "tables", uid=uid, key=key, watch_key=new_key(), stamp=new_id(), tournament=tournament
        )
        return find(database, key)


def find(database: Database, key: str, *, deleted: bool = False) -> Table:
    if not (rows := database.sql(_SELECT, key=key, deleted=deleted)):
        raise Refusal(NotFound.TABLE)
    table_id, uid, can_write, name, zone, *rest = rows[0]
    zone = zone and ZoneInfo(zone)
    return Table(database, table_id, uid, key, bool(can_write), name or "", zone, *rest)


def by_uid(database: Database, uid: str) -> Table | None:
    key = database.value("SELECT key FROM tables WHERE uid = :uid AND deleted IS NULL", uid=uid)
    return find(database, key) if key else None


def was_used(database: Database, uid: str) -> bool:
    query = "SELECT :uid IN (SELECT uid FROM tables UNION ALL SELECT uid FROM former_tables)"
    return bool(database.value(query, uid=uid))


def stamp_of(database: Database, key: str) -> str | None:
    stamp: str | None = database.value(f"SELECT stamp {_BY_KEY} AND deleted IS NULL", key=key)
    return stamp


def keys_of(table: Table) -> Keys:
    if rows := table.sql("SELECT key, watch_key FROM tables WHERE key = :key", key=table.key):
        return Keys(*rows[0])
    raise Refusal(NotFound.TABLE)


def every_key(database: Database) -> list[Keys]:
    """Tables of tournaments are left out, as their organisers have those keys."""
    query = "SELECT key, watch_key FROM tables WHERE tournament IS NULL AND deleted IS NULL"
    return [Keys(*row) for row in database.sql(f"{query} ORDER BY id")]


def update(table: Table, **columns: object) -> None:
    """Writes only what differs, since each write redraws the table's pages."""
    with table.writing():
        for name, value in columns.items():
            query = f"UPDATE tables SET {name} = :value WHERE id = :table AND {name} IS NOT :value"
            table.sql(query, value=value)


def replace_key(table: Table, kind: KeyKind) -> Table:
    """Returns the table as seen through its write key, be that the new one or the old."""
    new = new_key()
    with table.writing():
        update(table, **{kind: new})
        # The links of the tables that were joined to this one give the same right, so they end too.
        table.sql(f"UPDATE former_tables SET {kind} = NULL WHERE table_id = :table")
    return find(table.database, new if kind == "key" else table.key)


def delete(table: Table) -> None:
    update(table, deleted=datetime.now(UTC).isoformat())


def restore(table: Table) -> None:
    update(table, deleted=None)


def deleted(database: Database) -> list[Deleted]:
    """Those that can still be brought back. Any whose time is up are removed on the way."""
    query = "SELECT key, watch_key, deleted FROM tables WHERE deleted NOT NULL"
    found = []
    for key, watch_key, at in database.sql(f"{query} ORDER BY deleted DESC"):
        until = datetime.fromisoformat(at) + timedelta(days=limits.DELETED_TABLE_DAYS)
        # Another request may be at it too, or the disk may be full.
        with suppress(Declined, Outage):
            table = find(database, key, deleted=True)
            if until < datetime.now(UTC):
                remove(table)
            else:
                found.append(Deleted(table, watch_key, until))
    return found


def remove(table: Table) -> None:
    """For good. Whatever belongs to the table or to a game goes with its row."""
    with table.writing():
        table.sql("DELETE FROM games WHERE table_id = :table")
        table.sql("DELETE FROM game_log WHERE table_id = :table")
        table.sql("DELETE FROM tables WHERE id = :table")
