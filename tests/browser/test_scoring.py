"""Keeping score on one phone."""

import pytest
from playwright.sync_api import expect

from tests.samples import HANDS, LONG_NAMES, PLAYED, SHORT_GAME
from tests.simulator import NAMES, record
from tests.visitor import pdf_pages

# Each deal is its taker and the counts in counting order. Then come the final totals.
GAMES = {
    2: (
        [("Anna", 50, 70), ("Gergő", 190, 20), ("Anna", 160, 0), ("Gergő", 250, 30)],
        [140, 510],
    ),
    3: (
        [("Anna", 60, 71, 22), ("Gergő", 240, 10, 12), ("Csaba", 20, 30, 200)],
        [-29, 511, -168],
    ),
    4: (
        [
            ("Anna", 50, 70, 30, 12),
            ("Gergő", 300, 20, 12, 30),
            ("Csaba", 40, 10, 190, 22),
            ("Gergő", 10, 20, 120, 12),
        ],
        [170, 512, -128, 44],
    ),
}


@pytest.mark.parametrize(
    "players", [*(pytest.param(n, marks=pytest.mark.sweep) for n in (2, 3)), 4]
)
def test_a_whole_game_outlasts_a_restart_and_prints(new_phone, own_server, players):
    deals, totals = GAMES[players]
    phone = new_phone(own_server)
    key = phone.start_game(*NAMES[:players])
    for number, deal in enumerate(deals, 1):
        if number == 2:
            own_server.kill()
            own_server.start()
        phone.enter_deal(*deal)
        expect(phone.page.locator("[data-deal]")).to_have_count(number)
    phone.sees_totals(*totals)
    phone.sees("Winner: Gergő")
    sheet = phone.control("Score sheet (PDF)").get_attribute("href")
    (text,) = pdf_pages(own_server.request("GET", sheet)[1])
    assert f"Total {' '.join(map(str, totals))}".replace("-", "−") in text
    phone.tap("Play again")
    phone.sees_totals(*[0] * players)
    assert own_server.game(key, 2)["record"]["first_dealer"] == (len(deals) - 1) % players


@pytest.mark.parametrize("locale", [pytest.param("en-GB", marks=pytest.mark.sweep), "hu-HU"])
@pytest.mark.parametrize(("counts", "taps"), [((80, 45), 7), ((80, 45, 20), 10)])
def test_a_plain_deal_takes_few_taps_and_no_scrolling(new_phone, server, locale, counts, taps):
    phone = new_phone(locale=locale)
    phone.open_game(server.new_table(record([], len(counts)))[0])
    phone.page.evaluate("addEventListener('scroll', () => { window.scrolled = true }, true)")
    phone.take("Anna")
    for field in phone.page.locator(".column > input").all():
        expect(field).to_be_in_viewport(ratio=1)
    phone.type_counts(*counts)
    phone.step("save")
    phone.sees_totals(*counts)
    assert (phone.taps, phone.page.evaluate("window.scrolled")) == (taps, None)


def test_melds_are_judged_and_the_bukas_shows_before_saving(phone):
    phone.start_game(*NAMES[:3])
    phone.take("Csaba")
    phone.step("view melds", "meld 0 run.3", "meld 1 run.3", "detail 0 0 run.3.O")
    phone.sees("Gergő, terc: what is its top card?")
    phone.step("detail 1 1 run.3.A")
    phone.sees("(Gergő) is higher.")
    phone.tap("Done", "Yes, we count only the cards")
    expect(phone.page.locator("[value=card_points]")).to_be_checked()
    phone.type_counts("11+10+9", 41, 50)
    phone.tap('css=[name=last_trick][value="1"]')
    phone.sees("terc +20 last trick +10 = 71", "#column-1")
    phone.sees("Bukás! Csaba gets 71 bad points")
    phone.step("save")
    phone.sees_totals(30, 71, -71)
    expect(phone.page.locator(".marks:has(path.new)")).to_have_count(2)
    phone.sees("Anna. 30. Gergő. 71. Csaba. −71", "#announcer")


