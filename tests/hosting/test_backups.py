import os
import shutil
import signal
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from scorekeeper.hosting.backups import DailyBackups
from scorekeeper.storage import tables
from scorekeeper.storage.database import FILE_NAME
from scorekeeper.storage.folder import open_database, restore
from scorekeeper.words.voice import Voice
from tests.samples import MADE
from tests.server import Server, wait_for
from tests.simulator import record
from tests.visitor import Visitor


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def play(make_app, data):
    """Begins a table on that day of January."""
    visitor = Visitor(make_app())

    def on(day, minute=0):
        visitor.new_table(record([MADE]))
        moment = datetime(2020, 1, day, 12, minute).astimezone().timestamp()
        for path in data.glob(f"{FILE_NAME}*"):
            os.utime(path, (moment, moment))

    return on


def names(data):
    return sorted(path.name for path in (data / "backups").iterdir())


def tables_in(data, name):
    restore(data.with_name("restored"), data / "backups" / name)
    with closing(open_database(data.with_name("restored"))) as database:
        return len(tables.every_key(database))


def test_the_last_seven_days_with_a_change_are_kept(play, data):
    backups = DailyBackups(data, Voice())
    for day in range(1, 28, 3):
        for minute in (0, 30):
            play(day, minute)
            backups.update()
    assert names(data) == [f"2020-01-{day:02}_123000.db" for day in range(7, 28, 3)]
    assert [tables_in(data, name) for name in names(data)] == list(range(6, 19, 2))
    assert {path.stat().st_mode & 0o077 for path in data.glob("backups/*")} == {0}


def test_a_start_on_a_day_without_play_pushes_out_no_backup(play, data):
    play(1)
    DailyBackups(data, Voice()).update()
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).timestamp()
    os.utime(data / FILE_NAME, (tomorrow, tomorrow))
    DailyBackups(data, Voice()).update()
    assert names(data) == ["2020-01-01_120000.db"]


def test_a_nearly_full_disk_is_left_to_the_games(play, data, monkeypatch, caplog):
    play(1)
    backups = DailyBackups(data, Voice())
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
        backups.update()
    assert caplog.messages == ["The daily backup could not be made. The disk is nearly full."]
    backups.update()
    assert len(names(data)) == 1


def stop(server):
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait(30) == 0


def test_an_evening_is_backed_up_at_the_stop_and_outlasts_a_lost_database(data):
    with Server(data) as server:
        wait_for(lambda: list(data.glob("backups/*.db")))
        server.new_table(record([MADE]))
        stop(server)
        (evening,) = names(data)
        (data / FILE_NAME).unlink()
        server.start()
        wait_for(lambda: len(list(data.glob("backups/*.db"))) == 2)
        stop(server)
    assert tables_in(data, evening) == 1


def test_play_goes_on_when_the_backup_fails(data):
    data.mkdir()
    (data / "backups").write_text("in the way")
    with Server(data) as server:
        wait_for(lambda: "The daily backup could not be made" in server.log.read_text("utf-8"))
        key, _ = server.new_table(record([MADE]))
        assert server.game(key)["report"]["totals"] == MADE["counts"]
        stop(server)
    assert "Traceback" not in server.log.read_text("utf-8")
