"""A table: a group of players, reached by one of its two keys."""

import secrets
from datetime import UTC, datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper.faults import NotFound, ReadOnly
from scorekeeper.rules.errors import Refusal

from .database import Connection, Database

KeyKind = Literal["key", "watch_key"]

_KEY_BYTES = 18
BY_KEY = "FROM tables WHERE key = :key OR watch_key = :key"


class Table(NamedTuple):
    """As seen through one key. The other key is left out, so that no page can let it slip."""

    id: int
    # Names the table on a phone. It opens nothing, and outlives a replaced key.
    uid: str
    key: str
    can_write: bool
    name: str
    zone: ZoneInfo | None
    entry_mode: str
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


class Keys(NamedTuple):
    key: str
    watch_key: str


def new_id() -> str:
    return secrets.token_hex(8)


def new_key() -> str:
    # Messengers cut a link short at a final dash, and a shell takes a leading one for an option.
    return secrets.token_urlsafe(_KEY_BYTES).replace("-", "0").replace("_", "1")


def insert(
    db: Connection,
    name: str,
    zone: ZoneInfo | None,
    renamed: datetime | None = None,
    *,
    uid: str | None = None,
    tournament: str | None = None,
) -> Table:
    key, zone_name, since = new_key(), zone and zone.key, renamed and renamed.isoformat()
    db.execute(
        "INSERT INTO tables (uid, key, watch_key, name, renamed, timezone, stamp, tournament,"
        " entry_mode) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'counts')",
        (uid or new_id(), key, new_key(), name, since, zone_name, new_id(), tournament),
    )
    return select(db, key)


def select(db: Connection, key: str) -> Table:
    row = db.execute(
        "SELECT id, uid, key = :key, name, timezone, entry_mode, stamp, (SELECT number FROM games"
        " WHERE table_id = tables.id AND NOT deleted ORDER BY rank DESC LIMIT 1),"
        f" tournament, closed {BY_KEY}",
        {"key": key},
    ).fetchone()
    if row is None:
        raise Refusal(NotFound.TABLE)
    table_id, uid, can_write, name, zone, *rest = row
    return Table(table_id, uid, key, bool(can_write), name, zone and ZoneInfo(zone), *rest)


def touch(db: Connection, table: Table) -> None:
    """Part of every write. Refused if the key was replaced or its rights ended meanwhile."""
    changed = db.execute(
        "UPDATE tables SET stamp = ? WHERE id = ? AND key = ? AND closed <= ?",
        (new_id(), table.id, table.key, table.closed),
    )
    if not changed.rowcount:
        raise Refusal(ReadOnly.ROUND_CLOSED if table.tournament else NotFound.TABLE)


def find(database: Database, key: str) -> Table:
    with database.reading() as db:
        return select(db, key)


def by_uid(db: Connection, uid: str) -> Table | None:
    row = db.execute("SELECT key FROM tables WHERE uid = ?", (uid,)).fetchone()
    return select(db, row[0]) if row else None


def was_used(db: Connection, uid: str) -> bool:
    query = "SELECT ? IN (SELECT uid FROM tables UNION ALL SELECT uid FROM former_tables)"
    return bool(db.execute(query, (uid,)).fetchone()[0])


def stamp_of(database: Database, key: str) -> str | None:
    with database.reading() as db:
        row = db.execute(f"SELECT stamp {BY_KEY}", {"key": key}).fetchone()
    return row[0] if row else None


def keys_of(database: Database, table: Table) -> Keys:
    with database.reading() as db:
        query = "SELECT key, watch_key FROM tables WHERE key = ?"
        if row := db.execute(query, (table.key,)).fetchone():
            return Keys(*row)
    raise Refusal(NotFound.TABLE)


def every_key(database: Database) -> list[Keys]:
    """But for the tables of tournaments, whose organisers have those."""
    query = "SELECT key, watch_key FROM tables WHERE tournament IS NULL ORDER BY id"
    with database.reading() as db:
        return [Keys(*row) for row in db.execute(query)]


def entry_tool(database: Database, table: Table) -> str | None:
    """The way of entering cards that the table used last."""
    with database.reading() as db:
        row = db.execute("SELECT entry_tool FROM tables WHERE id = ?", (table.id,)).fetchone()
    return row[0] if row else None


def has_chosen_mode(database: Database, table: Table) -> bool:
    """Whether the table has said who adds up the counts."""
    query = "SELECT 1 FROM tables WHERE id = ? AND (mode_chosen NOT NULL OR entry_mode != 'counts')"
    with database.reading() as db:
        return db.execute(query, (table.id,)).fetchone() is not None


def choose_mode(database: Database, table: Table, mode: str) -> None:
    update(database, table, entry_mode=mode, mode_chosen=datetime.now(UTC).isoformat())


def update(database: Database, table: Table, **columns: str | None) -> None:
    with database.writing() as db:
        touch(db, table)
        if columns.get("name", table.name) != table.name:
            columns["renamed"] = datetime.now(UTC).isoformat()
        db.table("tables").update(table.id, columns)


def renamed_at(db: Connection, table: Table) -> datetime | None:
    row = db.execute("SELECT renamed FROM tables WHERE id = ?", (table.id,)).fetchone()
    return datetime.fromisoformat(row[0]) if row and row[0] else None


def rename(db: Connection, table: Table, name: str, at: datetime | None) -> None:
    """`at` tells two copies of the table which name is the later one."""
    touch(db, table)
    db.table("tables").update(table.id, {"name": name, "renamed": at and at.isoformat()})


def replace_key(database: Database, table: Table, kind: KeyKind) -> Table:
    """Returns the table as seen through its write key, be that the new one or the old."""
    new = new_key()
    with database.writing() as db:
        touch(db, table)
        db.table("tables").update(table.id, {kind: new})
        # The links of the tables that were joined to this one give the same right, so they end too.
        db.execute(f"UPDATE former_tables SET {kind} = NULL WHERE table_id = ?", (table.id,))
    return find(database, new if kind == "key" else table.key)


def delete(database: Database, table: Table) -> None:
    with database.writing() as db:
        touch(db, table)
        remove(db, table)


def remove(db: Connection, table: Table) -> None:
    remove_games(db, table)
    db.execute("DELETE FROM tables WHERE id = ?", (table.id,))


def remove_games(db: Connection, table: Table) -> None:
    own_games = "SELECT id FROM games WHERE table_id = ?"
    for name in ("changes", "choices"):
        db.table(name).delete_where(f"game_id IN ({own_games})", [table.id])
    for name in ("games", "aliases", "game_log"):
        db.table(name).delete_where("table_id = ?", [table.id])
