"""Several phones, and a bad connection. All of it over plain http, as on a home network."""

import pytest
from playwright.sync_api import expect

from tests.samples import MADE
from tests.server import wait_for
from tests.simulator import record, usual_game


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


def test_a_usual_game_page_weighs_at_most_60_kb(phone, server):
    sizes = phone.watch_downloads()
    phone.open_game(server.new_table(usual_game())[0]).page.wait_for_load_state("networkidle")
    assert 30_000 < sum(sizes) <= 60_000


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
    second.go("/").sees("120", ".running")


def test_two_scorers_write_the_same_deal(new_phone, server, key):
    quick, slow = new_phone().open_game(key), new_phone().open_game(key)
    slow.take("Anna")
    slow.type_counts(80, 45, 2)
    quick.tap("css=#count")
    quick.type_counts(90, 30, 25)
    quick.step("save")
    expect(slow.page.locator("[data-deal]")).to_have_count(1)
    expect(slow.page.locator("#points-2")).to_be_focused()
    slow.type_counts(0)
    slow.step("save")
    differing = ["90", "30", "25", "80", "45", "20"]
    expect(slow.page.locator("mark")).to_have_text(differing)
    slow.tap("css=.version:has([value=theirs])", "Write these")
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
        if "waiting=" not in (route.request.post_data or "") or lost:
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
    waiting(phone).to_have_count(0)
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


def write(server, key, deal, number=1):
    revision = server.game(key, number)["revision"]
    body = {"id": f"other-{revision}", "revision": revision, "deal": deal}
    assert server.api("POST", f"/{key}/games/{number}/deals", body)[0] == 201


def test_waiting_deals_that_hold_another_scorers_merge_with_no_question(phone, server, key):
    phone.open_game(key).context.set_offline(True)
    phone.enter_deal("Anna", 80, 45, 20)
    phone.enter_deal("Gergő", 90, 25, 30)
    phone.enter_deal("Csaba", 70, 40, 10)
    write(server, key, MADE)
    write(server, key, {"taker": 2, "counts": [40, 10, 70]})
    phone.context.set_offline(False)
    phone.sees_totals(150, 145, 115)
    assert takers(server, key) == [0, 1, 2]
    expect(phone.page.locator("#choices a")).to_have_count(0)


def test_an_entry_that_the_game_has_moved_past_is_only_offered(phone, server, key):
    phone.open_game(key).take("Anna")
    phone.type_counts(66)
    phone.tap("Back")
    for _ in range(3):
        write(server, key, MADE)
    # A poll may come between the three, and a later deal would clear the next entry's taker.
    phone.sees_totals(90, 270, 75)
    phone.sees("Anna 66", ".abandoned")
    phone.enter_deal("Csaba", 20, 25, 80)
    phone.sees_totals(110, 295, 155)
    expect(phone.page.locator(".abandoned")).to_be_hidden()


def test_a_deal_written_while_it_was_counted_does_not_pass_for_the_next(phone, server, key):
    phone.open_game(key).take("Anna")
    phone.type_counts(66)
    wait_for(lambda: server.game(key)["playing"])
    write(server, key, MADE)
    expect(phone.page.locator("[data-deal]")).to_have_count(1)
    phone.tap("Back")
    phone.sees("Anna 66", ".abandoned")
    expect(phone.page.locator("#taker-1")).to_be_visible()


def test_an_open_entry_with_nothing_typed_follows_the_game(phone, server, key):
    phone.open_game(key).take("Anna")
    wait_for(lambda: server.game(key)["playing"])
    write(server, key, MADE)
    phone.sees_totals(30, 90, 25)
    phone.enter_deal("Csaba", 20, 80, 25)
    phone.sees_totals(55, 110, 105)


def test_a_second_scorer_is_told_of_the_same_deal_and_can_insist(new_phone, server, key):
    first, second = new_phone().open_game(key), new_phone().open_game(key)
    first.enter_deal("Anna", 80, 45, 20)
    second.sees_totals(80, 45, 20)
    second.enter_deal("Anna", 45, 20, 80)
    second.sees("Is yours the same deal?")
    assert takers(server, key) == [0]
    second.tap("It is another deal: save it")
    first.sees_totals(160, 90, 40)


def test_deals_that_come_after_the_end_move_to_the_next_game(new_phone, server):
    key, _ = server.new_table(record([], rules={"target": 101}))
    away, other = new_phone().open_game(key), new_phone().open_game(key)
    away.context.set_offline(True)
    away.enter_deal("Anna", 110, 20, 15)
    away.enter_deal("Gergő", 90, 25, 30)
    other.enter_deal("Anna", 110, 20, 15)
    other.tap("Play again")
    away.context.set_offline(False)
    wait_for(lambda: len(takers(server, key)) == 2)
    away.page.wait_for_url("**/games/2")
    away.open_game(key).tap("Move them to the next game")
    other.sees_totals(30, 90, 25)
    assert takers(server, key) == [0]


def test_a_refused_deal_is_pointed_to_from_the_tables_other_pages(phone, server, key):
    phone.open_game(key).context.set_offline(True)
    phone.enter_deal("Anna", 8, 45, 20)
    waiting(phone).to_have_count(1)
    phone.context.set_offline(False)
    phone.sees("22 short of 95", "#waiting")
    phone.go(f"/t/{key}").tap("css=#elsewhere")
    phone.sees("22 short of 95", "#waiting")


def test_the_signal_returns_while_a_waiting_deal_is_being_corrected(phone, server, key):
    phone.page.clock.install()
    phone.open_game(key).context.set_offline(True)
    phone.enter_deal("Anna", 80, 45, 20)
    phone.tap("css=#waiting button")
    phone.context.set_offline(False)
    expect(phone.page.locator("body")).not_to_have_class("offline")
    phone.page.clock.run_for(2200)
    phone.type_counts(85)
    phone.step("save")
    phone.sees_totals(85, 45, 20)
    assert server.game(key)["revision"] == 2


def test_the_start_page_shows_the_deals_that_it_has_sent(phone, key):
    phone.open_game(key).context.set_offline(True)
    phone.enter_deal("Anna", 80, 45, 20)
    phone.enter_deal("Gergő", 90, 25, 30)
    phone.page.close()
    phone.context.set_offline(False)
    phone.open_tab()
    phone.go("/").sees("Deal 3")


def test_everyone_follows_from_a_deleted_game_to_the_next(new_phone, server):
    key, watch_key = server.new_table(record([MADE]))
    others = [new_phone().open_game(each) for each in (key, watch_key)]
    scorer = new_phone().go(f"/t/{key}/games/1/delete")
    scorer.tap("Delete")
    others[1].sees("This game was deleted")
    scorer.go(f"/t/{key}/new")
    for seat, name in enumerate(("Dóra", "Éva")):
        scorer.page.fill(f"#names-{seat}", name)
    scorer.tap("Start")
    for each in others:
        each.page.wait_for_url("**/games/2")
