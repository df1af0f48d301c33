"""A file meets a table that may have its games already. Whatever is exported imports."""

import io
import json
import re
import zipfile

import pytest
from click.testing import CliRunner

from scorekeeper import limits
from scorekeeper.cli import main
from scorekeeper.record.decoding import containers_in
from tests.history.copies import Copy, accepted, deal, table_file, upload
from tests.samples import SHORT_GAME
from tests.simulator import play_game, record

FIVE = table_file(*(record([deal(61, note="ő[" * 50)], id=f"game{n}") for n in range(5)))


def dated(year, **more):
    return record([deal(61)], id=f"of{year}", started=f"{year}-01-01T19:00:00+01:00", **more)


def edited(game):
    first, *others = game["deals"]
    return game | {"deals": [first | deal(70), *others, deal(71), deal(72)]}


def test_changes_from_another_copy_are_taken_once_and_can_be_undone(ours, theirs):
    older = ours.export()
    theirs.correct(0, deal(70))
    theirs.write(deal(63))
    assert "Merged with the file's changes: 1." in ours.take(theirs).text
    for file in (theirs.export(), older):
        assert "Already here" in ours.upload(file).text
    assert (ours.deals, ours.game()["revision"]) == (theirs.deals, 2)
    ours.press("undo")
    assert ours.firsts() == [61, 62]


def test_an_export_edited_by_hand_is_taken_once(ours):
    file = edited(ours.export()["games"][0])
    assert "Merged" in ours.upload(file).text
    assert "Already here" in ours.upload(file).text
    assert ours.firsts() == [70, 62, 71, 72]


def test_a_plain_file_cannot_tell_whether_its_correction_is_the_newer(ours):
    file = edited(ours.record())
    assert "/choices/" in ours.upload(file).path
    ours.question().answer("theirs")
    assert "Already here" in ours.upload(file).text
    assert ours.firsts() == [70, 62, 71, 72]


def test_a_plain_file_carries_a_game_on_but_brings_back_no_removed_deal(ours):
    further = ours.record()
    further["deals"].append(deal(63, id="elsewhere"))
    assert "Merged" in ours.upload(further).text
    ours.remove(2)
    assert "Already here" in ours.upload(further).text
    assert ours.firsts() == [61, 62]


def test_a_plain_file_removes_no_deal_that_it_never_saw(ours, theirs):
    ours.insert(0, deal(70))
    for first in (63, 64):
        theirs.write(deal(first))
        ours.upload(theirs.record())
    assert (ours.firsts(), ours.questions) == ([70, 61, 62, 63, 64], [])


def test_an_older_plain_file_changes_nothing_in_a_copy_that_never_was_so(ours):
    older = ours.record()
    ours.write(deal(63))
    copy = ours.copy()
    assert "Already here" in copy.upload(older).text
    assert copy.deals == ours.deals


def test_a_file_without_ids_is_not_doubled(app):
    table = Copy.of_file(app, file := table_file(SHORT_GAME, SHORT_GAME))
    assert "left as they are: 2." in table.upload(file).text
    assert len(table.sheets()) == 2


def test_the_command_names_what_it_leaves_and_the_page_asks(make_app, tmp_path):
    table = Copy.begun(make_app(), deal(61), deal(62))
    file = edited(table.export()["games"][0])
    file["rules"]["target"] = 1001
    table.correct(0, deal(63))
    before = table.export()
    command = ["import", "-", "--table", table.key, "--data", tmp_path / "data"]
    said = CliRunner().invoke(main, command, json.dumps(file)).output
    assert "Not taken from the file: Deal 1, Deal 3, Deal 4" in said
    assert table.record()["deals"] == before["games"][0]["deals"]
    for _ in range(2):
        page = table.upload(file)
        assert [page.path] == table.questions
        assert "you choose: 1." in page.text


def test_the_same_id_with_another_number_of_players_is_another_game(ours):
    pair = record([], 2, id=ours.record()["id"])
    assert "Games added: 1." in ours.upload(pair).text
    assert "Already here" in ours.upload(pair).text
    assert ours.sheets() == [[61, 62], []]


def test_a_plain_file_with_our_id_and_another_date_may_be_another_game(app):
    table, other = Copy.of_file(app, dated(2020)), dated(2021) | {"id": "of2020"}
    other["deals"] = [deal(62)]
    table.upload(other)
    table.question().answer(answer="separate")
    assert "Already here" in table.upload(other).text
    assert len(table.sheets()) == 2


def test_a_file_from_before_the_date_changed_is_the_same_game(app):
    table = Copy.of_file(app, dated(2020))
    table.setup("about", day="2019-01-01")
    assert "Already here" in table.upload(dated(2020)).text
    assert table.record()["started"].startswith("2019")


def test_older_games_leave_the_running_one_current(app):
    table = Copy.of_file(app, dated(2022))
    table.upload(table_file(dated(2021), dated(2020), SHORT_GAME))
    assert (table.current, len(table.sheets())) == (1, 4)
    for _ in range(2):
        assert table.press("again").path.endswith("/games/5")
    table.upload(dated(2099))
    assert table.current == 6
    table.press("again", 6)
    assert table.current == 7


