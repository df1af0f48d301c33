"""The counting screen, for eyes that need it large and plain."""

import pytest
from playwright.sync_api import expect

from tests.samples import MADE
from tests.simulator import NAMES, record

SMALLEST_TEXT = """(view) => Math.min(...[...view.querySelectorAll("*")]
    .filter((part) => part.offsetWidth > 1 && part.innerText?.trim())
    .map((part) => Number.parseFloat(getComputedStyle(part).fontSize)))"""


def test_the_columns_stay_while_the_question_goes_round_from_the_forehand(phone, server):
    phone.open_game(server.new_table(record([MADE]))[0]).context.set_offline(True)
    for order in (["Gergő", "Csaba", "Anna"], ["Csaba", "Anna", "Gergő"]):
        phone.take("Anna")
        expect(phone.page.locator(".column > label:first-child")).to_have_text(NAMES[:3])
        for name in order:
            phone.sees(f"{name}: how many in all?")
            phone.type_counts(45)
            expect(phone.page.get_by_role("textbox", name=name)).to_have_value("45")
            phone.tap("Save" if name == order[-1] else "Next")


def test_no_text_is_small_and_write_it_anyway_is_clear_of_the_keys(new_phone, server):
    phone = new_phone(viewport={"width": 320, "height": 568})
    phone.open_game(server.new_table(record([], 4))[0]).take("Anna")
    phone.declare("view board 0", "meld 0 run.4")
    phone.count_card_points()
    phone.tap("css=#column-0 [name=last_trick]", "css=#points-0")
    phone.type_counts(9, 8, 7, 6)
    anyway = phone.control("Write it anyway").bounding_box()
    erase = phone.control("Erase").bounding_box()
    assert erase["y"] - anyway["y"] - anyway["height"] >= 24
    assert phone.page.locator("#view-counts").evaluate(SMALLEST_TEXT) >= 16


@pytest.mark.parametrize("size", [(320, 568), (640, 360)], ids=str)
def test_at_double_size_the_count_being_typed_stays_in_sight(new_phone, server, size):
    phone = new_phone(viewport={"width": size[0], "height": size[1]}, locale="hu-HU")
    # The browser's own setting, which also changes what an em is in a media query.
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    phone.open_game(server.new_table(record([], 4))[0]).take("Anna")
    expect(phone.page.locator("html")).to_have_css("font-size", "32px")
    phone.type_counts(9, 8, 7, 6)
    expect(phone.control("css=[value=anyway]")).to_be_visible()
    for part in ("#points-3", "[for=points-3]", '[data-key="0"]'):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)


def test_with_forced_colours_only_the_chosen_trump_is_framed(new_phone, server):
    phone = new_phone(forced_colors="active")
    phone.open_game(server.new_table(record([]))[0]).step("taker 0", "trump hearts")
    framed = "(suits) => suits.map((suit) => suit.clientTop > 1)"
    suits = phone.page.locator("#dock .trumps button")
    assert suits.evaluate_all(framed) == [False, False, False, True]


def test_a_page_loaded_during_a_deal_does_not_drop_that_taker_from_the_next(phone, server):
    key, _ = server.new_table(record([]))
    with phone.open_game(key).page.expect_response("**/entry"):
        phone.take("Anna")
    phone.page.reload()
    phone.type_counts(90, 40, 20)
    phone.step("save")
    phone.sees_totals(90, 40, 20)
    phone.take("Anna")
    phone.declare("meld 0 run.3")
    phone.sees("terc 20", "#column-0")
    phone.sees("Taker: Anna")
