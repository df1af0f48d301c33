import csv
import io
import json
import re

import pytest

from tests.samples import FAILED, MADE, PENALTY, SHORT_GAME
from tests.simulator import record
from tests.visitor import Visitor, counts


@pytest.fixture
def table(visitor):
    return visitor.new_table(SHORT_GAME)


def upload(visitor, path, data):
    return visitor.send(visitor.get(path), file=(io.BytesIO(data), "games.json"))


def test_starting_skips_empty_seats_and_the_device_remembers_the_table(app, visitor):
    names = {"names-0": " Anna ", "names-2": "Gergő"}
    game = visitor.send(visitor.get("/"), names, first_dealer=2, target="301", two_player_hand=9)
    found = visitor.client.get(game.path.replace("/t/", "/api/tables/")).json["record"]
    assert (found["players"], found["first_dealer"]) == (["Anna", "Gergő"], 1)
    assert (found["rules"]["target"], found["rules"]["two_player_hand"]) == (301, 9)
    assert "Anna 0Gergő 0 Carry on" in visitor.get("/").text
    assert "Anna" not in Visitor(app).get("/").text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"names-1": "anna"}, "would be called “anna”"),
        ({"names-1": ""}, "2 to 4 names"),
        ({"names-1": "x" * 41}, "The limit is 40"),
        ({"target": "sok"}, "not “sok”"),
        ({"first_dealer": "3"}, "has no name"),
    ],
)
def test_a_refused_start_keeps_the_form(visitor, fields, words):
    typed = {"names-0": "Anna", "names-1": "Gergő", "failed_taker": "keeps_count"} | fields
    refused = visitor.send(visitor.get("/"), typed)
    assert (refused.status, words in refused.text) == (422, True)
    assert refused.fields.items() >= typed.items()


def test_the_language_follows_the_browser_until_it_is_switched(app):
    visitor = Visitor(app, "de, hu-HU;q=0.8, en;q=0.5")
    assert "Új parti" in visitor.get("/").text
    assert "The cards" in visitor.get("/prefer?lang=en&deck=french&back=/rules").text
    assert "four: jack" in visitor.get("/rules").text
    assert visitor.client.get("/prefer?back=//example.org").location == "/"


def test_the_tally_has_a_text_equivalent(visitor, table):
    labels = [attrs.get("aria-label") for _, attrs in visitor.get(table.game_url).tags]
    assert "V 50, strokes 80; numerals: 1, 1; bad points: 20" in labels


def test_a_deals_page_shows_its_arithmetic(visitor, table):
    text = visitor.get(f"{table.game_url}/deals/{table.deals[2]['id']}").text
    assert "Bukás! Csaba gets 130 bad points" in text
    assert "card points66 Béla+ 20 last trick+ 10 Count96" in text


def test_adjustments_have_no_number(visitor):
    table = visitor.new_table(record([{"adjust": [100, 50, 0]}, FAILED]))
    table.add("fine", PENALTY)
    table.add("second", MADE)
    game = visitor.get(table.game_url)
    assert re.findall(r"<small>(\d)</small>", game.html) == ["2", "1"]
    assert ">Deal 2</text>" in game.html
    assert "Deal 3" in visitor.get("/").text
    assert visitor.get(f"{table.game_url}/deals/second").text.startswith("Deal 2 ·")
    assert visitor.get(f"{table.game_url}/deals/fine").text.startswith("Penalty ·")
    visitor.press(f"{table.game_url}/deals/{table.deals[0]['id']}/remove", revision=3)
    history = visitor.get(f"{table.game_url}/history").html
    titles = ["Adjustment removed", "Deal 2 written", "Penalty written", "Game started"]
    assert re.findall(r"<b>(.*?)</b>", history) == titles


def test_a_page_names_a_deal_by_its_number_and_a_file_by_its_position(visitor):
    runs = [{"player": 0, "kind": "run", "length": 5}] * 2
    deals = [{"adjust": [100, 50]}, {"taker": 0, "counts": [270, 50], "melds": runs}]
    game = record(deals) | {"players": ["Anna", "Gergő"], "first_dealer": 0}
    table = visitor.new_table(game)
    form = visitor.get(f"{table.game_url}/setup/rules")
    assert "Deal 1: " in visitor.send(form, two_player_hand=9).text
    broken = game | {"rules": {"two_player_hand": 9}}
    assert "Deal 2: " in upload(visitor, "/import", json.dumps(broken).encode()).text
    error = visitor.client.post("/api/tables", json=broken).json["error"]
    assert (error["deal"], error["message"][:8]) == (2, "Deal 2: ")


def test_removing_undoing_and_redoing_show_in_the_history(visitor, table):
    visitor.press(f"{table.game_url}/deals/{table.deals[3]['id']}/remove", revision=1)
    assert table.totals == [59, 132, -108]
    assert "Undone: Penalty removed" in visitor.press(f"{table.game_url}/undo", revision=2).text
    assert "has changed in the meantime" in visitor.press(f"{table.game_url}/undo", revision=1).text
    assert table.totals == [59, 112, -108]
    visitor.press(f"{table.game_url}/redo", revision=3)
    assert "Redone: Penalty removed" in visitor.get(f"{table.game_url}/history").text


def test_other_house_rules_score_every_deal_again(visitor, table):
    visitor.send(visitor.get(f"{table.game_url}/setup/rules"), failed_taker="keeps_count")
    assert table.totals == [119, 112, -12]


def test_a_change_that_breaks_a_deal_is_refused_naming_it(visitor):
    table = visitor.new_table(record([{"taker": 0, "counts": [70, 50, 30, 12]}], 4))
    refused = visitor.send(visitor.get(f"{table.game_url}/setup/dealer"), first_dealer=0)
    assert "Deal 1: Anna deals and sits out" in refused.text
    assert table.game()["revision"] == 1


