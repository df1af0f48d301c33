"""Connections and transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlite_utils

from scorekeeper.faults import Unavailable
from scorekeeper.rules.errors import Refusal

FILE_NAME = "scorekeeper.db"
SIDECARS = ("-wal", "-shm")
LOCK_SECONDS = 3

Connection = sqlite_utils.Database

_FAULTS = {
    sqlite3.SQLITE_FULL: Unavailable.DISK_FULL,
    sqlite3.SQLITE_IOERR: Unavailable.DISK_ERROR,
    sqlite3.SQLITE_READONLY: Unavailable.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Unavailable.READ_ONLY,
    sqlite3.SQLITE_PERM: Unavailable.READ_ONLY,
    sqlite3.SQLITE_BUSY: Unavailable.LOCKED,
    sqlite3.SQLITE_LOCKED: Unavailable.LOCKED,
    sqlite3.SQLITE_PROTOCOL: Unavailable.LOCKED,
    sqlite3.SQLITE_CORRUPT: Unavailable.DAMAGED,
    sqlite3.SQLITE_NOTADB: Unavailable.DAMAGED,
}


def refusal_for(error: sqlite3.Error, file: str) -> Exception:
    """A problem with the file becomes a refusal. Any other error is a bug, and is kept as is."""
    fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return Refusal(fault, key=file) if fault else error


def without_host(uri: str) -> str:
    """SQLite takes no host, so a Windows share goes in the path: file:////nas/share."""
    return uri if uri.startswith("file:///") else uri.replace("file:", "file://", 1)


def connect(path: Path) -> Connection:
    """Never creates the file, so a missing database cannot turn into an empty one."""
    uri = f"{without_host(path.resolve().as_uri())}?mode=rw"
    raw = sqlite3.connect(uri, timeout=LOCK_SECONDS, uri=True, check_same_thread=False)
    try:
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON"):
            raw.execute(f"PRAGMA {pragma}")
        return sqlite_utils.Database(raw, execute_plugins=False)
    except sqlite3.Error:
        raw.close()
        raise


class _InUse(threading.local):
    db: Connection | None = None
    writing = False


class Database:
    """A connection pool, because opening a connection costs as much as a request.

    A block inside another shares its connection, and so its transaction.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[Connection] = []
        # Writers wait on this lock, because SQLite's busy handler sleeps in long steps.
        self._write_lock = threading.Lock()
        # Held by the writer who is next, so that an import cannot take the lock twice running.
        self._next_lock = threading.Lock()
        self._in_use = _InUse()
        # True while the lock's holder waits for another process to release the file.
        self._waiting_for_file = False

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        if self._in_use.db:
            yield self._in_use.db
            return
        try:
            db, reusable = self._borrow()
            self._in_use.db = db
            try:
                yield db
            finally:
                self._in_use.db = None
                if reusable:
                    self._idle.append(db)
                else:
                    db.close()
        except sqlite3.Error as error:
            raise refusal_for(error, self.path.name) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, synced to disk before the block ends."""
        if self._in_use.db and self._in_use.writing:
            yield self._in_use.db
            return
        self._wait_for_turn()
        self._in_use.writing = True
        try:
            with self.reading() as db:
                self._waiting_for_file = True
                # A deferred transaction that reads first fails at once if another has written.
                db.execute("BEGIN IMMEDIATE")
                self._waiting_for_file = False
                try:
                    yield db
                    db.commit()
                finally:
                    db.rollback()
        finally:
            self._in_use.writing = False
            self._write_lock.release()

    def sql(self, statement: str, **values: object) -> list[Any]:
        with self.reading() as db:
            return db.conn.execute(statement, values).fetchall()

    def value(self, query: str, **values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.sql(query, **values)
        return rows[0][0] if rows else None

    def insert(self, into: str, **columns: object) -> int:
        """In the caller's transaction. Returns the new row's id, if such rows have one."""
        marks = ", ".join(f":{name}" for name in columns)
        statement = f"INSERT INTO {into} ({', '.join(columns)}) VALUES ({marks})"
        with self.reading() as db:
            return db.execute(statement, columns).lastrowid or 0

    def _wait_for_turn(self) -> None:
        deadline, has_turn = time.monotonic() + LOCK_SECONDS, False
        if self._next_lock.acquire(timeout=LOCK_SECONDS):
            has_turn = self._write_lock.acquire(timeout=max(deadline - time.monotonic(), 0))
            self._next_lock.release()
        if not has_turn:
            fault = Unavailable.LOCKED if self._waiting_for_file else Unavailable.BUSY
            raise Refusal(fault, key=self.path.name)

    def checkpoint(self) -> None:
        """Moves the latest writes into the database's own file."""
        self.sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _borrow(self) -> tuple[Connection, bool]:
        """A connection to a read-only file would stay read-only, so it is used only once."""
        try:
            return self._idle.pop(), True
        except IndexError:
            # SQLite creates the -wal and -shm files with the database's permissions, and does not
            # update them when the database is made writable again.
            for suffix in SIDECARS:
                with suppress(OSError):
                    Path(f"{self.path}{suffix}").chmod(self.path.stat().st_mode & 0o600)
            writable = os.access(self.path, os.W_OK)
            return connect(self.path), writable


class SharedDatabase(Database):
    """For a command that writes at length while a server may be using the file.

    SQLite keeps no queue among processes. One that waits looks again at intervals no longer than
    it has waited, so a pause as long as the last transaction always lets it in.
    """

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        is_nested, began = self._in_use.writing, time.monotonic()
        with super().writing() as db:
            yield db
        if not is_nested:
            time.sleep(time.monotonic() - began)