def test_nothing_typed_is_lost(phone):
    def still_typed():
        expect(phone.page.locator("#points-1")).to_have_value("7")
        phone.sees("count the 20 in")

    phone.go("/").page.fill("#names-0", "Anna")
    phone.page.reload()
    expect(phone.page.locator("#names-0")).to_have_value("Anna")
    phone.start_game(*NAMES[:3])
    phone.take("Anna")
    phone.declare("meld 0 bela")
    phone.type_counts(26, 7, 2)
    phone.step("save")
    expect(phone.page.locator("[data-reason]")).to_contain_text("80 short")
    still_typed()
    phone.page.reload()
    still_typed()
    phone.page.set_viewport_size({"width": 640, "height": 360})
    still_typed()
    phone.page.go_back()
    phone.tap("css=#count")
    still_typed()
    phone.context.clear_cookies()
    phone.tap("Write it anyway")
    phone.sees_totals(26, 7, 2)


def test_a_reload_keeps_the_taker_the_mode_and_the_place_in_a_number(phone):
    phone.start_game(*NAMES[:2])
    phone.take("Gergő")
    phone.count_card_points()
    phone.page.reload()
    expect(phone.page.locator("[name=taker]")).to_have_value("1")
    phone.sees("Anna: how many in cards?")
    phone.type_counts(41, 7)
    phone.page.reload()
    phone.type_counts(5)
    expect(phone.page.locator("#points-1")).to_have_value("75")


def test_an_earlier_deal_is_corrected_and_the_correction_undone(phone, server):
    phone.open_game(server.new_table(SHORT_GAME)[0])
    phone.tap("css=[data-deal]:last-child a", "Correct")
    phone.type_counts(80)
    phone.page.reload()
    phone.sees("Correcting deal 1")
    phone.sees("These are your unsaved changes.")
    expect(phone.page.locator("#points-0")).to_have_value("80")
    phone.step("save", "sure")
    phone.sees_totals(210, 112, -108)
    phone.tap("css=#undo")
    phone.sees_totals(59, 112, -108)


@pytest.mark.slow
def test_a_deal_recorded_card_by_card(phone, server):
    key = phone.start_game(*NAMES[:3])
    phone.tap("Bidding")
    phone.step("upcard 7h", "bid take", "exchange")
    phone.use_tool("hands")
    for card in phone.page.locator(".picker button").all():
        expect(card).to_be_in_viewport(ratio=1)
    phone.step(*(f"hand 0 {card}" for card in HANDS[0].split()), "withdraw 0 run.3.9.leaves")
    phone.tap("Done")
    phone.use_tool("tricks")
    expect(phone.page.locator(".in-hand button")).to_have_count(9)
    phone.step(*(f"play {card}" for card in PLAYED))
    phone.sees("= 158", "#column-0")
    phone.step("save")
    phone.sees_totals(158, 0, 37)
    assert len(server.game(key)["record"]["deals"][0]["tricks"]) == 9


def test_after_a_revoke_a_penalty_is_written_and_the_same_dealer_deals(phone, server):
    key = phone.start_game(*NAMES[:3])
    phone.take("Anna")
    phone.use_tool("tricks")
    phone.step("trump hearts", *(f"play {c}" for c in ["Uh", "7a", "8h", "9h", "Ah"]))
    phone.tap("Write a penalty and deal again")
    phone.page.fill("#points-1", "50")
    phone.tap("Save")
    phone.sees_totals(0, -50, 0)
    phone.sees("had to follow suit")
    expect(
        phone.page.locator(".abandoned, [data-resume], #count").locator("visible=true")
    ).to_have_count(0)
    assert server.game(key)["report"]["next_dealer"] == 2


