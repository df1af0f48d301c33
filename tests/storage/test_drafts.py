"""What a killed process leaves in a folder, and who cleans it up."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from scorekeeper.storage.database import FILE_NAME
from scorekeeper.storage.folder import back_up, open_database

FIRST_RELEASE = min((Path(__file__).parent.parent / "released").iterdir()) / FILE_NAME

# Stops when the draft is written but not yet renamed, until a line arrives.
PAUSED = """
import os, sys
from pathlib import Path
from scorekeeper.storage.folder import *
os.fsync = lambda _: (print("paused", flush=True), input())
folder, backup = map(Path, sys.argv[1:])
"""


@contextmanager
def paused(call, folder, backup=FIRST_RELEASE):
    command = [sys.executable, "-c", PAUSED + call, folder, backup]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"paused"
        yield process


def hidden(folder):
    return sorted(path.name for path in folder.glob(".*"))


@pytest.mark.parametrize(
    ("call", "has_database"),
    [
        pytest.param("open_database(folder)", True, id="copy before a migration"),
        pytest.param("open_database(folder)", False, id="new database"),
        pytest.param("secret_key(folder)", True, id="secret key"),
        pytest.param("restore(folder, backup)", True, id="restore"),
    ],
)
def test_the_next_start_removes_a_killed_process_s_draft(tmp_path, call, has_database):
    if has_database:
        shutil.copy(FIRST_RELEASE, tmp_path)
    with paused(call, tmp_path) as process:
        process.kill()
    (tmp_path / f"{hidden(tmp_path)[0]}-journal").touch()
    open_database(tmp_path)
    assert hidden(tmp_path) == []


def test_the_next_backup_removes_a_killed_one_s_draft_and_nothing_else(tmp_path):
    data = tmp_path / "data"
    open_database(data)
    with paused("back_up(folder, backup)", data, tmp_path / "monday.db") as process:
        process.kill()
    assert hidden(tmp_path)
    (tmp_path / ".tuesday.db.20250101").touch()
    back_up(data, tmp_path / "tuesday.db")
    assert hidden(tmp_path) == [".tuesday.db.20250101"]


def test_a_draft_that_is_still_being_written_is_left_alone(tmp_path):
    open_database(tmp_path)
    with paused("back_up(folder, backup)", tmp_path, tmp_path / "slow.db") as process:
        drafts = hidden(tmp_path)
        open_database(tmp_path)
        back_up(tmp_path, tmp_path / "quick.db")
        assert hidden(tmp_path) == drafts != []
        process.communicate(b"\n")
    assert (tmp_path / "slow.db").read_bytes() == (tmp_path / "quick.db").read_bytes()
