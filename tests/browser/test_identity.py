"""What a phone has stored stays with its players and its game."""

import pytest
from playwright.sync_api import expect

from tests.simulator import record


@pytest.fixture
def key(server):
    return server.new_table(record([]))[0]


def rename_and_swap(phone, key):
    page = phone.go(f"/t/{key}/games/1/setup/name").page
    page.select_option("[name=old]", "Gergő")
    page.fill("[name=new]", "Zoli")
    phone.tap("Save")
    phone.page.wait_for_url("**/games/1")
    phone.go(f"/t/{key}/games/1/setup/seating")
    page.select_option("[name=order-0]", "1")
    page.select_option("[name=order-1]", "0")
    phone.page.route("**/entry", lambda route: route.abort())
    phone.tap("Save")
    phone.sees("Zoli", "#column-0")


def test_a_draft_stays_with_its_players_even_offline(phone, server, key):
    penalty = phone.go(f"/t/{key}/games/1/adjustment").page
    penalty.fill("#points-1", "50")
    phone.open_tab()
    phone.open_game(key).take("Anna")
    phone.declare("meld 0 run.3")
    phone.type_counts(80, 45)
    rename_and_swap(phone, key)
    for seat, (name, count) in enumerate((("Zoli", "45"), ("Anna", "80"))):
        phone.sees(name, f"#column-{seat}")
        expect(phone.page.locator(f"#points-{seat}")).to_have_value(count)
    phone.page.fill("#points-2", "40")
    phone.step("save")
    phone.sees("Taker: Anna", "#waiting")
    phone.page.unroute("**/entry")
    phone.sees_totals(45, 80, 40)
    assert server.game(key)["report"]["deals"][0]["meld_points"] == [0, 20, 0]
    penalty.reload()
    expect(penalty.locator("#points-0")).to_have_value("50")


def test_the_address_follows_the_games_id(phone, server, key):
    phone.go(f"/t/{key}/games/7~{server.game(key)['record']['id']}")
    phone.page.wait_for_url("**/games/1")
