"""The deal being played, in sight of the whole table."""

from playwright.sync_api import expect

from tests.samples import HANDS, MADE, PENALTY
from tests.simulator import record

FOUR_MELDS = ("meld 0 run.4", "meld 1 run.3", "meld 2 run.3", "meld 2 bela")


def test_every_phone_sees_it_and_another_scorer_counts_it(new_phone, server):
    key, watch_key = server.new_table(record([]))
    first, second, watcher = (new_phone().open_game(each) for each in (key, key, watch_key))
    first.take("Csaba")
    first.tap("css=[name=trump][value=hearts]")
    first.declare("meld 0 run.3", "meld 1 run.4")
    for each in (second, watcher):
        each.sees("Taker: Csaba", ".playing")
        each.sees("hearts", ".playing")
        expect(each.page.locator(".playing li")).to_have_class(["void", "valid"])
    second.tap("+ Meld")
    second.step("meld 2 bela")
    second.tap("Done")
    first.sees("count the 20 in", "#column-2")
    second.tap("css=#count")
    second.type_counts(20, 70, 110)
    second.step("save")
    watcher.sees_totals(20, 70, 110)
    expect(watcher.page.locator(".playing")).to_have_count(0)
    assert len(server.game(key)["record"]["deals"][0]["melds"]) == 3


def test_with_five_melds_and_four_players_all_stays_in_sight(new_phone, server):
    phone = new_phone(locale="hu-HU").open_game(server.new_table(record([], 4))[0])
    phone.take("Anna")
    phone.step("view melds", *FOUR_MELDS, "view melds 0", "meld 0 four.U")
    phone.tap("css=#view-melds > .primary")
    for part in ("[name=taker]", ".trumps", "#more summary", *(f"#points-{n}" for n in range(4))):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)
    phone.tap("css=#more summary")
    for part in ("[name=dealer]", "[name=note]", ".sheet [data-cancel]"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_draft_takes_the_boards_dealer_after_an_undo(phone, server):
    key, _ = server.new_table(record([], 4))
    phone.open_game(key).enter_deal("Anna", 70, 50, 30, 12)
    phone.take("Gergő")
    phone.type_counts(7)
    phone.tap("css=[data-close]", "css=#undo")
    phone.sees_totals(0, 0, 0, 0)
    phone.tap("css=#count")
    expect(phone.page.locator(".columns")).to_have_attribute("data-order", "0123")
    phone.tap("css=#points-0")
    phone.type_counts(50, 70, 30, 12)
    phone.step("save")
    phone.sees_totals(50, 70, 30, 12)
    assert server.game(key)["record"]["deals"][0]["dealer"] == 3


def test_a_penalty_on_the_same_phone_is_no_rival(phone, server):
    key, _ = server.new_table(record([]))
    phone.open_game(key).take("Anna")
    phone.type_counts(80, 45, 20)
    phone.go(f"/t/{key}/games/1/adjustment").page.fill("#points-1", "50")
    phone.tap("Save", "css=#count")
    phone.step("save")
    phone.sees_totals(80, -5, 20)


def test_a_cancelled_deal_can_be_taken_up_again(phone, server):
    key, _ = server.new_table(record([MADE]))
    phone.open_game(key).take("Anna")
    phone.declare("meld 0 bela")
    phone.type_counts(45, 20, 80)
    phone.tap("css=#more summary", "Cancel this deal")
    phone.sees("Who took?")
    assert server.game(key)["playing"] is None
    phone.tap("Use it now")
    phone.sees("count the 20 in")
    phone.step("save")
    phone.sees_totals(110, 135, 45)


def test_undoing_all_passed_brings_the_bids_back(phone, server):
    phone.open_game(server.new_table(record([]))[0]).tap("Bidding")
    phone.step("upcard Kl", "bid pass")
    phone.sees("To bid: Gergő")
    phone.tap("css=#view-bids .back", "css=[data-close]", "All passed", "css=#undo", "Bidding")
    phone.sees("To bid: Gergő")


def test_a_slip_is_asked_about_and_mended_with_one_tap(phone, server):
    phone.open_game(server.new_table(record([]))[0]).take("Anna")
    phone.declare("meld 0 run.3")
    phone.type_counts(52, 61, 30)
    phone.step("save")
    phone.tap("No, add it")
    expect(phone.page.locator("#points-0")).to_have_value("52+20")
    phone.step("save")
    phone.sees_totals(72, 61, 30)


def test_a_question_outlasts_news_from_the_table_and_leads_to_the_slip(phone, server):
    key, _ = server.new_table(record([]))
    phone.open_game(key).take("Anna")
    phone.type_counts(40, 710, 30)
    phone.step("save")
    phone.sees("Is it right?")
    server.api("POST", f"/{key}/games/1/deals", {"id": "fine", "revision": 1, "deal": PENALTY})
    expect(phone.page.locator(".total").nth(1)).to_have_text("−20")
    phone.page.wait_for_timeout(500)
    phone.tap("No, correct it")
    expect(phone.page.locator("#points-1")).to_be_focused()
    phone.type_counts(70)
    expect(phone.page.locator("#points-1")).to_have_value("70")


def test_a_preview_does_not_stand_beside_newer_numbers(phone, server):
    phone.open_game(server.new_table(record([]))[0]).take("Anna")
    phone.type_counts(80, 40, 3)
    phone.sees("3", "#writes-2")
    phone.page.route("**/entry", lambda unanswered: None)
    phone.type_counts(5)
    expect(phone.page.locator("#writes-2")).to_be_hidden()


def test_back_from_the_tricks_needs_no_connection(phone, server):
    key, _ = server.new_table(record([]))
    playing = {"taker": 0, "trump": "hearts", "hands": HANDS, "melds": []}
    server.api("PUT", f"/{key}/games/1/playing", {"revision": 1, "deal": playing})
    phone.open_game(key).tap("css=#count")
    phone.use_tool("tricks")
    phone.step("play Uh")
    expect(phone.page.locator(".in-hand .legal")).to_have_count(2)
    phone.context.set_offline(True)
    phone.tap("css=#view-tricks .back")
    phone.type_counts(118, 0, 37)
    phone.step("save")
    phone.sees("Waiting to be sent")
    phone.context.set_offline(False)
    phone.sees_totals(118, 0, 37)
