"""One tap, one effect. Each touch carries its own time, so nothing here sleeps."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.phone import AHEAD_SECONDS, FAR_AWAY
from tests.samples import MADE, SHORT_GAME
from tests.simulator import record


def hold_requests(phone, pattern):
    """Returns a function that lets the held requests go, and all later ones."""
    held = []
    phone.page.route(pattern, lambda route: held.append(route))

    def release():
        for route in held:
            route.continue_()
        phone.page.unroute(pattern)

    return release


@pytest.mark.parametrize("gap_ms", [pytest.param(150, marks=pytest.mark.sweep), 750])
def test_a_whole_deal_and_its_correction_by_a_thumb_that_taps_twice(phone, server, gap_ms):
    def twice(*targets):
        for target in targets:
            phone.double_tap(target, gap_ms)

    key, _ = server.new_table(record([{"adjust": [5, 5, 5, 5]}], 4))
    phone.open_game(key)
    twice("css=#taker-1", phone.button("meld 1 run.3"), "css=#count")
    for count in (40, 90, 30):
        phone.type_counts(count)
        twice("Next")
    phone.type_counts(22)
    twice("Save")
    phone.sees_totals(45, 95, 35, 27)
    (deal,) = server.game(key)["record"]["deals"][1:]
    assert (len(deal["melds"]), "unchecked" in deal) == (1, False)
    phone.go(f"/t/{key}/games/1/deals/{deal['id']}/entry").type_counts(50)
    twice("Save")
    phone.sees_totals(55, 95, 35, 27)
    twice("css=#undo")
    phone.sees_totals(45, 95, 35, 27)
    assert server.game(key)["revision"] == 4


@pytest.mark.parametrize(("gap_ms", "deals"), [(750, 3), (850, 2)])
def test_on_the_next_page_a_second_tap_counts_only_after_a_pause(phone, server, gap_ms, deals):
    def next_page():
        expect(phone.page.locator("[data-deal]")).to_have_count(3)
        phone.page.wait_for_load_state()
        assert phone.centre_of("css=#undo") == spot

    key, _ = server.new_table(record([]))
    for revision in range(1, 5):
        body = {"id": f"deal-{revision}", "revision": revision, "deal": MADE | {"dealer": 2}}
        assert server.api("POST", f"/{key}/games/1/deals", body)[0] == 201
    spot = phone.open_game(key).centre_of("css=#undo")
    phone.double_tap("css=#undo", gap_ms, between=next_page)
    expect(phone.page.locator("[data-deal]")).to_have_count(deals)
    # An Undo that was wrongly let through would have changed the game by the end of this.
    phone.tap("css=#redo")
    expect(phone.page.locator("[data-deal]")).to_have_count(deals + 1)


def test_a_second_tap_does_not_work_what_has_come_under_the_finger(phone, server):
    key, _ = server.new_table(record([]))
    phone.open_game(key)
    phone.double_tap("css=#taker-0", 750, between=phone.page.locator("#count").wait_for)
    phone.double_tap("css=#count", 750, between=phone.page.locator("#view-counts").wait_for)
    phone.type_counts(80, 45, 20)
    phone.double_tap("Save", 750, between=lambda: phone.sees_totals(80, 45, 20))
    phone.enter_deal("Gergő", 90, 25, 30)
    phone.sees_totals(110, 135, 45)
    assert server.game(key)["revision"] == 3
    assert "melds" not in server.game(key)["record"]["deals"][0]


def test_no_digit_lies_under_count_and_none_is_swallowed_after_it(phone, server):
    phone.open_game(server.new_table(record([]))[0]).choose_taker("Anna")
    opener, spot = phone.control("css=#count").bounding_box(), phone.centre_of("css=#count")
    phone.count()
    keys = {
        digit: phone.control(f'css=[data-key="{digit}"]').bounding_box() for digit in "0123456789"
    }
    assert max(key["x"] + key["width"] for key in keys.values()) <= opener["x"]
    five = phone.centre_of('css=[data-key="5"]')
    phone.step("view board")
    phone.page.dispatch_event("html", "mousedown", FAR_AWAY)
    # The edge of the 0 is as near to Count as a digit gets.
    zero = (keys["0"]["x"] + keys["0"]["width"] - 3, spot[1])
    phone.touch((opener["x"] + 3, spot[1], 0), (*zero, 300), (*five, 450))
    expect(phone.page.locator("#points-0")).to_have_value("05")


def test_three_quick_taps_on_pass_give_three(phone, server):
    phone.open_game(server.new_table(record([]))[0]).use_tool("bids")
    phone.step("upcard Kl")
    spot = phone.centre_of("pass")
    phone.touch(*((*spot, 200 * index) for index in range(3)))
    expect(phone.page.locator(".bids li")).to_have_count(3)


def test_enter_twice_on_all_passed_gives_one_redeal(phone, server):
    key, _ = server.new_table(record([]))
    phone.open_game(key).page.focus("#redeal")
    devtools, start = phone.context.new_cdp_session(phone.page), time.time() + AHEAD_SECONDS
    enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
    for at in (0, 0.4):
        devtools.send("Input.dispatchKeyEvent", enter | {"timestamp": start + at})
        expect(phone.page.locator("[data-deal]")).to_have_count(1)
    phone.enter_deal("Anna", 45, 20, 80)
    phone.sees_totals(80, 45, 20)
    assert len(server.game(key)["record"]["deals"]) == 2


def test_a_button_that_waits_for_its_answer_works_once(phone, server):
    phone.open_game(server.new_table(record([]))[0]).choose_taker("Anna")
    release = hold_requests(phone, "**/entry")
    phone.double_tap(phone.button("meld 1 run.3"), 900)
    release()
    phone.step("meld 2 bela")
    expect(phone.page.locator(".declared li")).to_contain_text(["terc", "Béla"])
    expect(phone.page.locator(".declared li")).to_have_count(2)


def test_quick_taps_on_different_spots_all_count_and_digits_repeat(phone, server):
    phone.open_game(server.new_table(SHORT_GAME)[0]).choose_taker("Anna")
    melds = ("0 run.3", "1 run.3", "2 bela")
    spots = [phone.centre_of(phone.button(f"meld {meld}")) for meld in melds]
    release = hold_requests(phone, "**/entry")
    phone.touch(*((x, y, 100 * index) for index, (x, y) in enumerate(spots)))
    release()
    expect(phone.page.locator(".declared li")).to_have_count(3)
    phone.count()
    phone.double_tap('css=[data-key="7"]')
    expect(phone.page.locator("#points-0")).to_have_value("77")


def test_a_second_tap_that_drifts_stays_within_the_guard(phone, server):
    key, _ = server.new_table(record([{"adjust": [450, 0, 0]}]))
    phone.open_game(key).take("Anna")
    phone.type_counts(80, 45, 20)
    box = phone.control("Save").bounding_box()
    x, top, bottom = box["x"] + box["width"] / 2, box["y"] + 4, box["y"] + box["height"] - 4
    assert bottom - top > 25
    phone.page.dispatch_event("html", "mousedown", FAR_AWAY)
    phone.touch((x, top, 0), (x, bottom, 200), between=lambda: phone.sees("Play again"))
    phone.tap("css=#undo")
    phone.sees_totals(450, 0, 0)
    expect(phone.page.locator("#redo")).to_be_focused()
    assert server.api("GET", f"/{key}/games/2")[0] == 404


def test_all_passed_waits_for_its_answer_and_is_read_out(phone, server):
    key, _ = server.new_table(record([]))
    spot = phone.open_game(key).centre_of("All passed")
    release = hold_requests(phone, "**/entry")
    phone.touch((*spot, 0), (*spot, 1200))
    expect(phone.page.locator("#redeal")).to_contain_class("pending")
    release()
    said = "Anna. 0. Gergő. 0. Csaba. 0. 1 All passed"
    expect(phone.page.locator("#announcer")).to_have_text(said)
    assert len(server.game(key)["record"]["deals"]) == 1


def test_a_step_still_waits_when_an_earlier_answer_redraws_it(phone, server):
    key, _ = server.new_table(record([]))
    phone.open_game(key).choose_taker("Anna")
    first, second = (phone.control(phone.button(f"meld {seat} run.3")) for seat in (0, 1))
    held = second.get_attribute("value")

    def hold_the_second(route):
        if route.request.post_data_json["do"] != held:
            route.continue_()

    phone.page.route("**/entry", hold_the_second)
    # Both are pressed before the first answer can come.
    first.evaluate("(one, other) => [one.click(), other.click()]", second.element_handle())
    expect(phone.page.locator(".declared li")).to_have_count(1)
    assert phone.page.locator(".pending").evaluate_all("(all) => all.map((b) => b.value)") == [held]
