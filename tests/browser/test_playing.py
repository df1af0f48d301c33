"""The deal being played, in sight of the whole table."""

from playwright.sync_api import expect

from tests.samples import HANDS, MADE, PENALTY
from tests.server import wait_for
from tests.simulator import record


def test_every_phone_sees_it_and_another_scorer_counts_it(new_phone, server):
    key, watch_key = server.new_table(record([]))
    first, second, watcher = (new_phone().open_game(each) for each in (key, key, watch_key))
    first.step("taker 2", "trump hearts", "meld 0 run.3", "view board 1", "meld 1 run.4")
    for each in (second, watcher):
        expect(each.page.locator(".declared li")).to_have_class(["void", "valid"])
        expect(each.page.locator(".took").nth(2)).to_contain_text("took", use_inner_text=True)
    watcher.sees("hearts", ".declaring")
    expect(second.control("hearts")).to_have_attribute("aria-pressed", "true")
    first.count()
    second.step("meld 2 bela")
    first.sees("Béla 20", "#column-2")
    second.count()
    second.type_counts(20, 70, 110)
    second.step("save")
    for each in (watcher, first):
        each.sees_totals(20, 70, 110)
        expect(each.page.locator(".declared li")).to_have_count(0)
    assert len(server.game(key)["record"]["deals"][0]["melds"]) == 3


def test_undo_takes_back_the_kvart_and_leaves_the_deal_before(phone, server):
    key, _ = server.new_table(record([]))
    phone.open_game(key).enter_deal("Anna", 80, 45, 20)
    phone.sees_totals(80, 45, 20)
    phone.step("taker 1", "view board 0", "meld 0 run.4", "trump bells")
    wait_for(lambda: (server.game(key)["playing"] or {}).get("trump"))
    phone.page.reload()
    phone.tap("Undo trumps", "Undo kvart", "Undo taker")
    phone.sees("Who took?")
    phone.sees_totals(80, 45, 20)
    assert server.game(key)["playing"] is None
    phone.tap("Undo Deal 1")
    phone.sees_totals(0, 0, 0)


def test_with_no_signal_a_wrong_taker_is_taken_back_and_the_trumps_are_kept(phone, server):
    key, _ = server.new_table(record([]))
    phone.open_game(key).context.set_offline(True)
    phone.step("taker 1", "undo", "taker 0", "trump bells", "meld 0 bela")
    phone.sees("No connection", "#dock")
    phone.count()
    phone.type_counts(80, 45, 20)
    phone.step("save")
    phone.context.set_offline(False)
    phone.sees_totals(80, 45, 20)
    assert server.game(key)["record"]["deals"][0].items() >= {"taker": 0, "trump": "bells"}.items()


def test_a_draft_takes_the_boards_dealer_when_the_deal_before_is_removed(phone, server):
    key, _ = server.new_table(record([{"id": "a", "taker": 0, "counts": [70, 50, 30, 12]}], 4))
    phone.open_game(key).take("Gergő")
    phone.type_counts(7)
    server.api("DELETE", f"/{key}/games/1/deals/a?revision=1")
    phone.sees("talon", "#column-3")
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
    phone.tap("Save")
    phone.sees("Taker: Anna")
    phone.step("save")
    phone.sees_totals(80, -5, 20)


def test_a_cancelled_deal_can_be_taken_up_again(phone, server):
    key, _ = server.new_table(record([MADE]))
    phone.open_game(key).take("Anna")
    phone.declare("meld 0 bela")
    phone.type_counts(45, 20, 80)
    phone.tap("More…", "Cancel this deal")
    phone.sees("Who took?")
    assert server.game(key)["playing"] is None
    phone.tap("Use it now")
    phone.sees("Béla 20")
    phone.step("save")
    phone.sees_totals(110, 135, 45)


def test_undoing_all_passed_brings_the_bids_back(phone, server):
    phone.open_game(server.new_table(record([]))[0]).use_tool("bids")
    phone.step("upcard Kl", "bid pass")
    phone.sees("Gergő: take the upcard's suit")
    phone.tap("Back", "All passed", "css=#undo", "Bidding")
    phone.sees("Gergő: take the upcard's suit")


def test_a_meld_that_was_left_out_is_told_of_and_added_with_one_tap(phone, server):
    phone.open_game(server.new_table(record([]))[0]).take("Anna")
    phone.declare("meld 0 run.3")
    phone.type_counts(52, 61, 30)
    phone.sees("With a terc (Anna) added, this is no bukás.")
    phone.tap("Add 20")
    expect(phone.page.locator("#points-0")).to_have_value("52+20")
    phone.step("save")
    phone.sees_totals(72, 61, 30)


def test_a_question_outlasts_news_from_the_table(phone, server):
    key, _ = server.new_table(record([]))
    phone.open_game(key).take("Anna")
    phone.type_counts(40, 710, 30)
    phone.step("save")
    phone.sees("Is it right?")
    server.api("POST", f"/{key}/games/1/deals", {"id": "fine", "revision": 1, "deal": PENALTY})
    expect(phone.page.locator(".total").nth(1)).to_have_text("−20")
    phone.page.wait_for_timeout(500)
    phone.tap("No, correct it")
    expect(phone.page.locator("[data-question]")).to_have_count(0)
    phone.tap("css=#points-1")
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
    phone.tap("css=#view-tricks .back", "css=#count")
    phone.type_counts(118, 0, 37)
    phone.step("save")
    phone.sees("Waiting to be sent")
    phone.context.set_offline(False)
    phone.sees_totals(118, 0, 37)


def test_a_game_that_is_ended_in_mid_deal_offers_the_next_game(phone, server):
    key, _ = server.new_table(record([MADE]))
    phone.open_game(key).step("taker 0", "meld 0 bela")
    phone.sees("Béla 20")
    ending = {"id": "end", "revision": 1, "deal": {"adjust": [0, 0, 0], "ends": True}}
    server.api("POST", f"/{key}/games/1/deals", ending)
    for _ in range(2):
        expect(phone.control("Play again")).to_be_visible()
        expect(phone.control("Count")).to_have_count(0)
        phone.page.reload()
