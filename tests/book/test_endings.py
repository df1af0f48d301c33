"""Games that end short of the target, results from paper, and changes of company."""

import pytest

from scorekeeper.record import read_record
from scorekeeper.sheet.terminal import sheet_text
from tests.simulator import record
from tests.visitor import counts, pdf_pages

FIRST = {"taker": 0, "counts": [80, 40, 22]}
SECOND = {"taker": 1, "counts": [30, 90, 22]}
ENDING = {"adjust": [0, 0, 0], "ends": True}
NO_TARGET = {"target": 5001, "most_deals": 9}


def names(*players):
    return {f"names-{seat}": name for seat, name in enumerate(players)}


def current(visitor, table):
    return int(visitor.get(f"{table.url}/latest").path.rsplit("/", 1)[1])


def game_count(table):
    return next(number for number in range(9) if "record" not in table.game(number + 1))


@pytest.fixture
def begun(visitor):
    """Anna has 110, Gergő 130 and Csaba 44, and Gergő deals next."""
    return visitor.new_table(record([FIRST, SECOND]))


@pytest.mark.parametrize(
    ("target", "deals", "stored", "heading"),
    [
        ("501", " 9 ", {"target": 501, "most_deals": 9}, "Deal 3 of 9 · to 501"),
        ("", "9", NO_TARGET, "Deal 3 of 9 Menu"),
        ("301", "", {"target": 301}, "Deal 3 · to 301"),
        ("501", "2", {"target": 501, "most_deals": 2}, "Deal 2 was the last."),
    ],
)
def test_the_number_of_deals_is_a_house_rule(visitor, begun, target, deals, stored, heading):
    address = f"{begun.game_url}/setup/rules"
    page = visitor.send(visitor.get(address), target=target, most_deals=deals)
    assert heading in page.text
    rules = begun.game()["record"]["rules"]
    assert {key: rules[key] for key in NO_TARGET if key in rules} == stored
    again = visitor.get(address).fields
    assert (again["target"], again["most_deals"]) == (target, deals.strip())


@pytest.mark.parametrize("typed", ["0", "501", "nine"])
def test_a_wrong_number_of_deals_is_named(visitor, begun, typed):
    page = visitor.send(visitor.get(f"{begun.game_url}/setup/rules"), most_deals=typed)
    assert f"The number of deals must be within 1–500, or left empty, not “{typed}”" in page.text


def test_a_game_played_only_for_its_deals_shows_no_target(visitor):
    table = visitor.new_table(record([FIRST], rules=NO_TARGET))
    paths = ("", "/entry?taker=0", "/rules", "/setup", "/setup/rules", "/result")
    pages = [visitor.get(table.game_url + path) for path in paths]
    assert {page.status for page in pages} == {200}
    sheet = pdf_pages(visitor.client.get(f"{table.game_url}/sheet.pdf").data)[0]
    assert "The game ends with deal 9." in sheet
    for text in (sheet, *(page.text for page in pages)):
        assert "5001" not in text
    assert "needs" not in pages[0].text
    assert "Deal 2 of 9" in pages[1].text


@pytest.mark.parametrize(("most_deals", "shown"), [(4, True), (3, False)])
def test_nobody_needs_a_target_that_is_out_of_reach(visitor, most_deals, shown):
    table = visitor.new_table(record([FIRST], rules={"most_deals": most_deals}))
    assert ("needs 421" in visitor.get(table.game_url).text) is shown


def test_the_table_ends_a_game_once_and_can_take_that_back(visitor, begun):
    asked = visitor.get(f"{begun.game_url}/end")
    assert "the winner is: Gergő" in asked.text
    for _tap in range(2):
        page = visitor.send(asked)
        assert "Winner: Gergő The table ended the game. The highest total wins." in page.text
        assert "already" not in page.text
    assert [deal.get("ends") for deal in begun.deals] == [None, None, True]
    sheet = pdf_pages(visitor.client.get(f"{begun.game_url}/sheet.pdf").data)[0]
    spreadsheet = visitor.client.get(f"{begun.game_url}/game.csv").data.decode("utf-16")
    terminal = sheet_text(read_record(begun.game()["record"]).score)
    history = visitor.get(f"{begun.game_url}/history").text
    for text in (page.text, sheet, spreadsheet, terminal, history):
        assert "The table ended the game" in text
        assert "Penalty" not in text
        assert "Adjustment" not in text
    visitor.press(f"{begun.game_url}/undo", revision=begun.game()["revision"])
    assert begun.game()["report"]["winner"] is None


def test_a_game_is_not_ended_for_a_winner_whom_the_user_has_not_seen(visitor, begun):
    asked = visitor.get(f"{begun.game_url}/end")
    begun.add("meanwhile", FIRST)
    again = visitor.send(asked)
    assert "The game has changed meanwhile" in again.text
    assert "the winner is: Anna" in again.text
    assert "Winner: Anna" in visitor.send(again).text


