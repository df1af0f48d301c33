import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.faults import Unavailable
from scorekeeper.record import decode, read_archive, report_of
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import conflicts, games, tables
from scorekeeper.storage.database import FILE_NAME
from scorekeeper.storage.folder import open_database, secret_key
from scorekeeper.storage.migrations import migrations
from scorekeeper.sync import conflicts as questions
from scorekeeper.sync import history

RELEASED = sorted((Path(__file__).parent.parent / "released").glob("[0-9]*"))


def reports(records):
    return json.loads(json.dumps([report_of(record.score) for record in records]))


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.name)
def test_a_released_database_and_export_open_whole(release, tmp_path):
    expected = json.loads((release / "reports.json").read_text(encoding="utf-8"))
    exported = read_archive(decode((release / "table.json").read_bytes())).records
    shutil.copy(release / FILE_NAME, tmp_path)
    with closing(open_database(tmp_path)) as database:
        table = tables.find(database, tables.every_key(database)[0].key)
        stored = [record for _, record in games.records(database, table)]
        assert reports(stored) == reports(exported) == expected
        assert [(r.id, r.started, r.game) for r in stored] == [
            (r.id, r.started, r.game) for r in exported
        ]
        game = games.find(database, table, 1)
        while game.to_undo:
            game = history.revert(database, table, 1, game.revision)
        assert game.score.totals == (59, 112, -108)


def test_a_released_database_keeps_what_was_unfinished(tmp_path):
    shutil.copy(RELEASED[1] / FILE_NAME, tmp_path)
    with closing(open_database(tmp_path)) as database:
        table = tables.find(database, tables.every_key(database)[0].key)
        playing = games.find(database, table, 2).playing
        assert (playing.taker, playing.trump, len(playing.melds)) == (1, "bells", 1)
        assert conflicts.open_in(database, table) == {1: 2}
        with database.reading() as db:
            assert questions.select(db, table, 1).theirs.game.deals[-1].id == "theirs"
        assert games.find(database, table, 1).record.note == "Karácsony előtt"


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
