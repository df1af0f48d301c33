"""What each release stored and exported opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.history.copies import REDEAL, RIVALS, Copy, accepted, deal, upload
from tests.samples import MADE
from tests.simulator import record
from tests.visitor import Table, Visitor

RELEASED = Path(__file__).parents[1] / "released"
each_release = pytest.mark.parametrize("release", ["1", "2", "3", "4"])


def stored(release, query):
    address = f"{(RELEASED / release / 'scorekeeper.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as db:
        return db.execute(query).fetchall()


def frozen(release, name):
    return json.loads((RELEASED / release / name).read_bytes())


@pytest.fixture
def table(release, make_app, tmp_path):
    """The first table of the release's database."""
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / release / "scorekeeper.db", tmp_path / "data")
    return Copy(Visitor(make_app()), *stored(release, "SELECT key, watch_key FROM tables")[0])


def games_of(copy):
    return [copy.game(game["number"]) for game in copy.export()["games"]]


@each_release
def test_its_database_and_its_export_give_its_reports(app, table, release):
    file = frozen(release, "table.json")
    for copy in (table, Copy.of_file(app, file)):
        games = games_of(copy)
        assert [game["report"] for game in games] == frozen(release, "reports.json")
        for game, exported in zip(games, file["games"], strict=True):
            for key in ("id", "started", "note", "players", "deals"):
                assert game["record"].get(key) == exported.get(key)
    assert table.visitor.get(f"/t/{table.watch_key}/games/1").status == 200


@each_release
def test_its_revisions_and_history_stay_and_every_change_can_be_undone(table, release):
    query = "SELECT number, revision FROM games WHERE table_id = 1 AND NOT deleted"
    for number, revision in stored(release, query):
        assert table.game(number)["revision"] == revision
        history = accepted(table.open(f"/games/{number}/history"))
        assert sum(tag == "li" for tag, _ in history.tags) == revision
    latest, steps = table.record(), 0
    while "/undo" in table.open("/games/1").html:
        table.press("undo")
        steps += 1
    assert table.totals == [59, 112, -108]
    for _ in range(steps):
        table.press("redo")
    assert table.record() == latest


@pytest.mark.parametrize("release", ["1"])
def test_a_deleted_game_can_be_brought_back(table):
    table.press("restore", 4)
    assert len(table.sheets()) == 4


@pytest.mark.parametrize("release", ["2", "3", "4"])
def test_its_open_question_and_its_deal_being_played_stay(table):
    assert table.game(2)["playing"]["trump"] == "bells"
    assert table.questions == [f"{table.url}/choices/1"]
    before = table.firsts(2)
    assert table.question().picks == [RIVALS]
    table.question().answer("both")
    assert (table.firsts(2)[:-1], table.questions) == (before, [])


def go_on(table):
    table.rename(table.players()[0][1], "Zoli")
    table.correct(0, deal(70))
    table.remove(1)
    table.write(REDEAL, number=2)
    table.press("again", table.current)


@each_release
@pytest.mark.parametrize("since", [lambda table: None, go_on], ids=["at once", "later"])
def test_its_export_changes_nothing_in_its_own_database(table, release, since):
    since(table)
    before = games_of(table), table.questions, table.current
    for _ in range(2):
        assert "Games added: 0." in accepted(table.upload(frozen(release, "table.json"))).text
        assert (games_of(table), table.questions, table.current) == before


@each_release
def test_a_table_made_from_its_export_meets_its_database(app, table, release):
    copy = Copy.of_file(app, frozen(release, "table.json"))
    questions = table.questions
    copy.correct(0, deal(70))
    table.remove(1)
    expected = [70, *table.firsts()[1:]]
    table.take(copy)
    copy.take(table)
    assert table.firsts() == copy.firsts() == expected
    assert (table.sheets(), table.questions) == (copy.sheets(), questions)


def test_a_deal_that_the_second_release_merged_under_other_rules_imports(app):
    file = record([{"taker": 0, "counts": [35, 20]}], 2, rules={"two_player_hand": 12})
    file |= {"id": "old", "started": "2026-03-07T18:00:00Z"}
    assert upload(Visitor(app), file).status == 422
    lineage = {"versions": {":two_player_hand": "1a2b3c4d 5e6f7a8b"}}
    assert Copy.of_file(app, file | {"lineage": lineage}).deals[0]["unchecked"]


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


@pytest.mark.parametrize("release", ["3", "4"])
def test_stakes_links_of_a_joined_table_and_a_tournament_stay(table, release):
    stakes = table.open("/evenings/2026-12-27/settle").fields
    assert [stakes[name] for name in ("per_game", "per_bukas", "unit")] == ["100", "20", "Ft"]
    ((joined,),) = stored(release, "SELECT key FROM former_tables")
    assert table.visitor.get(f"/t/{joined}/games/1").path == f"{table.url}/games/3"
    ((tournament,),) = stored(release, "SELECT key FROM tournaments")
    check_tournament(table.visitor, tournament)


@pytest.mark.parametrize("release", ["3", "4"])
def test_an_exported_tournament_imports(visitor, release):
    page = upload(visitor, frozen(release, "tournament.json"))
    check_tournament(visitor, page.path.split("/")[2])
