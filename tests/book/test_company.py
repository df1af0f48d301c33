"""A change of company: two sheets that are one game."""

import re

import pytest

from scorekeeper import limits
from tests.history.copies import Copy, KeptCopy, table_file, typed, upload
from tests.samples import FAILED, WITH_MELDS
from tests.simulator import record
from tests.visitor import Visitor, counts, pdf_pages

DAY = "2026-03-14"
SETTLE = f"/evenings/{DAY}/settle"
BEST = {"taker": 1, "counts": [10, 140, 12]}


@pytest.fixture
def table(app):
    """Anna fails three times and leaves. Béla goes on from 353 and Csaba from 78, with Dóra."""
    table = Copy.begun(app, FAILED, FAILED, FAILED, BEST, started=f"{DAY}T19:00Z")
    table.form("/games/1/go-on", {"staying": ["Béla", "Csaba"], "names-0": "Dóra"})
    return table


def totals(table, number=2):
    return table.game(number)["report"]["totals"]


def test_both_sheets_count_once_on_the_first_ones_evening(table):
    table.write(FAILED | {"taker": 2}, {"adjust": [100, 0, 0]}, number=2)
    page = table.form(SETTLE, per_game="100", per_bukas="20", unit="Ft")
    assert "Game 1+2 · Winner: Béla" in page.text
    assert (
        "Csaba → Béla 100 Ft Dóra → Béla 100 Ft Into the kitty Anna 60 Ft Dóra 20 Ft" in page.text
    )
    assert "Highest count 140 points Béla 14 March 2026" in table.open("/records").text
    assert "1. Béla 1 of 1 won" in table.open().text
    assert table.open("/games/1/result").text == table.open("/games/2/result").text


def test_the_first_sheet_is_closed_until_the_second_is_deleted(table):
    answer = table.add("more", {"adjust": [0, 400, 0]})
    assert (answer.status_code, answer.json["error"]["code"]) == (409, "game_over")
    assert table.play({"taker": 0}).status_code == 409
    assert "This sheet is closed" in table.open("/games/1").text
    assert "Game 1+2 · Sheet closed" in table.open("/games/1").text
    assert "needs" not in table.open("/games/1").text
    assert "Carry over" not in table.open("/games/1/more").text
    assert "Game 1+2 · Deal 1" in table.open("/games/2").text
    assert "The earlier deals are on the sheet before" in table.open("/games/2").text
    table.form("/games/2/delete")
    assert table.add("more", {"adjust": [0, 10, 0]}).status_code == 201


def test_a_correction_and_its_undo_reach_the_totals_that_were_carried_on(table):
    table.write({"adjust": [1, 2, 3]}, number=2)
    table.form("/games/2/go-on", {"staying": ["Béla", "Dóra"]})
    table.correct(3, {"taker": 1, "counts": [10, 130, 22]})
    assert (totals(table), totals(table, 3)) == ([344, 90, 3], [344, 3])
    table.press("undo")
    assert (totals(table), totals(table, 3)) == ([354, 80, 3], [354, 3])


def test_undo_on_the_second_sheet_leaves_what_was_passed_on(table):
    table.write({"adjust": [1, 2, 3]}, number=2)
    table.correct(3, {"taker": 1, "counts": [10, 130, 22]})
    table.setup("about", day="2026-01-04")
    for button, expected in (("undo", [343, 88, 0]), ("redo", [344, 90, 3])):
        table.press(button, 2)
        assert (totals(table), table.record(2)["started"][:10]) == (expected, "2026-01-04")
    assert "Brought in line with the earlier sheet" in table.open("/games/2/history").text