def test_penalties_and_paper_totals_need_no_minus(visitor, table):
    visitor.send(visitor.get(f"{table.game_url}/adjustment"), counts("", 12))
    page = visitor.get(f"{table.game_url}/adjustment?carry=1")
    visitor.send(page, counts(100, 200, 2) | {"signs-2": "-"}, dealer=1)
    assert table.totals == [100, 200, -2]
    assert table.game()["report"]["next_dealer"] == 1
    mending = visitor.get(f"{table.game_url}/deals/{table.deals[-1]['id']}/entry")
    visitor.send(mending, counts(51))
    assert table.totals == [51, 200, -2]


def test_play_again_starts_one_game_with_the_next_dealer(visitor):
    table = visitor.new_table(record([FAILED, {"adjust": [0, 500, 0]}]))
    for _ in range(2):
        assert visitor.press(f"{table.game_url}/again").path == f"{table.url}/games/2"
    assert table.game(2)["record"]["first_dealer"] == 0


def test_standings_follow_people_through_other_company(visitor):
    table = visitor.new_table(record([FAILED, MADE, {"adjust": [0, 400, 0]}]))
    names = {"names-0": "Gergo", "names-1": "Dóra", "names-2": "", "meant-Gergo": "Gergo"}
    visitor.send(visitor.get(f"{table.url}/new"), names, first_dealer=0)
    page = visitor.send(visitor.get(f"{table.url}/people"), old="Gergo", new="Gergő", merge="1")
    assert "1. Gergő 1 of 1 won 100% share 561 points" in page.text
    assert "Anna 0 of 1 won 0% share −41 points" in page.text
    gergo, anna = (visitor.get(f"{table.url}/player?name={n}").text for n in ("Gergő", "Anna"))
    assert "Took 50% 1 of 2 deals Bukás 0% 0 of 1 taken Average count 80 Best deal 90" in gergo
    assert "Took 50% 1 of 2 deals Bukás 100% 1 of 1 taken" in anna


def test_a_deleted_game_can_be_brought_back_but_a_table_cannot(visitor, table):
    visitor.send(visitor.get(f"{table.game_url}/delete"))
    assert visitor.get(table.game_url).status == 404
    assert "Deleted games" in visitor.get(table.url).text
    visitor.send(visitor.get(f"{table.url}/deleted"))
    assert table.totals == [59, 112, -108]
    visitor.send(visitor.get(f"{table.url}/delete"))
    assert visitor.get(f"/t/{table.watch_key}").status == 404


def test_times_are_the_tables_own(visitor):
    table = visitor.new_table(record([], started="2026-03-15T23:30:00Z"))
    visitor.send(visitor.get(f"{table.url}/settings"), zone="Europe/Budapest")
    assert "16 March 2026 00:30" in visitor.get(f"{table.game_url}/history").text


def test_a_download_imports_as_the_same_game_and_only_once(visitor, table):
    file = visitor.client.get(f"{table.url}/table.json").data
    copy = upload(visitor, "/import", file)
    assert visitor.client.get(f"{copy.path}/table.json").data == file
    game = visitor.client.get(f"{table.game_url}/game.json").data
    assert "Already here" in upload(visitor, f"{copy.path}/import", game).text


def test_an_import_is_all_or_nothing(visitor, table):
    games = [record([MADE]), record([MADE, MADE | {"counts": [1, 1, 1]}])]
    file = json.dumps({"format": "terc-table", "version": 1, "games": games}).encode()
    assert "Game 2: Deal 2: The sum is 3" in upload(visitor, f"{table.url}/import", file).text
    assert "error" in table.game(2)


def test_the_spreadsheet_has_numbers_as_numbers_and_names_as_text(visitor):
    table = visitor.new_table(record([FAILED | {"note": "@x"}], ["=1+1", "Gergő", "007"]))
    text = visitor.client.get(f"{table.url}/table.csv").data.decode("utf-16")
    rows = list(
        csv.DictReader(io.StringIO(text), dialect="excel-tab", quoting=csv.QUOTE_NONNUMERIC)
    )
    assert [(row["Player"], row["Score"]) for row in rows] == [
        ("'=1+1", -71),
        ("Gergő", 71),
        ("'007", 22),
    ]
    assert rows[0]["Note"] == "'@x"


@pytest.mark.parametrize(
    "pasted", ["{key}", " Gyere: http://terc.example/t/{key}/latest?deck=french. "]
)
def test_the_start_page_takes_a_pasted_link(app, table, pasted):
    stranger = Visitor(app)
    opened = stranger.get("/open", query_string={"link": pasted.format(key=table.watch_key)})
    assert opened.path == f"/t/{table.watch_key}/games/1"
    assert "leads to no table" in stranger.get("/open", query_string={"link": "x" * 24}).text


def test_a_carry_over_is_called_one_even_below_zero(visitor):
    table = visitor.new_table(record([]))
    form = visitor.get(f"{table.game_url}/adjustment?carry=1")
    assert "Carried over" in visitor.send(form, counts("-40")).text
    history = visitor.get(f"{table.game_url}/history").text
    assert ("Totals carried over" in history, "Penalty" in history) == (True, False)


def test_a_running_server_keeps_its_own_scripts_through_an_upgrade(visitor, monkeypatch, tmp_path):
    address = re.search(r'"(/static/\w+/taps.js)"', visitor.get("/").html)[1]
    (tmp_path / "taps.js").write_text("// The next release's.")
    monkeypatch.setattr("scorekeeper.web.assets.STATIC", tmp_path)
    with visitor.client.get(address) as answer:
        assert answer.text.startswith("// One tap")
