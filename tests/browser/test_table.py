"""Several phones, and a bad connection. All of it over plain http, as on a home network."""

import pytest
from playwright.sync_api import expect

from tests.samples import MADE
from tests.simulator import record


@pytest.fixture
def key(server):
    return server.new_table(record([]))[0]


def takers(server, key):
    return [deal.get("taker") for deal in server.game(key)["record"]["deals"]]


def shared_link(phone, key, kind):
    return phone.go(f"/t/{key}/share").page.input_value(f"#link-{kind}")


def waiting(phone):
    return expect(phone.page.locator("#waiting li"))


def set_hidden(phone, hidden):
    phone.page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_watcher_follows_the_game_into_the_next(new_phone, server):
    key, _ = server.new_table(record([], rules={"target": 101}))
    scorer, watcher = new_phone(), new_phone()
    watcher.go(shared_link(scorer, key, "watch_key"))
    assert watcher.page.evaluate("[isSecureContext, navigator.serviceWorker]") == [False, None]
    watcher.page.evaluate("window.neverReloaded = true")
    scorer.open_game(key).enter_deal("Anna", 110, 20, 15)
    watcher.sees_totals(110, 20, 15)
    assert watcher.page.evaluate("window.neverReloaded")
    expect(watcher.page.locator("form, button")).to_have_count(0)
    scorer.tap("Play again")
    watcher.page.wait_for_url("**/games/2")
    watcher.sees_totals(0, 0, 0)


def test_a_hidden_tab_asks_nothing_and_catches_up_on_waking(phone, server, key):
    phone.page.clock.install()
    phone.open_game(key).page.wait_for_load_state("networkidle")
    set_hidden(phone, True)
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    server.api("POST", f"/{key}/games/1/deals", {"id": "a", "revision": 1, "deal": MADE})
    phone.page.clock.run_for(60_000)
    phone.sees_totals(0, 0, 0)
    assert asked == []
    set_hidden(phone, False)
    phone.sees_totals(30, 90, 25)


def test_another_phone_takes_over(new_phone, server):
    first, second = new_phone(), new_phone()
    key = first.start_game("Anna", "Gergő")
    first.enter_deal("Anna", 80, 45)
    first.sees_totals(80, 45)
    link = shared_link(first, key, "key")
    first.tap('css=[data-copy="link-key"]')
    first.sees("Copied")
    first.page.close()
    second.go(link).enter_deal("Gergő", 70, 40)
    second.sees_totals(120, 115)
    second.go("/").sees("Anna, Gergő")


def test_two_scorers_write_the_same_deal(new_phone, server, key):
    quick, slow = new_phone().open_game(key), new_phone().open_game(key)
    slow.take("Anna")
    slow.type_counts(80, 45, 2)
    quick.enter_deal("Gergő", 30, 90, 25)
    expect(slow.page.locator("[data-deal]")).to_have_count(1)
    expect(slow.page.locator("#points-2")).to_be_focused()
    slow.type_counts(0)
    slow.step("save")
    slow.sees("Anna 30, Gergő 90, Csaba 25")
    slow.sees("Anna 80, Gergő 45, Csaba 20")
    slow.tap("Write mine instead")
    for each in (slow, quick):
        each.sees_totals(80, 45, 20)
    assert takers(server, key) == [0]


def test_deals_entered_offline_arrive_once_and_in_order(phone, server):
    key, _ = server.new_table(record([], 4))
    phone.open_game(key).context.set_offline(True)
    phone.enter_deal("Anna", 70, 50, 30, 12)
    phone.tap("All passed")
    waiting(phone).to_have_count(2)
    expect(phone.page.locator("#taker-1")).to_be_hidden()
    phone.enter_deal("Csaba", 90, 40, 22, 10)
    waiting(phone).to_contain_text(["Anna 70", "All passed", "Csaba 90 · Tünde 40"])
    phone.sees("No connection")
    phone.page.close()
    phone.context.set_offline(False)
    assert takers(server, key) == []
    phone.open_tab()
    phone.open_game(key).sees_totals(92, 60, 120, 52)
    waiting(phone).to_have_count(0)
    assert takers(server, key) == [0, None, 2]


def test_an_answer_lost_after_the_deal_was_stored(phone, server, key):
    lost = []

    def lose_first_answer(route):
        if "do=save" not in (route.request.post_data or "") or lost:
            return route.continue_()
        headers = route.request.all_headers()
        path = route.request.url.removeprefix(phone.root)
        cookie = "; ".join(f"{c['name']}={c['value']}" for c in phone.context.cookies())
        body = route.request.post_data
        lost.append(server.request("POST", path, body, headers | {"cookie": cookie})[0])
        return route.abort()

    phone.open_game(key).page.route("**/entry", lose_first_answer)
    phone.enter_deal("Anna", 80, 45, 20)
    phone.enter_deal("Gergő", 90, 25, 30)
    phone.sees_totals(110, 135, 45)
    phone.page.wait_for_function("() => localStorage.length === 0")
    assert (lost, takers(server, key)) == ([201], [0, 1])


def test_a_refused_deal_comes_back_and_holds_the_later_ones(phone, server, key):
    phone.open_game(key).context.set_offline(True)
    phone.enter_deal("Anna", 8, 45, 20)
    phone.enter_deal("Gergő", 90, 25, 30)
    waiting(phone).to_have_count(2)
    phone.context.set_offline(False)
    phone.sees("22 short of 95", "#waiting")
    assert takers(server, key) == []
    phone.tap("css=#waiting li:first-child button")
    expect(phone.page.locator("[data-reason]")).to_be_visible()
    phone.tap("css=#points-0")
    phone.type_counts(80)
    phone.step("save")
    phone.sees_totals(110, 135, 45)
    assert takers(server, key) == [0, 1]


def test_waiting_deals_meet_another_scorers(phone, server, key):
    phone.open_game(key).context.set_offline(True)
    phone.enter_deal("Gergő", 30, 90, 25)
    phone.enter_deal("Anna", 20, 25, 80)
    server.api("POST", f"/{key}/games/1/deals", {"id": "a", "revision": 1, "deal": MADE})
    phone.context.set_offline(False)
    phone.sees("Another phone was quicker", "#waiting")
    phone.tap("css=#waiting li:first-child button", "Keep that, drop mine")
    phone.sees_totals(110, 110, 50)
    assert takers(server, key) == [1, 0]