def test_a_result_from_paper_is_a_finished_game_on_its_own_day(visitor, begun):
    form = visitor.get(f"{begun.url}/paper")
    typed = counts(410, " 1040", 150, "-20") | names("Anna", "Gergő", "Csaba", "Tünde")
    for _tap in range(2):
        page = visitor.send(form, typed | {"signs-2": "-"}, day="2020. 03. 15.")
        assert "Winner: Gergő" in page.text
    game = begun.game(2)
    assert game["report"]["totals"] == [410, 1040, -150, -20]
    assert game["record"]["started"].startswith("2020-03-15")
    assert (game_count(begun), current(visitor, begun)) == (2, 1)
    # Back, and the next sheet.
    visitor.send(form, counts(1, 2, 3), day="2020-03-15")
    assert game_count(begun) == 3


def test_tonights_result_leaves_a_running_game_current_and_follows_a_finished_one(visitor, begun):
    visitor.send(visitor.get(f"{begun.url}/paper"), counts(510, 2, 3))
    assert current(visitor, begun) == 1
    begun.add("end", ENDING)
    visitor.send(visitor.get(f"{begun.url}/paper"), counts(510, 2, 3))
    assert current(visitor, begun) == 3


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"points-1": ""}, "Gergő: type the points"),
        ({"points-1": "10000"}, "Gergő: a total can be at most 9999, not 10000."),
        ({"points-2": "sok"}, "Csaba: “sok” is not a number"),
        (counts(0, 0, 0), "Every total is 0"),
        ({"points-3": "70"}, "Whose total is 70?"),
        ({"names-1": "anna"}, "anna"),
        ({"day": "2026-02-30"}, "“2026-02-30” is no date."),
        ({"day": "2999-01-01"}, "2999-01-01 is still to come."),
    ],
)
def test_a_faulty_result_is_refused_with_all_that_was_typed(visitor, begun, typed, words):
    sent = counts(510, 2, 3) | typed
    page = visitor.send(visitor.get(f"{begun.url}/paper"), sent)
    assert page.status >= 400
    assert words in page.text
    assert page.fields.items() >= sent.items()
    assert game_count(begun) == 1


@pytest.mark.parametrize("winner", ["Anna", "Csaba"])
@pytest.mark.parametrize(
    ("rules", "totals"), [({}, (400, 2, 400)), ({"several_out": "counting_order"}, (510, 2, 530))]
)
def test_paper_asks_who_won_only_if_the_totals_do_not_say(visitor, rules, totals, winner):
    table = visitor.new_table(record([], rules=rules))
    asked = visitor.send(visitor.get(f"{table.url}/paper"), counts(*totals))
    assert "Who won? Anna Csaba" in asked.text
    assert f"Winner: {winner}" in visitor.send(asked, winner=winner).text


def test_an_empty_game_takes_a_result_and_its_date_as_one_change(visitor, begun):
    begun.add("end", ENDING)
    second = visitor.press(f"{begun.game_url}/again").path
    before, form = begun.game(2)["record"], visitor.get(f"{second}/paper")
    for _tap in range(2):
        assert "Winner: Csaba" in visitor.send(form, counts(1, 2, 300), day="2020-03-15").text
    assert (game_count(begun), current(visitor, begun)) == (2, 1)
    visitor.press(f"{second}/undo", revision=begun.game(2)["revision"])
    assert (begun.game(2)["record"], current(visitor, begun)) == (before, 2)


def test_a_result_never_lands_in_a_game_that_was_begun_meanwhile(visitor, table):
    form = visitor.get(f"{table.game_url}/paper")
    table.add("meanwhile", FIRST)
    refused = visitor.send(form, counts(1, 2, 300))
    assert "has been begun meanwhile" in refused.text
    visitor.send(refused)
    assert (table.totals, table.game(2)["report"]["totals"]) == ([80, 40, 22], [1, 2, 300])


def test_a_corrected_result_still_ends_its_game(visitor, table):
    visitor.send(visitor.get(f"{table.game_url}/paper"), counts(1, 2, 300))
    form = visitor.get(f"{table.game_url}/deals/{table.deals[0]['id']}/adjustment")
    assert "Winner: Anna" in visitor.send(form, counts(400)).text


def test_a_game_that_is_dated_back_is_no_longer_the_current_one(visitor, begun):
    second = visitor.send(visitor.get(f"{begun.url}/new")).path
    visitor.send(visitor.get(f"{second}/setup/about"), day="2020-03-15")
    assert current(visitor, begun) == 1


def test_a_heap_of_circles_is_given_as_their_number(visitor):
    page = visitor.get(visitor.new_table(record([{"adjust": [9950, 300, 0]}])).game_url)
    assert "99×" in page.text
    assert page.html.count('<svg class="mark') == 2 + 3