def test_undo_on_the_second_sheet_leaves_what_a_kept_phone_passed_on(table, tmp_path):
    phone = KeptCopy(tmp_path / "phone", table)
    phone.correct(3, {"taker": 1, "counts": [10, 130, 22]})
    phone.setup("about", day="2026-01-04")
    phone.write({"adjust": [1, 2, 3]}, number=2)
    phone.sync()
    assert totals(table) == [344, 90, 3]
    table.press("undo", 2)
    assert (totals(table), table.record(2)["started"][:10]) == ([343, 88, 0], "2026-01-04")
    phone.close()


def test_a_file_with_both_sheets_passes_a_correction_on_once(table):
    other = table.copy()
    other.correct(3, {"taker": 1, "counts": [10, 130, 22]})
    table.write({"adjust": [1, 2, 3]}, number=2)
    for _ in range(2):
        table.take(other)
        assert (totals(table), table.questions) == ([344, 90, 3], [])


@pytest.mark.parametrize("meet", [Copy.take, Copy.join])
def test_a_correction_here_reaches_a_sheet_that_another_copy_began(app, meet):
    table = Copy.begun(app, BEST)
    other = table.copy()
    other.form("/games/1/go-on", {"staying": ["Béla", "Csaba"]})
    table.correct(0, {"taker": 1, "counts": [10, 130, 22]})
    for year in (2020, 2021):
        table.upload(record([], id=f"of{year}", started=f"{year}-01-01"))
    meet(table, other)
    assert totals(table, table.current) == [130, 22]


def test_a_change_of_the_first_sheet_says_if_the_second_now_ends_otherwise(table):
    table.write({"adjust": [150, 0, 0]}, number=2)
    form = table.open(f"/games/1/deals/{table.deal_id(3)}/entry")
    page = table.visitor.send(form, counts(10, 130, 22))
    assert "Béla has not won, and the game goes on." in page.text
    assert "This change ends the game. Winner: Béla." in table.insert(0, BEST).text


def test_a_correction_that_ends_the_first_sheet_leaves_one_winner(table):
    table.write({"adjust": [0, 600, 0]}, number=2)
    table.correct(3, {"taker": 0, "counts": [762, 0, 0]})
    assert re.findall(r"Winner: \w+", table.open().text) == ["Winner: Anna"]
    assert "counts for nothing" in table.open("/games/2").text
    assert "Winner" not in table.open("/games/2").text


def test_a_deal_that_comes_late_is_written_only_if_it_was_played_before_the_change(app):
    table = Copy.begun(app, BEST)
    form = table.open("/games/1/entry")
    table.form("/games/1/go-on", {"staying": ["Béla", "Csaba"]})
    late = typed(form.fields, {"taker": 1, "counts": [20, 100, 42]})
    asked = table.visitor.send(form, late, do="save")
    assert ("Was this deal played before that?" in asked.text, len(table.deals)) == (True, 1)
    table.visitor.send(asked, do=next(each for each in asked.offered if "another" in each))
    assert (totals(table, 1), totals(table)) == ([30, 240, 54], [240, 54])


def test_a_correction_on_the_server_reaches_a_sheet_that_a_kept_phone_began(app, tmp_path):
    table = Copy.begun(app, BEST)
    phone = KeptCopy(tmp_path / "phone", table)
    phone.form("/games/1/go-on", {"staying": ["Béla", "Csaba"]})
    table.correct(0, {"taker": 1, "counts": [10, 130, 22]})
    phone.sync()
    assert (totals(table), totals(phone), table.questions) == ([130, 22], [130, 22], [])
    phone.close()


@pytest.mark.parametrize("number", [1, 2])
def test_the_date_of_either_sheet_is_that_of_both(table, number):
    table.setup("about", number=number, day="2026-01-04", note="Névnap")
    assert {table.record(each)["started"][:10] for each in (1, 2)} == {"2026-01-04"}
    assert [each for each in (1, 2) if "note" in table.record(each)] == [number]


def test_a_result_from_paper_leaves_the_second_sheet_current(table):
    table.form("/paper", counts(510, 2, 3), day="2026-04-01")
    assert table.open("/latest").path.endswith("/games/2")


