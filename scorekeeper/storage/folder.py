"""The data folder: opening, checking, migrating, copying and restoring its database."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import sqlite_utils

from scorekeeper.faults import Unavailable
from scorekeeper.rules.errors import Outage, Refusal
from scorekeeper.upgrades.migrations import migrations

from .database import FILE_NAME, SIDECARS, Connection, Database, connect, refusal_for
from .drafts import new_file, remove_abandoned


def open_database(folder: Path, *, create: bool = True) -> Database:
    """A damaged or newer database is refused and left untouched."""
    path = folder / FILE_NAME
    if not path.exists():
        if not create:
            raise Refusal(Unavailable.NO_DATABASE, key=str(path))
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with new_file(path) as draft, _opened(draft) as db:
            migrations.apply(db)
    with _opened(path) as db:
        _check(db, path)
        remove_abandoned(folder)
        if pending := migrations.pending(db):
            with new_file(path.with_name(f"{FILE_NAME}.before-{pending[0].name}")) as draft:
                _copy(db, draft)
            migrations.apply(db)
        _make_private(path)
        if db.journal_mode != "wal":
            db.enable_wal()
    return Database(path)


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        with new_file(path) as draft:
            draft.write_text(secrets.token_hex(32), encoding="ascii")
    _make_private(path)
    return path.read_bytes().hex()


def back_up(folder: Path, target: Path) -> None:
    """A consistent copy in one file, also while the server is writing."""
    path = folder / FILE_NAME
    if not path.exists():
        raise Refusal(Unavailable.NO_DATABASE, key=str(path))
    if str(target.resolve()) in (f"{path.resolve()}{suffix}" for suffix in ("", *SIDECARS)):
        raise Refusal(Unavailable.OWN_FILE, key=str(target))
    with _opened(path) as db:
        _check_integrity(db, path)
        with new_file(target) as draft:
            _copy(db, draft)


def restore(folder: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the old database was moved."""
    path, moved_to = folder / FILE_NAME, None
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with new_file(path) as draft:
        try:
            with _opened(backup) as db:
                _check(db, backup)
                _copy(db, draft)
        except Outage as refusal:
            if refusal.fault in (Unavailable.DAMAGED, Unavailable.READ_ONLY):
                raise Refusal(Unavailable.NOT_A_BACKUP, key=str(backup)) from None
            raise
        if path.exists():
            _check_unused(path)
        aside = path.with_name(f"{FILE_NAME}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
        for suffix in ("", *SIDECARS):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
                moved_to = aside
    return moved_to


@contextmanager
def _opened(path: Path) -> Iterator[Connection]:
    try:
        with closing(connect(path)) as db:
            yield db
    except sqlite3.Error as error:
        raise refusal_for(error, str(path)) from error


def _make_private(path: Path) -> None:
    if (mode := path.stat().st_mode) & 0o077:
        with suppress(OSError):
            path.chmod(mode & 0o700)


def _check_integrity(db: Connection, path: Path) -> None:
    # An empty file is a valid database to SQLite, but never one that we wrote.
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",) or not migrations.applied(db):
        raise Refusal(Unavailable.DAMAGED, key=str(path))


def _check(db: Connection, path: Path) -> None:
    _check_integrity(db, path)
    with sqlite_utils.Database(memory=True, execute_plugins=False) as blank:
        known = {migration.name for migration in migrations.pending(blank)}
    if any(migration.name not in known for migration in migrations.applied(db)):
        raise Refusal(Unavailable.NEWER, key=str(path))


def _check_unused(path: Path) -> None:
    try:
        with _opened(path) as db:
            for statement in ("PRAGMA busy_timeout = 0", "PRAGMA locking_mode = EXCLUSIVE"):
                db.execute(statement)
            db.execute("BEGIN EXCLUSIVE")
    except Outage as refusal:
        if refusal.fault is Unavailable.LOCKED:
            raise Refusal(Unavailable.IN_USE, key=str(path)) from None


def _copy(db: Connection, draft: Path) -> None:
    with _opened(draft) as copy:
        db.conn.backup(copy.conn)
        copy.disable_wal()