@pytest.mark.parametrize(
    ("sent", "totals", "dealer"),
    [
        ({"staying": ["Anna", "Csaba"]}, {"Anna": 110, "Csaba": 44}, "Csaba"),
        (
            {"staying": ["Anna", "Gergő", "Csaba"], "names-0": " Tünde ", "after-0": "Anna"},
            {"Anna": 110, "Tünde": 0, "Gergő": 130, "Csaba": 44},
            "Gergő",
        ),
        (
            {"staying": ["Anna"], "names-0": "Éva", "points-0": "30", "signs-0": "-"},
            {"Anna": 110, "Éva": -30},
            "Anna",
        ),
    ],
)
def test_the_others_go_on_from_their_totals(visitor, begun, sent, totals, dealer):
    form = visitor.get(f"{begun.game_url}/go-on")
    assert [visitor.send(form, sent).path for _tap in range(2)] == [f"{begun.url}/games/2"] * 2
    report = begun.game(2)["report"]
    assert list(zip(report["players"], report["totals"], strict=True)) == list(totals.items())
    assert report["players"][report["next_dealer"]] == dealer
    assert (game_count(begun), begun.game()["report"]["winner"]) == (2, None)
    assert "data-next-game" in visitor.get(f"/t/{begun.watch_key}/games/1").html
    assert "Game 1 is not over" not in visitor.get(f"{begun.url}/new").text
    # Ended as well, the same deals would give a second win.
    assert "already gone on" in visitor.get(f"{begun.game_url}/end").text


def test_only_the_deals_that_are_left_are_played(visitor):
    table = visitor.new_table(record([FIRST, SECOND], rules=NO_TARGET))
    page = visitor.send(visitor.get(f"{table.game_url}/go-on"), staying=["Anna", "Csaba"])
    assert "Deal 1 of 7" in page.text
    visitor.send(visitor.get(f"{page.path}/end"))
    assert "Deal 1 of 9" in visitor.press(f"{page.path}/again").text


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"staying": ["Anna", "Gergő", "Csaba"]}, "Untick whoever leaves"),
        ({"staying": []}, "If nobody goes on"),
        ({"staying": ["Anna"]}, "2 to 4"),
        ({"staying": ["Anna"], "names-0": "Éva", "points-0": "501"}, "Éva would have won already"),
        ({"staying": ["Anna", "Csaba"], "revision": "0"}, "The game has changed meanwhile"),
    ],
)
def test_a_change_of_company_that_cannot_be_is_refused(visitor, begun, sent, words):
    page = visitor.send(visitor.get(f"{begun.game_url}/go-on"), sent)
    assert words in page.text
    assert game_count(begun) == 1


@pytest.mark.parametrize(("ending", "rules"), [([ENDING], {}), ([], {"most_deals": 2})])
def test_a_game_in_which_nobody_has_scored_is_unfinished(visitor, ending, rules):
    table = visitor.new_table(record([{"redeal": True}] * 2 + ending, rules=rules))
    assert table.game()["report"]["winner"] is None
    asked = visitor.get(f"{table.game_url}/end")
    assert "Nobody has scored" in asked.text
    visitor.send(asked)
    assert len(table.deals) == 2 + len(ending)
    table.add("at-last", FIRST)
    assert table.game()["report"]["winner"] == (0 if rules else None)


def test_results_of_one_day_keep_the_order_of_the_notebook(visitor, begun):
    visitor.send(visitor.get(f"{begun.url}/paper"), counts(510, 2, 3), day="2020-03-15")
    for number, totals in enumerate([(520, 2, 3), (1, 530, 3)], 2):
        form = visitor.get(f"{begun.url}/paper?like={number}")
        assert form.fields["day"] == "2020-03-15"
        visitor.send(form, counts(*totals))
    visitor.send(visitor.get(f"{begun.url}/paper"), counts(1, 540, 3), day="2020-03-22")
    moments = [begun.game(number)["record"]["started"] for number in (2, 3, 4)]
    assert moments == sorted(set(moments))
    assert "2 wins in a row Anna 15 March 2020 · Game 3" in visitor.get(f"{begun.url}/records").text


def test_a_change_of_target_says_if_it_ends_or_reopens_the_game(visitor, begun):
    address = f"{begun.game_url}/setup/rules"
    ended = visitor.send(visitor.get(address), target="120")
    assert "This change ends the game. Winner: Gergő." in ended.text
    reopened = visitor.send(visitor.get(address), target="501")
    assert "Gergő has not won, and the game goes on" in reopened.text


def test_a_printed_sheet_that_was_closed_says_where_its_game_goes_on(visitor):
    table = visitor.new_table(record([FIRST, SECOND], started="2026-03-14T19:00Z"))
    visitor.send(visitor.get(f"{table.game_url}/go-on"), staying=["Anna", "Gergő"])
    own, _later = pdf_pages(visitor.client.get(f"{table.game_url}/sheet.pdf").data)
    evening = visitor.client.get(f"{table.url}/evenings/2026-03-14/sheets.pdf")
    _standings, first, second = pdf_pages(evening.data)
    assert "Terc · goes on with the next sheet" in own
    assert "Terc · goes on with the next sheet" in first
    assert "Terc · unfinished" in second


def test_a_change_of_company_warns_of_the_deal_being_played(visitor, begun):
    warning, address = "The deal being played will not count.", f"{begun.game_url}/go-on"
    assert warning not in visitor.get(address).text
    begun.play({"taker": 0})
    assert warning in visitor.get(address).text