def test_a_deleted_game_comes_back_only_with_a_file_that_has_changed_it(ours, theirs):
    ours.press("delete")
    assert "Deleted here, and left so: 1." in ours.take(theirs).text
    theirs.write(deal(63))
    assert "brought back by the file: 1." in ours.take(theirs).text
    assert ours.sheets() == [[61, 62, 63]]


def test_games_keep_their_numbers_where_those_are_free(app):
    table = Copy.of_file(app, table_file(*map(dated, range(2020, 2024))))
    table.press("delete", 2)
    file = table.export()
    assert [game["number"] for game in table.copy().export()["games"]] == [1, 3, 4]
    other = Copy.begun(app, id="other")
    assert "not given: 1." in other.upload(file).text
    found = {game["id"]: game["number"] for game in other.export()["games"]}
    assert found == {"other": 1, "of2022": 3, "of2023": 4, "of2020": 5}


@pytest.mark.seeds(3)
def test_export_then_import_changes_nothing(app, seed):
    games = [play_game(seed * 3 + index, length=4) for index in range(3)]
    games[0]["players"][0] = "#Ő <b> 🂡"
    table = Copy.of_file(app, table_file(*games))
    table.remove(0)
    file = table.export()
    copy = Copy.of_file(app, json.dumps(file, sort_keys=True).encode())
    assert copy.export() == file
    assert "left as they are: 3." in copy.upload(file).text
    assert copy.export() == file


def test_an_open_question_and_the_deal_being_played_travel_in_the_file(ours, theirs):
    ours.write(deal(63))
    theirs.write(deal(64))
    ours.take(theirs)
    ours.set_playing({"taker": 1})
    third = ours.copy()
    assert third.playing["taker"] == 1
    third.question().answer("theirs")
    ours.take(third)
    assert (ours.firsts(), ours.questions) == ([61, 62, 64], [])


@pytest.mark.parametrize("limit", ["IMPORT_BYTES", "IMPORT_CONTAINERS", "IMPORT_GAMES"])
def test_a_table_just_past_a_limit_comes_in_two_parts_that_import(app, limit, monkeypatch):
    table = Copy.of_file(app, FIVE)
    whole = table.client.get(f"{table.url}/table.json").data
    needs = {"IMPORT_BYTES": len(whole), "IMPORT_CONTAINERS": containers_in(whole)}
    with monkeypatch.context() as patch:
        patch.setattr(limits, limit, needs.get(limit, 5) - 1)
        assert upload(table.visitor, whole).status in (413, 422)
        offer = table.client.get(f"{table.url}/table.json")
        links = re.findall(r'href="([^"]*part=\d)"', offer.text)
        first, second = (table.client.get(link).data for link in links)
        assert (offer.status_code, table.open("/table.json?part=3").status) == (300, 404)
        copy = Copy.of_file(app, first)
        accepted(copy.upload(second))
    assert copy.export() == json.loads(whole)


def test_the_import_command_takes_a_file_past_every_limit(tmp_path, monkeypatch):
    for limit in ("IMPORT_BYTES", "IMPORT_CONTAINERS", "IMPORT_GAMES"):
        monkeypatch.setattr(limits, limit, 2)
    result = CliRunner().invoke(main, ["import", "-", "--data", tmp_path], json.dumps(FIVE))
    assert "Games added: 5." in result.output


def test_the_longest_game_is_scored_though_it_is_larger_than_a_request(app):
    game = play_game(1, 2, limits.DEALS_PER_GAME)
    for each in game["deals"]:
        each["note"] = "🂡" * limits.NOTE_LENGTH
    (exported,) = Copy.of_file(app, game).export()["games"]
    # As another program may write it out again.
    text = json.dumps(exported, indent=2)
    assert len(text) > limits.REQUEST_BYTES
    assert CliRunner().invoke(main, ["score", "-", "--json"], text).exit_code == 0


def test_an_import_that_a_full_disk_stops_says_how_far_it_got(make_app):
    app, games = make_app(), [record([], id=f"g{n}", started="2026-01-01") for n in range(40)]
    table = Copy.of_file(app, table_file(*games))
    with app.extensions["scorekeeper"].database.reading() as db:
        pages = db.execute("PRAGMA page_count").fetchone()[0]
        db.execute(f"PRAGMA max_page_count = {pages + 10}")
    further = [deal(first, note="x" * 200) for first in range(61, 65)]
    page = table.upload(table_file(*(game | {"deals": further} for game in games)))
    merged = sum(map(bool, table.sheets()))
    assert 0 < merged < 40
    assert f"stopped after {merged} of 40 games" in page.text


def test_other_kinds_of_file_get_one_line_naming_the_right_one(ours, tmp_path):
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as file:
        file.writestr("table.json", "{}")
    own = [ours.client.get(f"{ours.game_url}/{name}").data for name in ("game.csv", "sheet.pdf")]
    for data in (*own, zipped.getvalue(), b"{\\rtf1 Anna}", "Gergő;1".encode("cp1250")):
        result = CliRunner().invoke(main, ["import", "-", "--data", tmp_path], data)
        (line,) = result.output.splitlines()
        assert (result.exit_code, ".json file" in line) == (1, True)
        assert line in ours.upload(data).text


def test_a_stray_line_above_a_record_is_named(ours):
    file = ours.client.get(f"{ours.game_url}/game.json").data
    assert "“// ours” at line 1" in ours.upload(b"// ours\n" + file).text
