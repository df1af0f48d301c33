"""One tap, one effect: every button is tapped twice, with quick answers and with slow ones."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.samples import HANDS, MADE, SHORT_GAME
from tests.simulator import record

GAPS = (150, 300, 450, 600, 750)
# Holds back every answer for longer than the shorter gaps, and for less than the longer ones.
SLOW = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
# Reports each tap that gets as far as the page, also after a page load.
WITNESS = 'document.addEventListener("mousedown", () => console.log("tap"), true)'
# One of each kind of control that a finger can reach: the 32 cards are one kind.
SPOTS = """() => {
    const kinds = new Map();
    for (const control of document.querySelectorAll("a, button, summary, label.chip")) {
        const { x, y, width, height } = control.getBoundingClientRect();
        const spot = [x + width / 2, y + height / 2];
        if (!width || !control.contains(document.elementFromPoint(...spot))) continue;
        const repeats = "repeats" in control.dataset;
        const kind = repeats ? "digit" : control.value?.split(" ")[0].replace("view", control.value)
            || control.querySelector("input")?.name || control.textContent.trim();
        if (!control.href?.includes(".pdf")) kinds.set(kind, { kind, spot, repeats });
    }
    return [...kinds.values()];
}"""

TAKEN = {"taker": 0, "trump": "hearts", "melds": [{"player": 0, "kind": "run", "length": 3}]}
RIVALS = TAKEN | {"melds": [*TAKEN["melds"], {"player": 1, "kind": "run", "length": 3}]}
# The deal being played, the address within the game, and the controls that lead to the screen.
SCREENS = {
    "board": (None, "", []),
    "menu": (None, "", [".menu summary"]),
    "playing": (TAKEN, "", []),
    "counts": (TAKEN, "", ["#count"]),
    "more": (TAKEN, "", ["#count", "#more summary"]),
    "declaring": (RIVALS, "", ["[data-from-board]"]),
    "bids": ({"upcard": "Kl"}, "/entry?bids=1", []),
    "overcall": ({"upcard": "Kl", "bids": ["pass"] * 3}, "/entry?bids=1", []),
    "exchange": ({"upcard": "Kl", "bids": ["take"]}, "/entry?bids=1", []),
    "hands": (TAKEN, "/entry", ['[value="view tools"]', '#view-tools [value="view hands"]']),
    "pile": (TAKEN, "/entry", ['[value="view tools"]', '#view-tools [value="view pile"]']),
    "tricks": (
        TAKEN | {"hands": HANDS},
        "/entry",
        ['[value="view tools"]', '#view-tools [value="view tricks"]', '[value="play Uh"]'],
    ),
    "deal": (None, "/deals/only", []),
    "correction": (None, "/deals/only/entry", []),
    "dispute": (RIVALS, "/dispute", []),
}


def set_speed(phone, *, slow):
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW | ({} if slow else {"latency": 0}))
    return devtools


def tap_twice(phone, spot, gap):
    """The touches carry their own times, so a busy machine cannot stretch the gap."""
    devtools, start = phone.context.new_cdp_session(phone.page), phone.page.evaluate("Date.now()")
    for at, shake in ((0, 0), (gap, 4)):
        phone.page.wait_for_timeout(at)
        touch = {
            "touchPoints": [{"x": spot[0] + shake, "y": spot[1]}],
            "timestamp": (start + at) / 1000,
        }
        devtools.send("Input.dispatchTouchEvent", touch | {"type": "touchStart"})
        devtools.send("Input.dispatchTouchEvent", touch | {"type": "touchEnd", "touchPoints": []})


def spot_of(phone, target):
    phone.page.wait_for_timeout(850)
    box = phone.control(target).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("slow", [False, True], ids=["quick", "slow"])
@pytest.mark.parametrize("screen", SCREENS)
def test_every_button_takes_one_of_two_taps(phone, server, screen, slow):
    playing, address, way = SCREENS[screen]
    taps = []
    phone.context.add_init_script(WITNESS)
    phone.page.on("console", lambda message: message.text == "tap" and taps.append(1))

    def arrive():
        key, _ = server.new_table(record([]))
        server.api("POST", f"/{key}/games/1/deals", {"id": "only", "revision": 1, "deal": MADE})
        if playing:
            body = {"revision": 2, "deal": playing | {"dealer": 2}}
            assert server.api("PUT", f"/{key}/games/1/playing", body)[0] == 200
        phone.go("/rules").page.evaluate("sessionStorage.clear()")
        phone.go(f"/t/{key}/games/1{address}")
        for selector in way:
            phone.control(f"css={selector}").dispatch_event("click")
            expect(phone.page.locator(".pending")).to_have_count(0)
        if way == ["[data-from-board]"]:
            phone.sees("top card")

    arrive()
    controls = phone.page.evaluate(SPOTS)
    assert len(controls) >= 3
    for control, gap in zip(controls, cycle(GAPS[::-1] if slow else GAPS)):
        arrive()
        taps.clear()
        throttle = set_speed(phone, slow=slow)
        tap_twice(phone, control["spot"], gap)
        phone.page.wait_for_timeout(60)
        assert len(taps) == 1 + control["repeats"], (control, gap)
        throttle.detach()
        phone.page.wait_for_load_state()


@pytest.mark.parametrize(("gap", "slow"), [(150, False), (450, True), (750, False), (750, True)])
def test_a_whole_deal_and_its_correction_by_a_thumb_that_taps_twice(phone, server, gap, slow):
    key, _ = server.new_table(record([{"adjust": [5, 5, 5, 5]}], 4))
    phone.open_game(key)
    set_speed(phone, slow=slow)

    def twice(*targets):
        for target in targets:
            tap_twice(phone, spot_of(phone, target), gap)
        phone.page.wait_for_timeout(850)

    twice("css=#taker-1", 'css=[value="view melds"]', 'css=[value="meld 1 run.3"]', "Done")
    for count in (40, 90, 30):
        phone.type_counts(count)
        twice("Next")
    phone.type_counts(22)
    twice("Save")
    phone.sees_totals(45, 95, 35, 27)
    (deal,) = server.game(key)["record"]["deals"][1:]
    assert (len(deal["melds"]), "unchecked" in deal) == (1, False)
    phone.go(f"/t/{key}/games/1/deals/{deal['id']}/entry").type_counts(50)
    twice("Save")
    phone.sees_totals(55, 95, 35, 27)
    twice("css=#undo")
    phone.sees_totals(45, 95, 35, 27)
    assert server.game(key)["revision"] == 4


def test_quick_taps_on_different_spots_all_count_and_digits_repeat(phone, server):
    phone.open_game(server.new_table(SHORT_GAME)[0]).take("Anna")
    phone.step("view melds")
    spots = [spot_of(phone, f'css=[value="meld {m}"]') for m in ("0 run.4", "1 run.3", "2 bela")]
    set_speed(phone, slow=True)
    for spot in spots:
        phone.page.touchscreen.tap(*spot)
    expect(phone.page.locator(".declared li")).to_have_count(3)
    phone.tap("Done")
    tap_twice(phone, spot_of(phone, 'css=[data-key="7"]'), 150)
    expect(phone.page.locator("#points-0")).to_have_value("77")
