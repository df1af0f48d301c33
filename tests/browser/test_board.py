"""The board and the plain forms, for old eyes."""

import pytest
from playwright.sync_api import expect

from tests.samples import SHORT_GAME
from tests.simulator import record

SMALL_TEXT = """[...document.querySelectorAll("body *")].filter((each) => {
    const size = parseFloat(getComputedStyle(each).fontSize);
    const own = [...each.childNodes].some((node) => node.data?.trim());
    return own && each.offsetWidth > 1 && size > 0 && size < 16;
}).map((each) => each.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize("names", [3, ["Kovácsné Éva", "Szentgyörgyi István", "Jóska", "Éva"]])
def test_no_text_on_the_board_is_under_16_px_and_it_can_be_larger(phone, server, names):
    game = SHORT_GAME if names == 3 else record([{"taker": 0, "counts": [40, 70, 30, 22]}], names)
    phone.open_game(server.new_table(game)[0])
    assert phone.page.evaluate(SMALL_TEXT) == []
    before = phone.page.locator("#heading").first.evaluate("e => getComputedStyle(e).fontSize")
    phone.tap("Larger text")
    expect(phone.page.locator("#heading").first).not_to_have_css("font-size", before)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360


def test_unsaved_house_rules_outlast_a_reload_but_not_leaving(phone, server):
    rules = f"/t/{server.new_table(record([]))[0]}/games/1/setup/rules"
    target = phone.go(rules).page.locator("[name=target]")
    target.fill("101")
    phone.page.reload()
    expect(target).to_have_value("101")
    phone.tap("Back")
    phone.go(rules).page.wait_for_selector("html.scripts")
    expect(target).to_have_value("501")


def test_a_refusal_below_older_tables_is_in_sight_without_scripts(new_phone, server):
    phone = new_phone(java_script_enabled=False)
    for _ in range(4):
        phone.open_game(server.new_table(record([]))[0])
    phone.go("/").page.locator("#names-0").press("Enter")
    expect(phone.page.locator(".refusal")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("names", [4, ["Kovácsné", "Gergő", "Jóska", "Éva"]], ids=str)
def test_the_winners_ring_stays_within_its_column(phone, server, names):
    phone.open_game(server.new_table(record([{"adjust": [600, 0, 0, 0]}], names))[0])
    ring = "(total) => parseFloat(getComputedStyle(total, '::after').left)"
    assert phone.page.locator(".won .total").evaluate(ring) > 0
