"""A file meets a table that may have its games already."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from tests.samples import FAILED, MADE, SHORT_GAME
from tests.simulator import record
from tests.visitor import Table, Visitor

RELEASED = Path(__file__).parent.parent / "released" / "1"
THREE = [{"taker": 0, "counts": [90 + more, 30, 25]} for more in range(3)]
CORRECTED = {"taker": 0, "counts": [80, 51, 22]}


def upload(visitor, url, file):
    data = file if isinstance(file, bytes) else json.dumps(file).encode()
    return visitor.send(visitor.get(f"{url}/import"), file=(io.BytesIO(data), "file"))


def opened(visitor, page):
    return Table(visitor, page.path.split("/")[2], None)


def export(table):
    return table.client.get(f"{table.url}/table.json").json


def archive(*games):
    return {"format": "terc-table", "version": 1, "games": list(games)}


def dated(year, **more):
    return record([MADE], id=f"of{year}", started=f"{year}-01-01T19:00:00+01:00", **more)


def current(visitor, table):
    return int(visitor.get(f"{table.url}/latest").path.rsplit("/", 1)[1])


def correct(table, deal):
    body = {"revision": table.game()["revision"], "deal": deal}
    assert (
        table.client.put(f"{table.api}/deals/{table.deals[0]['id']}", json=body).status_code == 200
    )


def edit(game):
    game["deals"][0] |= CORRECTED
    game["deals"] += THREE


def counts(table):
    return [deal.get("counts") for deal in table.deals]


@pytest.fixture
def table(visitor):
    return visitor.new_table(record([FAILED]))


def test_changes_from_another_server_are_taken_once_and_can_be_undone(visitor, table, make_app):
    old, away = export(table), Visitor(make_app())
    assert not {"lineage", "number"} & table.game()["record"].keys()
    copy = opened(away, upload(away, "", old))
    assert not {"lineage", "number"} & copy.game()["record"].keys()
    correct(copy, CORRECTED)
    for index, deal in enumerate(THREE):
        copy.add(f"away{index}", deal)
    assert "Merged with the file's changes: 1." in upload(visitor, table.url, export(copy)).text
    for file in (export(copy), old):
        assert "Already here" in upload(visitor, table.url, file).text
    assert (table.deals, len(table.deals), table.game()["revision"]) == (copy.deals, 4, 2)
    visitor.press(f"{table.game_url}/undo", revision=2)
    assert counts(table) == [FAILED["counts"]]


@pytest.mark.parametrize("without", ["", "lineage"])
def test_a_file_edited_by_hand_is_taken_once(visitor, table, without):
    game = export(table)["games"][0]
    game.pop(without, None)
    edit(game)
    assert "Merged" in upload(visitor, table.url, game).text
    assert "Already here" in upload(visitor, table.url, game).text
    assert counts(table) == [deal["counts"] for deal in (CORRECTED, *THREE)]


def test_a_released_export_meets_its_database(make_app, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / "scorekeeper.db", tmp_path / "data")
    visitor = Visitor(make_app())
    listing = CliRunner().invoke(main, ["tables", "--data", tmp_path / "data"]).output
    table = Table(visitor, listing.split("/t/")[1].split()[0], None)
    file = json.loads((RELEASED / "table.json").read_bytes())
    assert "left as they are: 3." in upload(visitor, table.url, file).text
    assert current(visitor, table) == 3
    assert "Numbered anew" in upload(visitor, "", file).text
    before = counts(table)
    edit(file["games"][0])
    page = upload(visitor, table.url, file)
    # The file does not tell whether its first deal is older or newer than this one.
    assert ("/choices/" in page.path, counts(table)) == (True, before)
    visitor.send(page, answer="theirs")
    assert counts(table) == [CORRECTED["counts"], *before[1:], *(deal["counts"] for deal in THREE)]
    assert "left as they are: 3." in upload(visitor, table.url, file).text


def test_the_command_names_what_it_leaves_and_the_page_asks(make_app, tmp_path):
    visitor = Visitor(make_app())
    table = visitor.new_table(record([FAILED, MADE]))
    game = export(table)["games"][0]
    edit(game)
    del game["deals"][1]
    game["rules"]["target"] = 1001
    correct(table, MADE)
    before = export(table)
    command = ["import", "-", "--table", table.key, "--data", tmp_path / "data"]
    said = CliRunner().invoke(main, command, json.dumps(game)).output
    assert "Deal 1, Deal 2, Deal 3, Deal 4, the removal of deal 2 here, the house rules." in said
    assert export(table) == before
    assert visitor.get(f"{table.url}/choices/1").path != f"{table.url}/choices/1"
    for _ in range(2):
        page = upload(visitor, table.url, game)
        assert (page.path, "you choose: 1." in page.text) == (f"{table.url}/choices/1", True)


def test_when_the_same_id_is_another_game(visitor, table):
    game = export(table)["games"][0] | {"started": "2020-01-01T19:00:00+01:00"}
    assert "Merged" in upload(visitor, table.url, game).text
    del game["lineage"]
    pair = game | {"players": ["Anna", "Gergő"], "first_dealer": 0, "deals": []}
    for other in (pair, game | {"started": "2021-01-01T19:00:00+01:00"}):
        assert "Games added: 1." in upload(visitor, table.url, other).text
        assert "Already here" in upload(visitor, table.url, other).text


def test_a_file_from_before_the_date_changed_is_the_same_game(visitor):
    table = visitor.new_table(dated(2020))
    upload(visitor, table.url, export(table)["games"][0] | {"started": "2019-01-01T19:00"})
    assert "Already here" in upload(visitor, table.url, dated(2020)).text
    assert table.game()["record"]["started"].startswith("2019")


def test_older_games_leave_the_running_one_current(visitor):
    table = visitor.new_table(dated(2022))
    page = upload(visitor, table.url, archive(dated(2021), dated(2020), SHORT_GAME))
    listed = [tag["id"] for _, tag in page.tags if tag.get("id", "").startswith("game-")]
    assert (current(visitor, table), listed) == (1, ["game-4", "game-1", "game-2", "game-3"])
    visitor.press(f"{table.game_url}/delete")
    assert "data-next-game" not in visitor.get(table.game_url).html
    assert "brought back by the file: 1." in upload(visitor, table.url, dated(2022)).text
    for number in (1, 1):
        assert visitor.press(f"{table.url}/games/{number}/again").path.endswith("/games/5")
    visitor.press(f"{table.game_url}/delete")
    assert "data-next-game" in visitor.get(table.game_url).html
    upload(visitor, table.url, dated(2099))
    assert current(visitor, table) == 6
    visitor.press(f"{table.url}/games/6/again")
    assert current(visitor, table) == 7


def test_games_keep_their_numbers_where_those_are_free(visitor):
    table = opened(visitor, upload(visitor, "", archive(*map(dated, range(2020, 2024)))))
    visitor.press(f"{table.url}/games/2/delete")
    correct(table, FAILED)
    file = export(table)
    assert [game["number"] for game in file["games"]] == [1, 3, 4]
    assert export(opened(visitor, upload(visitor, "", file))) == file
    other = visitor.new_table(file["games"][2] | {"id": "other"})
    assert "not given: 1." in upload(visitor, other.url, file).text
    found = {game["id"]: game["number"] for game in export(other)["games"]}
    assert found == {"other": 1, "of2022": 3, "of2023": 4, "of2020": 5}


def test_other_kinds_of_file_get_one_line_naming_the_right_one(visitor, table, tmp_path):
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as file:
        file.writestr("table.json", "{}")
    own = [table.client.get(f"{table.game_url}/{name}").data for name in ("game.csv", "sheet.pdf")]
    backup = (RELEASED / "scorekeeper.db").read_bytes()
    for data in (*own, zipped.getvalue(), backup, b"{\\rtf1 Anna}", "Gergő;1".encode("cp1250")):
        result = CliRunner().invoke(main, ["import", "-", "--data", tmp_path], data)
        (line,) = result.output.splitlines()
        assert (result.exit_code, ".json file" in line, "restore" in line) == (
            1,
            True,
            data == backup,
        )
        assert line in upload(visitor, table.url, data).text


def test_sorted_keys_do_not_make_a_later_deal_look_removed(visitor):
    table = visitor.new_table(record([FAILED | {"id": "z"}]))
    older = table.game()["record"]
    table.add("a", MADE)
    file = json.dumps(export(table), sort_keys=True).encode()
    copy = opened(visitor, upload(visitor, "", file))
    assert "Already here" in upload(visitor, copy.url, older).text
    assert copy.deals == table.deals


def test_a_stray_line_above_a_record_is_named(visitor, table):
    file = visitor.client.get(f"{table.game_url}/game.json").data
    assert "“// ours” at line 1" in upload(visitor, table.url, b"// ours\n" + file).text
