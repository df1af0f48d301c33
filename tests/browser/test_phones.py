"""What an iPhone or an old browser does differently, acted out in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.samples import MADE
from tests.simulator import record

ONLY_UPON_A_TAP = """Object.defineProperty(navigator, "wakeLock", { value: {
    async request() {
        if (!navigator.userActivation.isActive || !window.tapped) throw new Error("NotAllowed");
        window.locks = (window.locks ?? 0) + 1;
        return { released: false };
    },
}});
addEventListener("touchend", () => { window.tapped = true });"""


def test_a_watchers_screen_stays_on_after_a_tap(phone, server):
    phone.context.add_init_script(ONLY_UPON_A_TAP)
    phone.open_game(server.new_table(record([MADE]))[1])
    advice = expect(phone.page.locator(".unless-awake"))
    advice.to_be_visible()
    phone.tap("css=#board", "css=#heading")
    advice.to_be_hidden()
    assert phone.page.evaluate("window.locks") == 1


def test_on_the_home_screen_a_sheet_has_a_way_back(phone, server):
    phone.context.add_init_script("navigator.standalone = true")
    key, _ = server.new_table(record([MADE]))
    phone.open_game(key).tap(
        "css=.menu summary", 'css=[href$="/more"]', "Score sheet (PDF)", "css=.printing a"
    )
    phone.sees_totals(30, 90, 25)
    phone.go(f"/t/{key}/games/1/print").tap("css=form .primary", "css=.printing a")
    phone.sees_totals(30, 90, 25)


def test_sideways_all_four_totals_are_in_sight(new_phone, server):
    names = ["Kovácsné Éva", "Kovácsné Edit", "Szentgyörgyi István", "Hőgyészi István"]
    phone = new_phone(viewport={"width": 640, "height": 360})
    phone.open_game(server.new_table(record([{"adjust": [-120, 480, 333, 9]}], names))[0])
    totals = phone.page.locator(".total").all()
    assert len(totals) == 4
    for total in totals:
        expect(total).to_be_in_viewport(ratio=1)


def spoil(phone, server, pattern, change):
    """Serves the matching files as a browser that lacks a feature would read them."""

    def answer(route):
        _, body, headers = server.request("GET", route.request.url.removeprefix(phone.root))
        route.fulfill(body=change(body.decode()), content_type=headers["Content-Type"])

    phone.context.route(pattern, answer)


def test_without_newer_styles_the_board_has_columns_and_the_keypad_fits(phone, server):
    newer = re.compile(r"(?<=\d)(dvh|cqw)|@container|:has\(|color-mix")
    spoil(phone, server, "**/*.css", lambda css: newer.sub("unknown", css))
    phone.open_game(server.new_table(record([MADE], 3))[0])
    assert len({total.bounding_box()["y"] for total in phone.page.locator(".total").all()}) == 1
    phone.take("Anna")
    expect(phone.page.locator('[data-key="0"]')).to_be_in_viewport(ratio=1)


def test_a_browser_too_old_for_the_scripts_keeps_score_with_plain_forms(phone, server):
    spoil(phone, server, "**/entry.js", lambda script: f"{script} @ unknown syntax")
    phone.open_game(server.new_table(record([], 2))[0]).take("Anna")
    expect(phone.page.locator('[data-key="0"]')).to_be_hidden()
    for seat, count in enumerate(("80", "45")):
        phone.page.fill(f"#points-{seat}", count)
    phone.step("save")
    phone.sees_totals(80, 45)
    # Every page reports the spoilt script, the last perhaps only after its totals show.
    phone.page.close()
    assert phone.errors
    phone.errors.clear()


@pytest.mark.parametrize("names", [["Anna", "Jóska", "Marika"], ["Kovácsné Éva", "Jóska", "Éva"]])
def test_large_text_on_a_small_screen_hides_no_total_and_cuts_no_sum(new_phone, server, names):
    phone = new_phone(viewport={"width": 320, "height": 568}, locale="hu-HU")
    deals = [{"taker": 1, "counts": [40, 87, 35]}] * 3
    phone.open_game(server.new_table(record(deals, names))[0])
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    total, dock = (phone.page.locator(each).last.bounding_box() for each in (".total", "#dock"))
    assert total["y"] + total["height"] <= dock["y"]
    phone.take("Jóska")
    phone.type_counts("45+20")
    cut = """[...document.querySelectorAll(".column > input, .go > *")]
        .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.id)"""
    assert phone.page.evaluate(cut) == []


@pytest.mark.parametrize(
    ("agent", "advised"),
    [
        ("(iPhone; CPU iPhone OS 17_5 like Mac OS X)", True),
        ("(iPhone; CPU iPhone OS 18_4 like Mac OS X)", False),
        ("(Macintosh; Intel Mac OS X 10_15_7) Version/17.5 Safari/605.1.15", True),
        ("(Macintosh; Intel Mac OS X 10_15_7) Version/18.4 Safari/605.1.15", False),
    ],
)
def test_an_older_iphone_or_ipad_on_the_home_screen_is_told_of_auto_lock(
    new_phone, server, agent, advised
):
    phone = new_phone(user_agent=f"Mozilla/5.0 {agent}")
    phone.context.add_init_script(f"{ONLY_UPON_A_TAP}; navigator.standalone = true")
    phone.open_game(server.new_table(record([MADE]))[1]).tap("css=#board", "css=#heading")
    expect(phone.page.locator(".unless-awake")).to_be_visible(visible=advised)
    assert phone.page.evaluate("window.locks") == 1


def test_a_clipboard_that_refuses_is_not_said_to_have_copied(phone, server):
    phone.context.add_init_script("""
        navigator.clipboard = { writeText: () => Promise.reject(new Error("NotAllowed")) };
        document.execCommand = () => false;""")
    phone.go(f"/t/{server.new_table(record([]))[0]}/share").tap('css=[data-copy="link-key"]')
    phone.sees("Could not copy")
