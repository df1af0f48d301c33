"""How the server ends, and when it must not."""

import shutil
import signal
import sqlite3
import sys
from contextlib import closing, suppress

import psutil
import pytest

from scorekeeper.storage.database import FILE_NAME
from tests.samples import MADE
from tests.server import Server, wait_for
from tests.simulator import record

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def signal_all(processes, name):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(getattr(signal, name))


@pytest.fixture(autouse=True)
def _hangup_is_not_ignored():
    """Under nohup the server would inherit that."""
    earlier = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, earlier)


@pytest.mark.parametrize(
    ("name", "by_terminal"), [("SIGINT", True), ("SIGHUP", True), ("SIGTERM", False)]
)
def test_after_a_clean_stop_the_database_is_one_whole_file(own_server, tmp_path, name, by_terminal):
    own_server.new_table(record([MADE]))
    assert own_server.request("GET", "/blank.pdf")[0] == 200
    signal_all(own_server.family if by_terminal else own_server.family[:1], name)
    assert own_server.process.wait(20) == 0
    assert not own_server.listening()
    assert "Traceback" not in own_server.log.read_text(encoding="utf-8")
    copy = shutil.copy(own_server.data / FILE_NAME, tmp_path / "copy.db")
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT count(*) FROM games").fetchall() == [(1,)]


# A real burst hits the bad moment only now and then. This sends a signal at every call that the
# handler of the first one makes.
INTERRUPTED_HANDLER = """
import os, signal, sys, traceback
from scorekeeper.cli import main

def interrupt(frame, event, _):
    if any(f.f_code.co_name == "signal_handler_interrupt" for f, _ in traceback.walk_stack(frame)):
        os.write(1, b"another signal")
        signal.raise_signal(signal.SIGTERM)

signal.signal(signal.SIGUSR1, lambda *_: (sys.setprofile(interrupt), os.write(1, b"armed")))
main()
"""


def test_a_signal_during_the_handling_of_another_still_stops_the_server(tmp_path):
    with Server(tmp_path / "data", command=(sys.executable, "-c", INTERRUPTED_HANDLER)) as server:
        server.process.send_signal(signal.SIGUSR1)
        wait_for(lambda: "armed" in server.log.read_text(encoding="utf-8"))
        server.process.terminate()
        assert server.process.wait(20) == 0
        assert "another signal" in server.log.read_text(encoding="utf-8")


def test_under_nohup_a_closed_terminal_stops_nothing(tmp_path):
    with Server(
        tmp_path / "data", command=("nohup", sys.executable, "-m", "scorekeeper")
    ) as server:
        family = server.family
        signal_all(family, "SIGHUP")
        assert server.request("GET", "/blank.pdf")[0] == 200
        assert set(family) <= set(server.family)


def test_a_killed_worker_is_replaced(own_server):
    key, _ = own_server.new_table(record([MADE]))
    workers = own_server.family[1:]
    signal_all(workers, "SIGKILL")
    wait_for(lambda: set(own_server.family[1:]) - set(workers) and own_server.listening())
    assert len(own_server.game(key)["record"]["deals"]) == 1
