"""The board and the keypad on a small phone, with long names, larger text and a wide font."""

import random

import pytest
from playwright.sync_api import expect

from tests.simulator import NAMES, play_deal, record

LONG = ["ifj. Kovács Szabolcs", "Kovács Szabolcs", "Szentgyörgyi Annamária", "Pista bácsi"]
# Among the widest fonts that a phone may have.
WIDE = ':root { font-family: "DejaVu Sans"; --serif: "DejaVu Sans"; }'
IS_WIDE = """() => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = '100px "DejaVu Sans", monospace';
    return Math.round(pen.measureText("m").width) === 97;
}"""
# Words that are split over two lines, or reach out of their button, column or screen.
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
        const node = texts.currentNode;
        const part = node.parentElement;
        if (!part.offsetParent || part.closest(".unseen, svg, select, .menu nav")) continue;
        const cell = "button, .button, :is(.player, .cells, .meld-columns, .column) > *, main";
        const room = part.closest(cell).getBoundingClientRect();
        for (const word of node.data.matchAll(/[^\\s-]+/g)) {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const { left, right } = range.getBoundingClientRect();
            const lines = new Set([...range.getClientRects()].map(({ top }) => top)).size;
            if (lines > 1 || left < room.left - 1 || right > room.right + 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
IS_UNCOVERED = """(part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 2, bottom - 2].every((y) => part.contains(document.elementFromPoint(middle, y)));
}"""


@pytest.fixture
def open_wide(new_phone, server):
    def open_game(game, *, large=False):
        phone = new_phone(locale="hu-HU", reduced_motion="reduce")

        def widen(route):
            styles = server.request("GET", route.request.url.removeprefix(phone.root))[1]
            route.fulfill(body=styles.decode() + WIDE, content_type="text/css")

        phone.context.route("**/base.css", widen)
        phone.open_game(server.new_table(game)[0])
        assert phone.page.evaluate(IS_WIDE), "DejaVu Sans is not installed"
        if large:
            phone.tap("Nagyobb betűk")
            phone.page.wait_for_selector("html.large.scripts")
        return phone

    return open_game


def late_game(names, deals):
    rng, players = random.Random(deals), len(names)
    played = (play_deal(rng, players, (n - 1) % players, {}).as_card_points() for n in range(deals))
    return record(played, names, rules={"target": 5001})


def assert_whole(phone, *selectors):
    expect(phone.page.locator(selectors[0]).locator("visible=true").first).to_be_visible()
    expect(phone.page.locator(".pending, .outdated")).to_have_count(0)
    assert phone.page.evaluate(BROKEN_WORDS) == []
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
    for selector in selectors:
        parts = phone.page.locator(selector).locator("visible=true")
        expect(parts.first).to_be_visible()
        assert all(part.evaluate(IS_UNCOVERED) for part in parts.all()), selector


@pytest.mark.parametrize("names", [NAMES[:2], NAMES[:3], LONG], ids=len)
@pytest.mark.parametrize("deals", [9, 22])
def test_the_last_three_rows_are_in_sight_late_in_a_game(open_wide, names, deals):
    phone = open_wide(late_game(names, deals))
    assert_whole(phone, ".total", "[data-deal]:nth-child(-n + 3)", "#dock button")


@pytest.mark.parametrize("names", [LONG, LONG[1:], ["Szentgyörgyi", "Vilmos", "Wanda", "Emma"]])
def test_with_larger_text_nothing_of_a_deal_is_cut_or_out_of_sight(open_wide, names):
    phone = open_wide(late_game(names, len(names) * 2), large=True)
    phone.step("taker 0", "trump hearts", "meld 0 run.3", "meld 2 bela", "meld 1 run.3")
    assert_whole(phone, ".declared li", "#dock button")
    phone.step("detail 0 run.3.X 0", "detail 1 run.3.X 2")
    assert_whole(phone, "#dock .answers button")
    phone.step("undo", "detail 1 run.3.A 2", "view board 2")
    assert_whole(phone, ".other-melds button", "#count")
    phone.count()
    phone.type_counts(*[7] * len(names))
    phone.step("save")
    assert_whole(
        phone, "#status p:has([data-reason])", "#status button", ".column > input", "[data-key]"
    )
    phone.step("anyway")
    phone.sees("Ki vette fel?")
    assert_whole(phone, "#undo", "[data-deal]:first-child")
    phone.tap("css=#undo")
    assert_whole(phone, "#undone", "#redo", ".total")


@pytest.mark.parametrize("names", [LONG, NAMES[:3]], ids=len)
def test_long_totals_fit_their_columns(open_wide, names):
    phone = open_wide(record([{"adjust": [-617] * len(names)}] * 2, names))
    phone.sees_totals(*[-1234] * len(names))
    assert_whole(phone, ".total")


def test_a_change_of_company_fits_with_larger_text(open_wide):
    phone = open_wide(late_game(["Erzsi néni", "Gergő", "Béla"], 3), large=True)
    phone.tap("css=.menu summary", "A parti lezárása itt", "Valaki kiszáll vagy beszáll")
    sign, total = (phone.page.locator(f"[name={name}-0]").last for name in ("signs", "points"))
    assert sign.bounding_box()["y"] == total.bounding_box()["y"]
    phone.page.fill("[name=names-0]", "Tünde")
    phone.tap("Folytatás új lapon")
    phone.step("taker 3", "trump hearts", "meld 3 run.3")
    assert_whole(phone, ".declared li", ".meld-buttons button")


def test_with_larger_text_a_trick_moves_no_card_and_cuts_no_word(open_wide):
    phone = open_wide(late_game(["Szentgyörgyi", "Annamária", "Pista bácsi"], 3), large=True)
    phone.step("taker 0", "trump hearts")
    phone.count()
    phone.use_tool("tricks")
    last_card = phone.page.locator(".picker button").last
    expect(last_card).to_be_in_viewport(ratio=1)
    before = last_card.bounding_box()
    phone.step("play 7a", "play Xa", "play Aa")
    expect(phone.page.locator(".picker small")).to_have_count(3)
    assert_whole(phone, ".table-top .card")
    assert last_card.bounding_box() == before
