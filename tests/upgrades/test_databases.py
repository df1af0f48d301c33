"""A database given to the import page."""

import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.storage.folder import back_up
from tests.samples import MADE
from tests.simulator import record
from tests.visitor import Table, Visitor

RELEASED = Path(__file__).parents[1] / "released"
PHONE = RELEASED / "3" / "kept" / "phone.db"


def upload(visitor, data, table_url=""):
    form = visitor.get(f"{table_url}/import")
    return visitor.send(form, file=(io.BytesIO(data), "terc-backup.db"))


def own_keys(visitor):
    links = (attrs.get("href", "") for _, attrs in visitor.get("/").tags)
    return {link.split("/")[2] for link in links if link.startswith("/t/")}


def test_a_phones_games_come_whole_and_only_once(visitor):
    shown = json.loads(PHONE.with_name("shown.json").read_bytes())["phone"]["games"]
    for _ in range(2):
        upload(visitor, PHONE.read_bytes())
        (key,) = own_keys(visitor)
        for number, then in shown.items():
            now = Table(visitor, key, None).game(number)
            assert now["report"] == then["api"]["report"]
            assert now["playing"] == then["api"]["playing"]
    assert visitor.get(f"/t/{key}").html.count("/choices/") == 1


@pytest.mark.parametrize("release", "1234")
def test_each_table_of_a_released_database_becomes_a_table(visitor, release):
    folder = RELEASED / release / "waiting"
    page = upload(visitor, (folder / "scorekeeper.db").read_bytes())
    assert "Tables imported from the file: 3." in page.text
    shown = json.loads((folder / "shown.json").read_bytes()).values()
    totals = sorted(Table(visitor, key, None).totals for key in own_keys(visitor))
    assert totals == sorted(each["game"]["report"]["totals"] for each in shown)


def test_card_nights_are_not_left_out_in_silence(visitor):
    page = upload(visitor, (RELEASED / "3" / "scorekeeper.db").read_bytes())
    assert "card nights were left out" in page.text


def test_a_table_takes_only_its_own_games_from_a_backup(make_app, tmp_path):
    visitor = Visitor(make_app())
    own, _other = (visitor.new_table(record([MADE])) for _ in range(2))
    back_up(tmp_path / "data", backup := tmp_path / "backup.db")
    assert upload(visitor, backup.read_bytes(), own.url).path == own.url
    assert len(visitor.client.get(f"{own.url}/table.json").json["games"]) == 1
    stranger = visitor.new_table(record([]))
    assert "several other tables" in upload(visitor, backup.read_bytes(), stranger.url).text


def altered(tmp_path, script):
    path = tmp_path / "altered.db"
    path.write_bytes(PHONE.read_bytes())
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("DROP TABLE _sqlite_migrations", "not one of Terc's"),
        ("DROP TABLE changes", "is damaged"),
        ("UPDATE games SET record = '[1]'", "is damaged"),
        ("CREATE VIEW more AS SELECT 1", "is damaged"),
        ("ALTER TABLE games ADD COLUMN more AS (1)", "is damaged"),
        ("UPDATE _sqlite_migrations SET name = '999' WHERE rowid = 1", "newer version"),
        ("UPDATE games SET deleted = 1", "no table with a game"),
    ],
)
def test_a_database_that_cannot_be_read_is_refused(visitor, tmp_path, script, said):
    page = upload(visitor, altered(tmp_path, script))
    assert (page.status, said in page.text, own_keys(visitor)) == (422, True, set())


def test_a_file_that_is_cut_short_is_refused(visitor):
    assert "is damaged" in upload(visitor, PHONE.read_bytes()[:50_000]).text


def test_the_files_own_triggers_do_not_run(visitor, tmp_path):
    script = "CREATE TRIGGER stop BEFORE UPDATE ON tables BEGIN SELECT raise(FAIL, 'ran'); END"
    upload(visitor, altered(tmp_path, script))
    assert len(own_keys(visitor)) == 1
