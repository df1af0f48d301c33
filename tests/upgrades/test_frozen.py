"""Rarer states that releases have stored. The releases wrote the files in frozen/ themselves."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.history.copies import PLAYERS, Copy, KeptCopy, accepted
from tests.visitor import Visitor

FROZEN = Path(__file__).with_name("frozen")
# The tables of 79793b3's server.db and phone.db, in order. Each began with deals 61, 62 and 63.
SINCE_THE_LAST_SYNC = {
    "each removed a deal": [[62]],
    "each began the next game": [[61, 62, 63], [64, 65]],
    "each began the next game, the phone after a rename": [[61, 62, 63], [64, 65]],
    "the phone undid a removal, and the server corrected a deal": [[70, 62, 63]],
    "the server removed a deal whose arrival the phone had not heard of": [[61, 62, 63]],
}


def thawed(name, folder):
    """Returns its tables' keys."""
    folder.mkdir()
    with closing(sqlite3.connect(shutil.copyfile(FROZEN / name, folder / "scorekeeper.db"))) as db:
        return [key for (key,) in db.execute("SELECT key FROM tables ORDER BY id")]


@pytest.mark.parametrize("case", SINCE_THE_LAST_SYNC)
def test_a_server_and_a_kept_phone_upgrade_apart_and_then_sync(make_app, tmp_path, case):
    keys = dict(zip(SINCE_THE_LAST_SYNC, thawed("server.db", tmp_path / "data"), strict=True))
    thawed("phone.db", tmp_path / "phone")
    server = Copy(Visitor(make_app()), keys[case])
    with closing(KeptCopy(tmp_path / "phone", server)) as phone:
        if "rename" in case:
            # Its two beginnings have other names, so they give no base.
            server.question().answer()
        phone.sync()
        assert server.sheets() == phone.sheets() == SINCE_THE_LAST_SYNC[case]
        assert server.players() == phone.players()
        assert server.questions == phone.questions == []


def test_a_game_whose_names_the_second_release_mixed_up_gets_them_back(make_app, tmp_path):
    """a66a2d8 undid two merges that had reseated and renamed, and left Béla in Anna's seat."""
    keys = thawed("undone-merges.db", tmp_path / "data")
    visitor = Visitor(make_app())
    # Every other table is the copy that was merged.
    for table in (Copy(visitor, key) for key in keys[::2]):
        assert (table.copy().players(), table.totals) == ([PLAYERS], [70, 50, 35])
        accepted(table.open("/games/1/history"))
