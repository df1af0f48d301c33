"""A server and a kept phone of the third release, which have both gone on since their last sync."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.history.copies import Copy, KeptCopy, accepted
from tests.visitor import Visitor

FROZEN = Path(__file__).parents[1] / "released" / "3" / "kept"
SHOWN = json.loads((FROZEN / "shown.json").read_bytes())


@pytest.fixture
def ends(tmp_path, make_app):
    for name, folder in (("server", "data"), ("phone", "phone")):
        (tmp_path / folder).mkdir()
        shutil.copyfile(FROZEN / f"{name}.db", tmp_path / folder / "scorekeeper.db")
    server = Copy(Visitor(make_app()), SHOWN["key"])
    phone = KeptCopy(tmp_path / "phone", server, meet=False)
    yield {"server": server, "phone": phone}
    phone.close()


def outline(copy, number):
    report = copy.game(number)["report"]
    return {"players": report["players"], "totals": report["totals"]}


@pytest.mark.parametrize("end", ["server", "phone"])
def test_each_game_opens_whole_and_its_last_change_can_be_undone(ends, end):
    copy, games = ends[end], {int(number): each for number, each in SHOWN[end]["games"].items()}
    for number, shown in games.items():
        for key in ("revision", "report", "playing"):
            assert copy.game(number)[key] == shown["api"][key]
        history = copy.open(f"/games/{number}/history")
        assert sum(tag == "li" for tag, _ in history.tags) == len(shown["history"])
        for line in shown["history"]:
            title = re.match(r"(.*?) \d+ December 2026 \d\d:\d\d", line)[0]
            assert title.replace("Player renamed", "Player changed") in history.text
    for number, shown in games.items():
        if shown["after_undo"]["changed"]:
            copy.press("undo", number)
        assert outline(copy, number).items() <= shown["after_undo"].items()


def test_undo_of_a_rename_reaches_all_of_its_games(ends):
    phone = ends["phone"]
    phone.press("undo", 5)
    assert "Dóri" not in json.dumps(phone.players(), ensure_ascii=False)
    phone.press("redo", 5)
    assert "Dóra" not in json.dumps(phone.players(), ensure_ascii=False)


def test_old_links_stakes_and_the_change_of_company_are_there(ends):
    server = ends["server"]
    for link, leads_to in SHOWN["old_links"].items():
        assert server.visitor.get(link).path == leads_to
    assert [(each["game"], each["bukas"]) for each in server.export()["stakes"]] == [
        ("200.0", "50.0")
    ]
    for copy in ends.values():
        assert copy.record(5)["continues"] == copy.record(4)["id"]
        assert copy.record(5)["deals"][0]["carried"]
        assert copy.questions == [each["path"] for each in SHOWN["server"]["questions"]]


def test_the_two_sync_with_nothing_lost_or_doubled(ends):
    ends["phone"].sync()
    for end, copy in ends.items():
        shown = SHOWN["after_next_sync"][end]["games"]
        assert {
            str(g["number"]): outline(copy, g["number"]) for g in copy.export()["games"]
        } == shown
        assert len(copy.questions) == 1
        assert copy.question().picks == [["ours", "theirs"]]
    assert ends["server"].game(5)["playing"] == SHOWN["phone"]["games"]["5"]["api"]["playing"]


@pytest.mark.parametrize("end", ["server", "phone"])
@pytest.mark.parametrize("sync_first", [True, False])
def test_the_open_question_is_answered_once(ends, end, sync_first):
    if sync_first:
        ends["phone"].sync()
    ends[end].question().answer("ours")
    ends["phone"].sync()
    for copy in ends.values():
        assert not copy.questions
        assert outline(copy, 4) == SHOWN["after_next_sync"][end]["games"]["4"]


@pytest.mark.parametrize(("end", "file"), [("server", "table.json"), ("phone", "phone-table.json")])
def test_its_own_export_changes_nothing(ends, end, file):
    before = {number: ends[end].game(int(number)) for number in SHOWN[end]["games"]}
    page = accepted(ends[end].upload(json.loads((FROZEN / file).read_bytes())))
    assert "Games added: 0." in page.text
    assert {number: ends[end].game(int(number)) for number in before} == before
    assert len(ends[end].questions) == 1


def test_a_phone_that_has_not_upgraded_is_not_told_that_its_link_has_ended(ends):
    response = ends["server"].client.post(f"/api/tables/{SHOWN['key']}/sync", json={"cursor": None})
    assert (response.status_code, response.json["error"]["code"]) == (409, "stale")
