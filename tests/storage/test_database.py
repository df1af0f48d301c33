import sqlite3
from contextlib import closing

from scorekeeper.storage.database import without_host


def test_a_windows_share_is_named_without_a_host():
    assert without_host("file://nas/terc/a%20b.db") == "file:////nas/terc/a%20b.db"
    assert without_host("file:///C:/terc/a.db") == "file:///C:/terc/a.db"


def test_sqlite_opens_a_path_that_is_written_like_a_share(tmp_path):
    # Outside Windows, //tmp/folder is /tmp/folder.
    path = tmp_path / "copy #1.db"
    share = path.as_uri() if path.drive else path.as_uri().replace("file:///", "file://")
    with closing(sqlite3.connect(without_host(share), uri=True)) as db:
        db.execute("CREATE TABLE kept (anything)")
    assert path.exists()