def test_sheets_that_a_file_links_in_a_ring_are_listed_and_can_be_corrected(table):
    file = table.export()
    first, second = file["games"]
    first["continues"] = second["id"]
    first["deals"].insert(0, {"adjust": [0, 0, 0], "carried": True})
    visitor = Visitor(table.client.application)
    ring = Copy(visitor, upload(visitor, file).path.split("/")[2])
    ring.remove(1)
    assert "Game 1+2" in ring.open().text


def printed(table, path):
    return table.open(f"{path}?page&details=1").text


def test_the_score_sheet_has_every_sheet_of_the_game(table):
    table.write({"adjust": [200, 0, 0]}, number=2)
    first, second = pdf_pages(table.client.get(f"{table.url}/games/2/sheet.pdf").data)
    assert ("goes on with the next sheet" in first, "Game 1+2 · 1/2" in first) == (True, True)
    assert ("Winner: Béla" in second, "Game 1+2 · 2/2" in second) == (True, True)
    assert printed(table, "/games/1/sheet.pdf") == printed(table, "/games/2/sheet.pdf")


def test_a_game_too_long_for_one_pdf_prints_the_open_sheet(table, monkeypatch):
    monkeypatch.setattr(limits, "PDF_EVENING_DEALS", 4)
    text = printed(table, "/games/1/sheet.pdf")
    assert ("goes on with the next sheet" in text, "Dóra" in text) == (True, False)


def test_the_limit_on_details_holds_for_the_sheets_together(app, monkeypatch):
    monkeypatch.setattr(limits, "PDF_DETAILED_DEALS", 1)
    table = Copy.begun(app, WITH_MELDS)
    table.form("/games/1/go-on", {"staying": ["Béla", "Csaba"], "names-0": "Dóra"})
    table.write(WITH_MELDS, number=2)
    assert "Print it without details" in printed(table, "/games/2/sheet.pdf")


@pytest.mark.parametrize("path", ["/games/2/sheet.pdf", f"/evenings/{DAY}/sheets.pdf"])
def test_a_game_that_a_correction_ended_early_is_printed_with_one_winner(table, path):
    table.write({"adjust": [0, 600, 0]}, number=2)
    table.correct(3, {"taker": 0, "counts": [762, 0, 0]})
    text = printed(table, path)
    assert re.findall(r"Winner: \w+", text) == ["Winner: Anna"]
    assert "Terc · this sheet does not count" in text


def test_every_sheet_after_the_one_that_was_won_says_so(table):
    table.form("/games/2/go-on", {"staying": ["Béla", "Dóra"]})
    table.correct(3, {"taker": 0, "counts": [762, 0, 0]})
    assert "counts for nothing" in table.open("/games/3").text


def test_someone_who_left_keeps_their_total_but_neither_wins_nor_loses(table):
    assert "Anna – won – share 0 points" in table.open().text
    table.write({"adjust": [200, 0, 0]}, number=2)
    assert "– Anna – won – share −203 points" in table.open().text
    own = table.open("/player?name=Anna").text
    assert ("−203 points" in own, "3 of 3 taken" in own) == (True, True)


def test_someone_who_came_back_has_only_their_last_total(table):
    back = {"staying": ["Béla", "Csaba"], "names-0": "Anna", "points-0": "40"}
    table.form("/games/2/go-on", back)
    table.write({"adjust": [200, 0, 0]}, number=3)
    assert "Anna 0 of 1 won 0% share 40 points" in table.open().text


def test_the_winners_screen_offers_to_settle_up_only_for_stakes(table):
    table.write({"adjust": [200, 0, 0]}, number=2)
    table.form("/evenings/2026-03-15/settle", per_game="500")
    assert "Settle up" not in table.open("/games/2").text
    table.form(SETTLE, per_game="100")
    for url in (table.url, f"/t/{table.watch_key}"):
        page = table.visitor.get(f"{url}/games/2")
        (link,) = (attrs["href"] for _, attrs in page.tags if SETTLE in attrs.get("href", ""))
        assert "Csaba → Béla 100" in table.visitor.get(link).text


