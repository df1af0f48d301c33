"""Files and messages that are large, or that meet a full disk."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.released import unpacked
from scorekeeper.record import read_archive
from scorekeeper.rules.errors import Outage
from scorekeeper.storage import games
from scorekeeper.sync.imports import import_archive
from scorekeeper.words.refusals import explain
from tests.pocket.test_kept import Copy, Kept
from tests.simulator import record
from tests.sync.places import Place, deal
from tests.visitor import Visitor


def archive(count, *deals):
    each = (record(deals, id=f"g{n}", started="2026-01-01T19:00:00+00:00") for n in range(count))
    return {"format": "terc-table", "version": 1, "games": list(each)}


def test_a_merge_under_other_house_rules_exports_and_imports(visitor):
    here = Place.begun(visitor, players=["Anna", "Béla"], rules={"two_player_hand": 9})
    there = here.copy()
    here.setup("rules", two_player_hand="12")
    there.write({"taker": 0, "counts": [35, 20]})
    here.take(there)
    assert (here.deals[0]["unchecked"], here.copy().totals) == (True, [35, 20])
    as_version_2 = here.export()
    del as_version_2["games"][0]["deals"][0]["unchecked"]
    assert here.upload(as_version_2, url="").status == 200


def test_an_import_that_a_full_disk_stops_says_how_far_it_got(database):
    table = import_archive(database, read_archive(archive(40))).table
    further = read_archive(archive(40, *[deal(81, note="x" * 200)] * 4))
    with database.reading() as db:
        pages = db.execute("PRAGMA page_count").fetchone()[0]
        db.execute(f"PRAGMA max_page_count = {pages + 10}")
    with pytest.raises(Outage) as stopped:
        import_archive(database, further, table)
    merged = sum(bool(each.game.deals) for _, each in games.records(database, table))
    assert 0 < merged < 40
    assert f"stopped after {merged} of 40 games" in explain(stopped.value)


def test_a_game_with_other_players_or_named_twice_is_listed_as_refused(visitor):
    table = Place.begun(visitor, deal(81))
    own = table.export()["games"][0]
    for sent in ([record([], 2, id=own["id"])], [own, own]):
        body = {"games": [{"record": each} for each in sent]}
        answer = visitor.client.post(f"/api/tables/{table.key}/sync", json=body).json
        assert [each["game"] for each in answer["refused"]] == [len(sent) - 1]


def test_a_lineage_with_thousands_of_twins_of_one_deal_is_merged(visitor):
    table = Place.begun(visitor, deal(81))
    (own,) = table.export()["games"]
    own["lineage"]["twins"] = {f"twin{n}": own["deals"][0]["id"] for n in range(8000)}
    own["deals"].append(deal(82, id="further"))
    answer = visitor.client.post(f"/api/tables/{table.key}/sync", json={"games": [{"record": own}]})
    assert (answer.json["refused"], table.firsts()) == ([], [81, 82])


def test_a_sync_carries_only_what_changed(app, tmp_path):
    database = app.extensions["scorekeeper"].database
    server = Copy(database, import_archive(database, read_archive(archive(60))).table.key)
    phone = Kept(tmp_path, app.test_client(), server.key)
    phone.server = server
    with closing(phone.phone):
        phone.ends_equal()
        assert len(phone.send()[0]) < 100
        for side in (phone, server):
            side.add(deal(81))
            said, response = phone.send()
            assert len(said) + len(response.data) < 3000
            phone.hear(said, response)
            phone.ends_equal()


OLD_PHONE = """
import json, sys, urllib.request
from scorekeeper.pocket.phone import Phone
from scorekeeper.record import read_deal
from scorekeeper.rules.game import rematch
from scorekeeper.storage import deals, games, tables
folder, root, key = sys.argv[1:]
phone = Phone(folder, root, compiled=False)
database = phone._database

def sync():
    for _ in range(3):
        news, headers = phone.news(key), {"Content-Type": "application/json"}
        asked = urllib.request.Request(f"{root}api/tables/{key}/sync", news.encode(), headers)
        phone.hear(key, news, urllib.request.urlopen(asked).read().decode())

sync()
table = tables.find(database, key)
games.start(database, table, rematch(games.find(database, table, 1).score), after=1)
for revision, deal in enumerate(json.loads(input("ready\\n")), 1):
    deals.add(database, table, 2, revision, read_deal(deal, 3))
sync()
print([[d.result.counts[0] for d in each.game.deals] for _, each in games.records(database, table)])
"""


def test_a_phone_of_version_2_plays_again_beside_the_server(own_server, make_app, tmp_path):
    table = Place.begun(Visitor(make_app()), deal(80))
    command = [sys.executable, "-c", OLD_PHONE, tmp_path / "phone", f"{own_server.url}/", table.key]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **unpacked("a66a2d8", tmp_path), **pipes) as phone:
        assert phone.stdout.readline() == "ready\n"
        table.press("again")
        table.write(deal(81), deal(82), number=2)
        said, _ = phone.communicate(json.dumps([deal(82, id="a"), deal(83, id="b")]))
    assert (json.loads(said), table.firsts(2)) == ([[80], [81, 82, 83]], [81, 82, 83])
    assert len(table.export()["games"]) == 2
