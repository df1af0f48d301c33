"""A tournament on a table's phone, and on the hall's screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_layout import BROKEN_WORDS
from tests.samples import MADE
from tests.tournament.night import Night, names
from tests.visitor import Visitor

SIX = ["Anna", "Béla", "Csaba", "Dóra", "Éva", "Feri"]
CHANGED = "The players have changed"
ONCE_SENT = "The result counts once the deals have been sent"
TELL = "Tell the organiser"


@pytest.fixture
def night(app_on_servers_data):
    drawn = Night(Visitor(app_on_servers_data), SIX, turns=1)
    assert drawn.draw("by_rank") == [[1, 2, 3], [4, 5, 6]]
    return drawn


@pytest.fixture
def phone(new_phone, night):
    return new_phone().open_game(night.table(1).key)


def close_round(night):
    night.finish_round()
    night.draw("by_rank")


def begin_counting(phone, taker, *counts):
    phone.take(taker)
    phone.type_counts(*counts)
    expect(phone.page.locator("#screen.outdated")).to_have_count(0)


def test_a_table_sees_its_places_move_and_then_its_next_tables(night, phone):
    phone.sees("Round 1, table 1", "#heading")
    for deal_id in "ab":
        night.table(1).add(deal_id, MADE)
    phone.sees_totals(60, 180, 50)
    phone.enter_deal("Béla", 31, 89, 25)
    phone.tap("It is another deal: save it")
    phone.sees("Winner: Béla")
    expect(phone.page.get_by_text(ONCE_SENT)).to_be_hidden()
    row = phone.page.locator(".result tbody tr", has_text="Béla").locator("td")
    expect(row).to_have_text(["12", "1."])
    night.type_in(2, [900, 20, 10])
    expect(row).to_have_text(["12", "2."])
    night.draw("by_rank")
    phone.sees("Round closed", "#heading")
    expect(row).to_have_text(["12", "2.", "1"])
    expect(phone.page.get_by_text(TELL)).to_be_hidden()
    phone.tap("Seating and ranking")
    phone.sees("Round 2: who sits where")


def test_long_names_stay_whole_beside_their_figures(night, new_phone):
    night.send("PUT", "/players/1", name="Szentgyörgyi-Hegedűs Bertalanné")
    phone = new_phone(locale="hu-HU")
    key = night.table(1).key
    close_round(night)
    phone.open_game(key).sees("Következő asztal")
    assert phone.page.evaluate(BROKEN_WORDS) == []
    phone.tap("Nagyobb betűk")
    phone.page.wait_for_selector("html.large")
    phone.go(f"/tournaments/{night.watch_key}/watch?show=ranking").sees("Összpont")
    assert phone.page.evaluate(BROKEN_WORDS) == []
    phone.page.set_viewport_size({"width": 1280, "height": 720})
    assert phone.go(f"{night.url}/rounds/1/seating").page.evaluate(BROKEN_WORDS) == []


def test_deals_that_wait_when_the_round_closes_stay_in_sight(night, phone):
    table = night.table(1)
    for deal_id in "ab":
        table.add(deal_id, MADE)
    phone.page.reload()
    phone.context.set_offline(True)
    phone.enter_deal("Béla", 90, 25, 30)
    phone.sees("Waiting to be sent")
    phone.sees(ONCE_SENT)
    close_round(night)
    with phone.page.expect_event("load"):
        phone.context.set_offline(False)
    for _ in range(2):
        phone.sees("Not written", "#waiting")
        phone.sees("Taker: Béla", "#waiting")
        phone.sees(TELL)
        expect(phone.page.get_by_text(ONCE_SENT)).to_be_hidden()
        expect(phone.page.locator("main button:visible")).to_have_count(0)
        phone.page.reload()
    assert len(table.deals) == 2


def test_a_deal_being_typed_when_the_round_closes_stays_in_sight(night, phone):
    phone.take("Béla")
    phone.type_counts(91, 25)
    with phone.page.expect_event("load"):
        close_round(night)
    phone.sees("91", ".abandoned")
    phone.sees(TELL)
    expect(phone.page.locator("#view-counts")).to_be_hidden()
    assert night.send("DELETE", "/rounds/2").status_code == 200
    phone.tap("Use it now")
    expect(phone.page.locator("#points-1")).to_have_value("91")


def test_a_draft_that_was_left_before_the_round_closed_shows_on_the_next_visit(night, phone):
    key = night.table(1).key
    phone.take("Béla")
    phone.type_counts(91, 25)
    phone.go("/")
    close_round(night)
    phone.open_game(key).sees("91", ".abandoned")


def test_the_phone_follows_a_swap_with_a_draft_open(night, phone):
    begin_counting(phone, "Béla", 90, 25, 30)
    night.move(3, swap=6)
    phone.sees("Feri", ".entry")
    phone.sees(CHANGED, ".entry")
    phone.step("save")
    phone.sees_totals(30, 90, 25)
    assert night.table(1).game()["record"]["players"] == ["Anna", "Béla", "Feri"]


def test_the_phone_follows_when_a_fourth_is_seated(night, phone):
    night.table(2).add("begun", MADE)
    begin_counting(phone, "Béla", 77)
    night.send("POST", "/players", name="Gizi")
    night.move(7, to=1)
    phone.sees("Gizi")
    phone.sees("Deal 1 of 4")
    phone.sees(CHANGED, ".entry")
    expect(phone.page.locator("#points-1")).to_have_value("77")
    phone.type_counts("", 25, 50, 10)
    phone.step("save")
    phone.sees_totals(10, 77, 25, 50)


def test_a_deal_that_waited_through_a_swap_is_queried(night, phone):
    phone.context.set_offline(True)
    phone.enter_deal("Béla", 90, 25, 30)
    phone.sees("Waiting to be sent")
    night.move(3, swap=6)
    phone.context.set_offline(False)
    phone.sees(CHANGED, "#waiting")
    assert night.table(1).deals == []
    phone.tap("css=#waiting button")
    phone.sees(CHANGED, ".entry")
    phone.step("save")
    phone.sees_totals(30, 90, 25)


def test_a_draft_goes_on_when_its_taker_loses_their_seat(night, phone):
    # No poll is answered, so the news comes with the preview of the next digit.
    phone.page.route(lambda url: "/entry" not in url, lambda _: None)
    begin_counting(phone, "Csaba", 7)
    night.move(3, to=0)
    phone.type_counts(7)
    phone.sees(CHANGED, ".entry")
    expect(phone.page.locator("#points-2")).to_have_count(0)
    expect(phone.page.locator("#points-1")).to_have_value("77")


def test_a_renamed_entrant_is_no_newcomer(night, phone):
    phone.take("Béla")
    phone.type_counts(90, 25, 30)
    phone.context.set_offline(True)
    phone.step("save")
    night.send("PUT", "/players/3", name="Csabi")
    phone.context.set_offline(False)
    phone.sees_totals(30, 90, 25)


def test_the_screen_shows_every_name_once_and_keeps_its_place(app_on_servers_data, new_phone):
    night = Night(Visitor(app_on_servers_data), 60)
    night.draw()
    screen = new_phone(viewport={"width": 1024, "height": 768})
    screen.page.clock.install()
    screen.go(f"{night.url}/screen")
    number, seen = screen.page.locator("#page-number"), []
    in_sight = """(all) => all.filter((name) => {
        const { left, right, bottom } = name.getBoundingClientRect();
        return left >= 0 && right <= innerWidth && bottom <= innerHeight;
    }).map((name) => name.textContent)"""
    screen.page.keyboard.press("Space")
    for page in (1, 2, 3):
        expect(number).to_have_text(f"{page} / 3")
        seen += screen.page.locator("#seating li span").evaluate_all(in_sight)
        screen.page.keyboard.press("ArrowRight")
    assert sorted(seen) == sorted(names(60))
    screen.page.keyboard.press("ArrowLeft")
    night.table(1).add("a", MADE)
    expect(number).to_contain_text(re.compile(r"^3 / [4-9]"))
    screen.page.clock.fast_forward(60_000)
    expect(number).to_contain_text("3 /")
    screen.tap("Pause")
    screen.page.clock.fast_forward(10_000)
    expect(screen.page.locator("#progress")).to_be_visible()
    screen.context.set_offline(True)
    screen.sees("No connection", "#trouble")
