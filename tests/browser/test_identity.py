"""What a phone has stored stays with its players and its game."""

import pytest
from playwright.sync_api import expect

from tests.simulator import record

# Stores everything as the releases did: under the game's number, with a list of names.
AS_RELEASED = """() => {
    const { game, numbered } = document.querySelector("#state").dataset;
    for (const key of Object.keys(localStorage)) {
        const item = JSON.parse(localStorage[key].replaceAll(game, numbered));
        const fields = item.fields ?? item;
        fields.seats = JSON.stringify(Object.values(JSON.parse(fields.seats)));
        localStorage.removeItem(key);
        localStorage[key.replace(game, numbered)] = JSON.stringify(item);
    }
}"""


@pytest.fixture
def key(server):
    return server.new_table(record([]))[0]


def rename_and_swap(phone, key):
    page = phone.go(f"/t/{key}/games/1/setup/name").page
    page.select_option("[name=old]", "Gergő")
    page.fill("[name=new]", "Zoli")
    phone.tap("Save")
    phone.sees("Zoli", "#board")
    phone.go(f"/t/{key}/games/1/setup/seating")
    page.select_option("[name=order-0]", "1")
    page.select_option("[name=order-1]", "0")
    phone.tap("Save")
    phone.sees_totals(0, 0, 0)


def test_a_draft_stays_with_its_players_even_offline(phone, key):
    penalty = phone.go(f"/t/{key}/games/1/adjustment").page
    penalty.fill("#points-1", "50")
    phone.open_tab()
    phone.open_game(key).take("Anna")
    phone.declare("meld 0 run.3")
    phone.type_counts(80, 45)
    rename_and_swap(phone, key)
    phone.context.set_offline(True)
    phone.tap("css=#count")
    for seat, (name, count) in enumerate((("Zoli", "45"), ("Anna", "80"))):
        phone.sees(name, f"#column-{seat}")
        expect(phone.page.locator(f"#points-{seat}")).to_have_value(count)
    phone.page.fill("#points-2", "40")
    phone.step("save")
    phone.sees("Taker: Anna", "#waiting")
    phone.context.set_offline(False)
    phone.sees_totals(45, 80, 40)
    expect(phone.page.locator("[data-deal] .cells > span").nth(1).locator("i")).to_have_count(1)
    penalty.reload()
    expect(penalty.locator("#points-0")).to_have_value("50")


def test_what_a_release_stored_under_the_games_number_is_found(phone, key):
    phone.open_game(key).page.route("**/entry", lambda route: route.abort())
    phone.enter_deal("Anna", 80, 45, 20)
    phone.take("Gergő")
    phone.type_counts(90, 25, 30)
    # The old page must not store its draft again.
    phone.page.evaluate(f"addEventListener('pagehide', {AS_RELEASED})")
    phone.go("/rules").open_game(key).sees("Taker: Anna", "#waiting")
    phone.page.unroute("**/entry")
    phone.sees_totals(80, 45, 20)
    phone.tap("Continue this deal")
    phone.step("save")
    phone.sees_totals(110, 135, 45)


def test_the_address_follows_the_games_id(phone, server, key):
    phone.go(f"/t/{key}/games/7~{server.game(key)['record']['id']}")
    phone.page.wait_for_url("**/games/1")
