import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

from scorekeeper.storage.database import uri_of


def test_a_windows_share_is_named_without_a_host():
    assert uri_of(PureWindowsPath(r"\\nas\terc\a b.db")) == "file:////nas/terc/a%20b.db"
    assert uri_of(PureWindowsPath(r"C:\terc\a.db")) == "file:///C:/terc/a.db"


def test_sqlite_opens_a_path_that_is_written_like_a_share(tmp_path):
    # Outside Windows, //tmp/folder is /tmp/folder.
    path = tmp_path / "copy #1.db"
    share = PureWindowsPath(path if path.drive else f"/{path}")
    with closing(sqlite3.connect(uri_of(share), uri=True)) as db:
        db.execute("CREATE TABLE kept (anything)")
    assert path.exists()