def test_a_deal_by_keyboard_alone(phone, server):
    phone.open_game(server.new_table(record([]))[0])
    keyboard = phone.page.keyboard

    def tab_to(selector):
        for _ in range(30):
            if phone.page.evaluate("s => document.activeElement.matches(s)", selector):
                return keyboard.press("Enter")
            keyboard.press("Tab")
        pytest.fail(f"{selector} cannot be reached")

    tab_to("#taker-1")
    tab_to('[value="view melds"]')
    phone.sees("Who declares what?")
    tab_to('[value="meld 1 run.4"]')
    phone.sees("Gergő: kvart")
    tab_to("#view-melds > .primary")
    phone.sees("Shall the app add")
    tab_to('[value="mode counts"]')
    expect(phone.page.locator("#points-0")).to_be_focused()
    keyboard.type("30\n50+60\n25\n")
    phone.sees_totals(30, 110, 25)


def test_the_keyboard_keeps_its_place_and_saves_nothing_unasked(phone, server):
    key, _ = server.new_table(record([]))
    server.api("PUT", f"/{key}/games/1/playing", {"revision": 1, "deal": {"upcard": "8a"}})
    page = phone.go(f"/t/{key}/games/1/entry?bids=1").page
    page.get_by_role("button", name="pass").focus()
    for _ in range(3):
        with page.expect_response("**/entry"):
            page.keyboard.press("Enter")
        expect(page.locator(".pending")).to_have_count(0)
    phone.sees("bells")
    expect(page.get_by_role("button", name="pass", exact=True)).to_be_focused()

    key, _ = server.new_table(record([]))
    phone.open_game(key).take("Anna")
    phone.type_counts(90, 30, 25)
    page.press("[name=trump][value=bells]", "Enter")
    for closing in ("Enter", "Escape"):
        page.press("#more summary", "Enter")
        page.press("[name=note]", closing)
        expect(page.locator("#more .sheet")).to_be_hidden()
    expect(page.locator("[name=trump][value=bells]")).to_be_checked()
    assert server.game(key)["record"]["deals"] == []


def test_without_javascript_a_double_tap_works_nothing_on_the_next_page(new_phone, server):
    key, _ = server.new_table(record([]))
    page = new_phone(java_script_enabled=False).open_game(key).page
    page.locator("#redeal").click(trial=True)
    box = page.locator("#redeal").bounding_box()
    with page.expect_navigation(wait_until="domcontentloaded"):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
    # Holds the page at 0.4 s, however busy the machine is.
    covering = """([x, y]) => {
        const shield = document.querySelector(".shield");
        shield.style.cssText = "animation: none";
        shield.offsetTop;
        shield.style.cssText = "animation-delay: -0.4s; animation-play-state: paused";
        return document.elementFromPoint(x, y) === shield;
    }"""
    assert page.evaluate(covering, [box["x"] + 20, box["y"] + 20])


def test_without_javascript_the_forms_still_work(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.start_game("Anna", "Gergő")
    phone.take("Anna")
    phone.declare("meld 0 bela")
    for seat, count in enumerate(("80", "45")):
        phone.page.fill(f"#points-{seat}", count)
    phone.tap("Save")
    phone.sees_totals(80, 45)


def test_a_dispute_over_two_tercs_takes_five_taps(phone):
    phone.go("/").tap("Settle a dispute")
    phone.tap('css=#side-a .tools a:text-is("terc")', 'css=#side-b .tools a:text-is("terc")')
    phone.tap("felső", "ász")
    phone.sees("An ász terc (Side 2) is higher.")
    for verdict in phone.page.locator(".ruling").all():
        expect(verdict).to_be_in_viewport(ratio=1)
    assert phone.taps == 5


@pytest.mark.parametrize("names", [LONG_NAMES, NAMES, NAMES[:3]])
def test_long_names_and_totals_fit(phone, server, names):
    debts = [{"adjust": [-617] * len(names)}] * 2
    phone.open_game(server.new_table(record(debts, names))[0]).sees_totals(*[-1234] * len(names))
    overflowing = """[...document.querySelectorAll('html, .player, .player > *')]
        .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.className)"""
    for width in (320, 360, 1280):
        phone.page.set_viewport_size({"width": width, "height": 640})
        assert phone.page.evaluate(overflowing) == [], width