def test_a_record_from_the_first_sheet_is_announced_with_its_holder(app):
    won = record([{"taker": 0, "counts": [110, 30, 22]}] * 5)
    earlier = [won | {"started": f"2026-01-0{day}"} for day in range(1, 6)]
    highest = record([{"taker": 2, "counts": [10, 12, 140]}], started=f"{DAY}T19:00Z")
    table = Copy.of_file(app, table_file(*earlier, highest))
    table.form("/games/6/go-on", {"staying": ["Anna", "Gergő"]})
    table.write({"adjust": [0, 600]}, number=7)
    assert "New record: highest count, 140 points (Csaba)" in table.open("/games/7").text


def listed(table, path=""):
    return re.findall(r"Game ([\d+]+) ·", table.open(path).text)


def test_a_game_is_deleted_and_brought_back_with_all_its_sheets(table):
    table.form("/games/2/go-on", {"staying": ["Béla", "Dóra"]})
    assert "Delete the whole game instead" in table.open("/games/3/delete").text
    table.form("/games/2/delete")
    assert (listed(table), listed(table, "/deleted")) == (["1"], ["2+3"])
    table.form("/games/1/delete")
    assert (listed(table), listed(table, "/deleted")) == ([], ["1+2+3"])
    table.visitor.send(table.open("/deleted"))
    assert listed(table) == ["1+2+3"]


def test_a_sheet_that_is_brought_back_has_the_present_totals(table):
    table.form("/games/2/delete")
    table.write({"adjust": [0, 10, 0]})
    table.press("restore", 2)
    assert totals(table) == [363, 78, 0]


def test_a_sheet_is_not_brought_back_beside_the_one_that_took_its_place(table):
    table.form("/games/2/delete")
    table.form("/games/1/go-on", {"staying": ["Béla", "Csaba"], "names-0": "Elek"})
    assert "Delete that one first" in table.visitor.send(table.open("/deleted")).text
    assert listed(table) == ["1+3"]


@pytest.mark.parametrize("on_the_phone", [True, False])
def test_a_deleted_sheet_stays_deleted_when_the_first_is_played_on(table, tmp_path, on_the_phone):
    phone = KeptCopy(tmp_path / "phone", table)
    end = phone if on_the_phone else table
    end.form("/games/2/delete")
    end.write({"adjust": [0, 10, 0]})
    phone.sync_and_compare()
    assert listed(table) == ["1"]
    phone.close()


def test_two_copies_that_go_on_in_different_company_have_one_game(app):
    table = Copy.begun(app, BEST, started=f"{DAY}T19:00Z")
    other = table.copy()
    for each, name in ((table, "Dóra"), (other, "Dorka")):
        each.form("/games/1/go-on", {"staying": ["Béla", "Csaba"], "names-0": name})
        each.write({"adjust": [400, 0, 0]}, number=2)
    table.take(other)
    assert "1. Béla 1 of 1 won" in table.open().text
    assert "only the other one counts" in table.open("/games/3").text
    assert printed(table, "/games/3/sheet.pdf").count("Winner") == 1
    table.correct(0, {"taker": 1, "counts": [10, 130, 22]})
    table.form("/games/2/delete")
    assert (listed(table), totals(table, 3)) == (["1+3"], [530, 22, 0])


@pytest.mark.parametrize("number", [1, 2])
def test_another_person_gets_the_seat_on_every_sheet(table, number):
    page = table.setup("name", number=number, old="Csaba", new="Elek", only_this_game="y")
    assert page.path.endswith(f"/games/{number}")
    table.correct(3, {"taker": 1, "counts": [10, 130, 22]})
    assert table.players() == [["Anna", "Béla", "Elek"], ["Béla", "Elek", "Dóra"]]
    assert totals(table) == [343, 88, 0]
    table.press("undo")
    table.press("undo")
    assert table.players()[1] == ["Béla", "Csaba", "Dóra"]


