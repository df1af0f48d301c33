"""A database of any release as a file to import: a server's backup, or what a phone has saved."""

import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import sqlite_utils

from scorekeeper.history import exports, imports
from scorekeeper.record import Archive, decode, read_archive
from scorekeeper.rules.errors import Fault, Outage, Refusal, Unreadable, later
from scorekeeper.storage import tables
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import Table
from scorekeeper.words.voice import _

from .migrations import migrations

# Reading a view, a virtual table or a generated column runs code that the file's author wrote.
_HAS_CODE = """
    SELECT 1 FROM sqlite_master WHERE type = 'view' OR (type = 'table' AND NOT rootpage)
    UNION ALL
    SELECT 1 FROM sqlite_master AS each, pragma_table_xinfo(each.name)
    WHERE each.type = 'table' AND hidden
    LIMIT 1
"""


class BadDatabase(Fault, code="bad_record", kind=Unreadable):
    DAMAGED = later("This database is damaged, or it is not one of Terc's.")
    NEWER = later("This database is from a newer version of Terc. Update the app first.")
    NO_GAMES = later("This database has no table with a game.")
    SEVERAL = later("This database has several other tables. Import it from the start page.")
    TOO_MANY = later(
        "This database has %(found)s tables, and a phone remembers only %(expected)s. "
        "Put it back on the server with “scorekeeper restore”."
    )


class Backup(NamedTuple):
    tables: list[Archive]
    # How many it has. They are not imported.
    tournaments: int

    def table_for(self, into: Table) -> Archive:
        """The one that shares a game with that table, or else the only one."""
        related = [each for each in self.tables if imports.holds_any(into, each)]
        if not related and len(self.tables) > 1:
            raise Refusal(BadDatabase.SEVERAL)
        return (related or self.tables)[0]


def tournaments_left_out() -> str:
    return _("Its card nights were left out. Only “scorekeeper restore” brings those back.")


def is_database(data: bytes) -> bool:
    return data.startswith(b"SQLite format 3")


def read_database(data: bytes) -> Backup:
    """Each table is exported and read again, so it is checked as any other file is."""
    with tempfile.TemporaryDirectory() as folder:
        theirs, ours = Path(folder, "theirs.db"), Path(folder, "ours.db")
        theirs.write_bytes(data)
        try:
            _copy_rows(theirs, ours)
            with closing(Database(ours)) as database:
                return _backup_in(database)
        # Our code trusts its own rows, so rows that were tampered with can fail it in any way.
        except (sqlite3.Error, Outage, ValueError, LookupError, TypeError, AttributeError) as error:
            raise Refusal(BadDatabase.DAMAGED) from error


def _copy_rows(theirs: Path, ours: Path) -> None:
    """Into our own schema of that release, so that none of the file's triggers or checks run."""
    with sqlite_utils.Database(theirs, execute_plugins=False) as db:
        if db.execute(_HAS_CODE).fetchone() or not migrations.applied(db):
            raise Refusal(BadDatabase.DAMAGED)
        applied = {migration.name for migration in migrations.applied(db)}
    with sqlite_utils.Database(ours, execute_plugins=False) as db:
        known = {migration.name for migration in migrations.pending(db)}
        if applied - known:
            raise Refusal(BadDatabase.NEWER)
        migrations.apply(db, stop_before=known - applied)
        db.attach("theirs", theirs)
        with db.atomic():
            for table in db.tables:
                columns = ", ".join(f"[{column.name}]" for column in table.columns)
                db.execute(
                    f"INSERT OR REPLACE INTO main.{table.name} ({columns})"
                    f" SELECT {columns} FROM theirs.{table.name} NOT INDEXED"
                )
        db.execute("DETACH theirs")
        migrations.apply(db)


def _backup_in(database: Database) -> Backup:
    archives = []
    for keys in tables.every_key(database):
        files = exports.table_files(tables.find(database, keys.key))
        parts = [read_archive(decode(file, limit=None)) for file in files]
        if games := tuple(game for part in parts for game in part.games):
            archives.append(replace(parts[0], games=games))
    if not archives:
        raise Refusal(BadDatabase.NO_GAMES)
    return Backup(archives, database.value("SELECT count(*) FROM tournaments"))
