"""Keeping score on one phone."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from scorekeeper.record import read_record
from scorekeeper.record.notation import meld_code, read_meld_code
from scorekeeper.rules.melds import Run, could_be
from tests.samples import HANDS, PLAYED, SHORT_GAME
from tests.simulator import NAMES, play_deal, record
from tests.visitor import pdf_pages

WATCH_SCREENS = """() => {
    const screen = document.getElementById("screen");
    window.screens = [screen.dataset.showing];
    new MutationObserver(() => {
        if (screens.at(-1) !== screen.dataset.showing) screens.push(screen.dataset.showing);
    }).observe(screen, { attributes: true });
    addEventListener("scroll", () => { window.scrolled = true }, true);
}"""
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


def answer_for(phone, outcome):
    """Taps the true answer to the question on the board. False if there is none."""
    held = [verdict.meld for verdict in outcome.judgement.verdicts]
    for button in phone.page.locator("#dock [data-question] button").all():
        _, *runs = button.get_attribute("value").split()
        told = [
            (read_meld_code(code, 0), held[int(at)])
            for code, at in zip(runs[1::3], runs[2::3], strict=True)
        ]
        if all(
            could_be(replace(run, player=true.player), true, outcome.trump) for run, true in told
        ):
            phone.tap(f'css=#dock button[value="{button.get_attribute("value")}"]')
            return True
    return False


@pytest.mark.parametrize(("players", "plain"), [(3, 11), (2, 8)])
def test_simulated_deals_take_few_taps_two_screens_and_no_scrolling(phone, server, players, plain):
    rng, rules = random.Random(players), {"target": 5001}
    deals = [play_deal(rng, players, (n - 1) % players, {}).as_card_points() for n in range(6)]
    lines = read_record(record(deals, players, rules=rules)).score.lines
    phone.open_game(server.new_table(record([], players, rules=rules))[0])
    phone.page.evaluate(WATCH_SCREENS)
    for line in lines:
        outcome, phone.taps = line.outcome, 0
        phone.step(f"taker {outcome.taker}", f"trump {outcome.trump}")
        allowed = plain + 1
        for meld in (verdict.meld for verdict in outcome.judgement.verdicts):
            code = meld_code(Run(meld.player, meld.length) if isinstance(meld, Run) else meld)
            steps = [] if code in ("run.3", "bela") else [f"view board {meld.player}"]
            phone.step(*steps, f"meld {meld.player} {code}")
            allowed += 1 + len(steps)
        expect(phone.page.locator(".pending")).to_have_count(0)
        while answer_for(phone, outcome):
            expect(phone.page.locator(".pending")).to_have_count(0)
            allowed += 1
        phone.count()
        phone.type_counts(*(outcome.counts[seat] for seat in outcome.seating.counting_order))
        expect(phone.page.locator("#screen.outdated")).to_have_count(0)
        phone.step("save")
        phone.sees_totals(*line.totals)
        # The usual count has two digits.
        assert phone.taps == allowed + sum(len(str(count)) - 2 for count in outcome.counts)
    assert phone.page.evaluate("window.screens") == ["board", *["counts", "board"] * len(lines)]
    assert phone.page.evaluate("window.scrolled") is None
    assert sum(len(line.outcome.judgement.verdicts) for line in lines) >= len(lines)


def test_melds_are_judged_and_the_bukas_shows_before_saving(phone):
    phone.start_game(*NAMES[:3])
    phone.choose_taker("Csaba")
    phone.step("meld 0 run.3", "meld 1 run.3", "detail 0 run.3.O 0")
    phone.sees("Gergő, terc: what is its top card?")
    phone.step("detail 1 run.3.A 1")
    expect(phone.page.locator(".declared li")).to_have_text(["felső terc void", "ász terc 20"])
    phone.sees("(Gergő) is higher.")
    phone.count()
    phone.count_card_points()
    phone.type_counts("11+10+9", 41, 50)
    phone.tap("css=#column-1 [name=last_trick]")
    phone.sees("terc +20 last trick = 71", "#column-1")
    phone.sees("Bukás! Csaba gets 71 bad points")
    phone.step("save")
    phone.sees_totals(30, 71, -71)
    expect(phone.page.locator(".marks:has(path.new)")).to_have_count(2)
    phone.sees("Anna. 30. Gergő. 71. Csaba. −71", "#announcer")


def test_nothing_typed_is_lost(phone):
    def still_typed():
        expect(phone.page.locator("#points-1")).to_have_value("7")
        phone.sees("Béla 20", "#column-0")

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
    phone.sees("Taker: Gergő")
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
    phone.step("save")
    phone.sees_totals(210, 112, -108)
    phone.tap("css=#undo")
    phone.sees_totals(59, 112, -108)


@pytest.mark.slow
def test_a_deal_recorded_card_by_card(phone, server):
    key = phone.start_game(*NAMES[:3])
    phone.use_tool("bids")
    phone.step("upcard 7h", "bid take")
    phone.tap("Done")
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
    expect(phone.page.locator("#dock .tools button")).to_have_text(["Bidding", "Hands", "Tricks"])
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
    expect(phone.page.locator(".abandoned, #count").locator("visible=true")).to_have_count(0)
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
    tab_to('[value="view board 1"]')
    phone.sees("Gergő: which meld?")
    tab_to('[value$=" run.4"]')
    phone.sees("kvart 50", ".declaring")
    tab_to("#count")
    expect(phone.page.locator("#points-0")).to_be_focused()
    keyboard.type("30\n50+60\n25\n")
    phone.sees_totals(30, 110, 25)


def test_the_keyboard_keeps_its_place_and_saves_nothing_unasked(phone, server):
    key, _ = server.new_table(record([]))
    server.api("PUT", f"/{key}/games/1/playing", {"revision": 1, "deal": {"upcard": "8a"}})
    phone.open_game(key).tap("Bidding")
    page = phone.page
    page.get_by_role("button", name="pass", exact=True).focus()
    for _ in range(3):
        with page.expect_response("**/entry"):
            page.keyboard.press("Enter")
        expect(page.locator(".pending")).to_have_count(0)
    phone.sees("bells")
    expect(page.get_by_role("button", name="pass", exact=True)).to_be_focused()

    key, _ = server.new_table(record([]))
    phone.open_game(key).take("Anna")
    phone.type_counts(90, 30, 25)
    page.press("[name=mode][value=counts]", "Enter")
    expect(page.locator("[name=mode][value=counts]")).to_be_checked()
    phone.step("view more")
    with page.expect_response("**/entry"):
        page.press("[name=note]", "Enter")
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
    phone.choose_taker("Anna")
    phone.step("trump hearts", "meld 1 run.3", "meld 0 bela", "meld 0 run.3", "undo")
    expect(phone.page.locator(".declared li")).to_have_text(["Béla 20", "terc 20"])
    phone.count()
    for seat, count in enumerate(("80", "45")):
        phone.page.fill(f"#points-{seat}", count)
    phone.tap("Save")
    phone.sees_totals(80, 45)
