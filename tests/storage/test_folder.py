import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.faults import Unavailable
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import tables
from scorekeeper.storage.database import FILE_NAME
from scorekeeper.storage.folder import open_database, secret_key
from scorekeeper.upgrades.migrations import migrations

RELEASED = sorted((Path(__file__).parent.parent / "released").glob("[0-9]*"))


def test_a_migration_first_makes_a_copy(tmp_path, monkeypatch):
    open_database(tmp_path)
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))
    migrations(name="999_later")(lambda db: db.table("later").create({"id": int}))
    open_database(tmp_path)
    for name, migrated in ((FILE_NAME, 1), (f"{FILE_NAME}.before-999_later", 0)):
        with closing(sqlite3.connect(tmp_path / name)) as db:
            query = "SELECT count(*) FROM sqlite_master WHERE name = 'later'"
            assert db.execute(query).fetchone() == (migrated,)


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"",
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * (len(data) - 8192),
    ],
)
def test_a_damaged_database_is_left_as_it_is(tmp_path, harm):
    path = tmp_path / FILE_NAME
    path.write_bytes(damaged := harm((RELEASED[0] / FILE_NAME).read_bytes()))
    with pytest.raises(Refusal) as refused:
        open_database(tmp_path)
    assert (refused.value.fault, refused.value.key) == (Unavailable.DAMAGED, str(path))
    assert path.read_bytes() == damaged


def test_commits_are_synced(database):
    with database.writing() as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)
        assert db.journal_mode == "wal"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_data_is_for_its_owner_alone(database):
    folder = database.path.parent
    first = secret_key(folder)
    tables.every_key(database)
    assert secret_key(folder) == first
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}
