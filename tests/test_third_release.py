"""What the third release added to its stored data opens whole."""

import io
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.storage import conflicts, tables
from scorekeeper.storage.database import FILE_NAME
from tests.samples import MADE
from tests.visitor import Table, Visitor

RELEASE = Path(__file__).with_name("released") / "3"


@pytest.fixture
def upgraded(make_app, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASE / FILE_NAME, tmp_path / "data")
    return make_app()


def stored(query):
    address = f"{(RELEASE / FILE_NAME).as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as db:
        return db.execute(query).fetchone()[0]


def imported(visitor, name):
    file = (io.BytesIO((RELEASE / name).read_bytes()), name)
    return visitor.send(visitor.get("/import"), file=file).path.split("/")[2]


def check_table(visitor, key):
    table = Table(visitor, key, None)
    ended, running, paper = (table.game(number) for number in (1, 2, 3))
    assert (ended["report"]["totals"], ended["report"]["winner"]) == ([89, 202, -83], 1)
    assert (running["record"]["rules"]["most_deals"], running["report"]["winner"]) == (3, None)
    assert (paper["report"]["totals"], paper["report"]["winner"]) == ([1200, 340, -80], 0)


def check_tournament(visitor, key):
    state = visitor.client.get(f"/api/tournaments/{key}").json
    rounds = [each["tables"] for each in state["rounds"]]
    assert [[(table["players"], table["totals"]) for table in each] for each in rounds] == [
        [([4, 6, 2], [145, 145, 145]), ([5, 1, 3], [435, 583, 509])],
        [([1, 3, 2], None), ([4, 6, 5], None)],
    ]
    ranking = [(each["number"], each["table_points"], each["total"]) for each in state["ranking"]]
    assert ranking == [
        (1, 12, 583),
        (3, 6, 509),
        (2, 6, 145),
        (4, 6, 145),
        (6, 6, 145),
        (5, 0, 435),
    ]
    players = visitor.client.get(f"/tournaments/{key}/tournament.json").json["players"]
    assert [each["name"] for each in players if each["paid"]] == ["Tóth Csaba"]
    closed, playing = (Table(visitor, each[0]["key"], None) for each in rounds)
    assert (len(closed.deals), playing.totals) == (3, MADE["counts"])
    assert closed.client.delete(f"{closed.api}/deals/d0?revision=1").status_code == 403
    assert playing.add("next", MADE).status_code == 201


def test_its_database(upgraded):
    visitor, database = Visitor(upgraded), upgraded.extensions["scorekeeper"].database
    key = stored("SELECT key FROM tables WHERE tournament IS NULL")
    check_table(visitor, key)
    check_tournament(visitor, stored("SELECT key FROM tournaments"))
    assert Table(visitor, key, None).game(2)["playing"]["trump"] == "bells"
    stakes = visitor.get(f"/t/{key}/evenings/2026-12-27/settle").fields
    assert [stakes[name] for name in ("per_game", "per_bukas", "unit")] == ["100", "20", "Ft"]
    joined = stored("SELECT key FROM former_tables")
    assert visitor.get(f"/t/{joined}/games/1").path == f"/t/{key}/games/3"
    assert conflicts.open_in(database, tables.find(database, key)) == {1: 2}
    question = visitor.get(f"/t/{key}/choices/1").text
    assert {"30", "90", "25", "20", "35", "95"} <= set(re.findall(r"\d+", question))


def test_its_exports(visitor):
    check_table(visitor, imported(visitor, "table.json"))
    check_tournament(visitor, imported(visitor, "tournament.json"))
