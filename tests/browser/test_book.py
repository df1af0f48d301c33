"""An evening in the family's book, and its standings on a TV."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.samples import MADE
from tests.simulator import record

TV = {"width": 1280, "height": 720}
FONT_SIZE = "(part) => parseFloat(getComputedStyle(part).fontSize)"


def end_copy_and_settle(phone, key):
    """Gergő leads the table's one game. The pocket edition's tests take the same walk."""
    phone.open_game(key).tap("css=.menu summary", "End the game here", "End the game")
    phone.sees("Winner: Gergő")
    phone.go(f"/t/{key}").tap("Copy a result from paper")
    for seat, total in enumerate(("400", "1020", "35")):
        phone.page.fill(f"[name=points-{seat}]", total)
    phone.tap("Save")
    phone.sees_totals(400, 1020, 35)
    phone.tap("css=.menu summary", "Games and standings", "Settle up")
    phone.page.fill("#per_game", "½")
    phone.page.fill("#unit", "fröccs")
    phone.tap("Save")
    expect(phone.page.locator(".payments li")).to_have_text(
        ["Anna → Gergő 1 fröccs", "Csaba → Gergő 1 fröccs"]
    )
    phone.tap("Back", "css=li:first-child > .standing")
    phone.sees("2 of 2", ".figures")
    phone.tap("Back", "Records")
    phone.sees("Longest streak")


def test_an_evening_from_an_early_end_to_the_records(phone, server):
    end_copy_and_settle(phone, server.new_table(record([MADE]))[0])


@pytest.mark.parametrize("players", [2, 4])
def test_a_tv_is_filled_by_the_standings_and_follows_them(new_phone, server, players):
    key, watch_key = server.new_table(record([], players))
    tv = new_phone(viewport=TV).go(f"/t/{watch_key}")
    won = {"id": "won", "revision": 1, "deal": {"adjust": [0, 600, 0, 0][:players]}}
    server.api("POST", f"/{key}/games/1/deals", won)
    leader = tv.page.locator(".standing .name").first
    expect(leader).to_have_text("Gergő")
    assert leader.evaluate(FONT_SIZE) >= 40
    box = tv.page.locator("#standings").bounding_box()
    assert 0.95 * TV["height"] < box["y"] + box["height"] <= TV["height"]
    tv.context.set_offline(True)
    tv.sees("No connection", "#trouble")
    assert tv.page.locator("#trouble").evaluate(FONT_SIZE) >= 32


def test_a_page_warns_of_a_clock_that_differs_from_the_phones(phone):
    phone.go("/").page.wait_for_load_state("networkidle")
    expect(phone.page.get_by_role("alert")).to_have_count(0)
    phone.page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=7))
    phone.go("/").sees("The clocks differ")


def test_a_deals_page_follows_its_number(phone, server):
    key = server.new_table(record([MADE | {"id": "first"}, MADE | {"id": "second"}]))[0]
    phone.go(f"/t/{key}/games/1/deals/second").sees("Deal 2", "h1")
    other = phone.context.new_page()
    other.goto(f"/t/{key}/games/1/deals/first")
    other.get_by_role("button", name="Remove").click()
    phone.sees("Deal 1", "h1")
