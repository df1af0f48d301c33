import sqlite3
import threading
import time
from contextlib import closing

from scorekeeper.storage.database import SharedDatabase, without_host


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


def test_a_long_import_in_another_process_lets_the_server_write(database):
    writing, finished = threading.Event(), threading.Event()

    def import_games():
        # Like another process, it shares no lock with the server but SQLite's.
        with closing(SharedDatabase(database.path)) as command:
            while not finished.is_set():
                with command.writing():
                    writing.set()
                    time.sleep(0.05)

    importer = threading.Thread(target=import_games)
    importer.start()
    try:
        for number in range(5):
            writing.clear()
            writing.wait()
            with database.writing() as db:
                db.table("saves").insert({"number": number})
    finally:
        finished.set()
        importer.join()
    with database.reading() as db:
        assert db.table("saves").count == 5
