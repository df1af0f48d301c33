"""The cards on the screen."""

import pytest
from playwright.sync_api import expect

from tests.samples import DETAILED
from tests.simulator import record


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=str)
def test_every_card_of_a_pile_is_drawn_in_sight_and_easy_to_tap(new_phone, server, size):
    phone = new_phone(viewport={"width": size[0], "height": size[1]})
    phone.open_game(server.new_table(record([]))[0]).take("Anna")
    phone.use_tool("pile")
    phone.tap("hearts")
    expect(phone.page.locator(".picker button")).to_have_count(32)
    expect(phone.page.locator(".found")).to_be_in_viewport(ratio=1)
    for card in phone.page.locator(".picker button").all():
        expect(card).to_be_in_viewport(ratio=1)
        assert card.bounding_box()["width"] >= 44
    drawn = "() => [...document.querySelectorAll('.card use')].every((use) => use.getBBox().width)"
    phone.page.wait_for_function(drawn)


def test_only_a_page_that_shows_cards_fetches_them(phone, server):
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.open_game(server.new_table(record([DETAILED]))[0]).page.wait_for_load_state("networkidle")
    assert not any("/cards/" in url for url in asked)
    phone.go("/rules").page.wait_for_load_state("networkidle")
    assert any("/cards/hungarian.svg" in url for url in asked)


def test_the_grid_is_one_tab_stop_and_shows_its_choice_in_forced_colours(new_phone, server):
    phone = new_phone(forced_colors="active")
    phone.open_game(server.new_table(record([]))[0]).take("Anna")
    phone.use_tool("hands")
    cards, keys = phone.page.locator(".picker button"), phone.page.keyboard
    cards.first.focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft", "Space"):
        keys.press(key)
    expect(cards.nth(9)).to_have_attribute("aria-pressed", "true")
    expect(cards.nth(9).locator(".card")).to_have_css("outline-style", "solid")
    expect(cards.nth(8).locator(".card")).to_have_css("outline-style", "none")
    for key in ("Shift+Tab", "Tab"):
        cards.nth(9).focus()
        keys.press(key)
        expect(phone.page.locator(".picker :focus")).to_have_count(0)
