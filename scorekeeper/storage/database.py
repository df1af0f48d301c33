"""Connections and transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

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


class Database:
    """A connection pool, because opening a connection costs as much as a request."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[Connection] = []
        # Writers wait on this lock, because SQLite's busy handler sleeps in long steps.
        self._write_lock = threading.Lock()
        # True while the lock's holder waits for another process to release the file.
        self._waiting_for_file = False

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            db, reusable = self._borrow()
            try:
                yield db
            finally:
                if reusable:
                    self._idle.append(db)
                else:
                    db.close()
        except sqlite3.Error as error:
            raise refusal_for(error, self.path.name) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, synced to disk before the block ends."""
        if not self._write_lock.acquire(timeout=LOCK_SECONDS):
            fault = Unavailable.LOCKED if self._waiting_for_file else Unavailable.BUSY
            raise Refusal(fault, key=self.path.name)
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
            self._write_lock.release()

    def checkpoint(self) -> None:
        """Moves the latest writes into the database's own file."""
        with self.reading() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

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