def test_another_person_is_refused_a_seat_beside_their_own_on_a_rival_sheet(app):
    table = Copy.begun(app, BEST)
    other = table.copy()
    table.form("/games/1/go-on", {"staying": ["Béla", "Csaba"]})
    other.form("/games/1/go-on", {"staying": ["Anna", "Béla"], "names-0": "Dóra"})
    table.take(other)
    sent = {"old": "Anna", "new": "Dóra", "only_this_game": "y"}
    assert "Two players" in table.visitor.send(table.open("/games/1/setup/name"), sent).text


def test_the_totals_that_were_carried_on_stay_the_first_line(table):
    carried = table.deal_id(0, 2)
    removed = table.visitor.send(table.open(f"/games/2/deals/{carried}"))
    form = table.open(f"/games/2/entry?before={carried}")
    inserted = table.visitor.send(form, typed(form.fields, BEST))
    form = table.open(f"/games/2/deals/{carried}/adjustment")
    corrected = table.visitor.send(form, counts(353, 88, 0))
    assert all("Correct the deals there" in page.text for page in (removed, inserted, corrected))
    table.visitor.send(form, counts(353, 78, 50))
    assert totals(table) == [353, 78, 50]


@pytest.mark.parametrize("meet", [Copy.take, Copy.join])
def test_corrections_of_the_first_sheet_in_two_copies_leave_nothing_to_ask(table, meet):
    other = table.copy()
    table.correct(3, {"taker": 1, "counts": [10, 130, 22]})
    other.correct(0, {"taker": 0, "counts": [60, 71, 27]})
    other.write({"adjust": [1, 2, 3]}, number=2)
    meet(table, other)
    assert (totals(table), table.questions) == ([344, 95, 3], [])


def test_a_file_of_the_second_sheet_alone_keeps_to_the_first_one_here(table):
    other = table.copy()
    other.correct(3, {"taker": 1, "counts": [10, 130, 22]})
    other.write({"adjust": [1, 2, 3]}, number=2)
    table.upload(other.client.get(f"{other.url}/games/2/game.json").json)
    assert totals(table) == [354, 80, 3]


@pytest.mark.parametrize("path", ["/games/1/game.csv", "/games/2/game.csv", "/table.csv"])
def test_the_spreadsheet_has_every_sheet_on_the_games_evening(table, path):
    table.setup("about", day="2026-03-15", time="00:30")
    table.correct(3, {"taker": 0, "counts": [762, 0, 0]})
    _headings, *lines = table.client.get(table.url + path).data.decode("utf-16").splitlines()
    assert len(lines) == 15
    assert all(DAY in line and "Game 1+2" in line for line in lines)
    assert {line[0] for line in lines if "does not count" in line} == {"2"}


def test_a_sheet_that_a_correction_has_won_leads_to_a_new_game(table):
    table.correct(3, {"taker": 0, "counts": [762, 0, 0]})
    text = table.open("/games/1").text
    assert ("New game" in text, "next sheet" in text) == (True, False)


def test_a_player_cannot_leave_and_join_at_once_and_so_lose_their_total(table):
    sent = {"staying": ["Béla", "Dóra"], "names-0": "csaba"}
    page = table.visitor.send(table.open("/games/2/go-on"), sent)
    assert ("Two players in one game" in page.text, listed(table)) == (True, ["1+2"])
    sent = {"old": "Dóra", "new": "Anna", "only_this_game": "y"}
    assert "Two players" in table.visitor.send(table.open("/games/2/setup/name"), sent).text
    sent = {"old": "Anna", "new": "Dóra", "only_this_game": "y"}
    assert "Two players" in table.visitor.send(table.open("/games/1/setup/name"), sent).text
