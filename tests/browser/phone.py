"""A phone at the table, driven as a person would."""

import json
import os
import shutil
import time

from playwright.sync_api import expect

from tests.visitor import with_keys

# A made-up name for loopback: to the browser, it is plain http on a home network.
HOME = "terc.test"
# Only a failing test waits this long. A busy machine must not look like one.
PATIENCE_MS = 30_000
PHONE = {"width": 360, "height": 640}
HEADLESS_SHELL = "chromium-headless-shell"
# Chromium reads only the last such flag, so this one repeats what Playwright turns off.
UNUSED_FEATURES = "--disable-features=" + ",".join(
    (
        # Each window would load these pages for its address bar, at a second of CPU time.
        "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
        "PaintHolding,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints",
        "AvoidUnnecessaryBeforeUnloadCheckSync,NetworkTimeServiceQuerying,PreconnectToSearch",
        "AimEnabled,LensOverlay,SpareRendererForSitePerProcess",
    )
)
# The double-tap guard compares a press only with the one before. After a press far off the
# screen, the next tap counts at once, so no test has to sleep through the guard's 0.8 s.
FAR_AWAY = {"clientX": -1000, "clientY": -1000}
CENTRE = """(control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
# The centres of these controls, once nothing hides or covers any of them.
REACHABLE = f"""(selectors) => {{
    const controls = selectors.map((selector) => document.querySelector(selector));
    const spots = controls.every(Boolean) && controls.map({CENTRE});
    const onTop = (spot, index) => controls[index].contains(document.elementFromPoint(...spot));
    return spots && spots.every(onTop) && spots;
}}"""
# On its return to the board, the entry steps back in the history, which ends any page load.
ENTRY_LEFT = "!history.state?.entry"
ENTRY_OPEN = "document.querySelector('#view-board[hidden]')"
# Stamps are set ahead, since a page reads any time before its own loading as that moment.
AHEAD_SECONDS = 60


def chromium_path(*preferred):
    """A system Chromium if there is one. None leaves it to Playwright's own."""
    names = (*preferred, "chromium", "google-chrome", "chromium-browser")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch_options(*, light):
    """A `light` browser draws the same pages with no window or GPU, in far less CPU time."""
    args = [
        f"--host-resolver-rules=MAP {HOME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-quic",
        UNUSED_FEATURES,
        # For the test proxy's own certificate, which a service worker would not accept.
        "--ignore-certificate-errors",
    ]
    if light:
        return {"executable_path": chromium_path(HEADLESS_SHELL), "args": [*args, "--disable-gpu"]}
    return {"executable_path": chromium_path(), "args": args}


def launch(playwright, *, light=False):
    return playwright.chromium.launch(**launch_options(light=light))


class Phone:
    def __init__(self, browser, port, **options):
        defaults = {"viewport": PHONE, "has_touch": True, "locale": "en-GB"}
        self.root = options.pop("root", f"http://{HOME}:{port}")
        self.context = browser.new_context(**defaults | {"base_url": self.root} | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.errors, self.taps = [], 0
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on(
            "console", lambda m: "Security Policy" in m.text and self.errors.append(m.text)
        )

    def watch_downloads(self):
        """A list that gets each answer's size on the wire, with its headers."""
        devtools, sizes = self.context.new_cdp_session(self.page), []
        devtools.send("Network.enable")
        devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        return sizes

    def go(self, path):
        self.page.wait_for_function(f"() => {ENTRY_LEFT} || {ENTRY_OPEN}")
        self.page.goto(path)
        return self

    def open_game(self, key, number=1):
        return self.go(f"/t/{key}/games/{number}")

    def control(self, target):
        """A button or link by its words, or anything by a selector after `css=`."""
        if target.startswith("css="):
            return self.page.locator(target).locator("visible=true")
        button, link = (
            self.page.get_by_role(role, name=target, exact=True) for role in ("button", "link")
        )
        return button.or_(link)

    def tap(self, *targets):
        for target in targets:
            self._get_ready()
            self.control(target).tap()
            self.taps += 1

    def double_tap(self, target, gap_ms=150, between=None):
        """The second tap lands a little beside the first, on whatever lies there by then."""
        self._get_ready()
        x, y = self.centre_of(target)
        self.touch((x, y, 0), (x + 4, y, gap_ms), between=between)

    def _get_ready(self):
        self.page.locator("html:not(:has(.pending))").dispatch_event("mousedown", FAR_AWAY)

    def centre_of(self, target):
        control = self.control(target)
        control.tap(trial=True)
        return control.evaluate(CENTRE)

    def touch(self, *touches, between=None):
        """Each is x, y and a time in ms. The page reads that time, however busy the machine is."""
        devtools, start = self.context.new_cdp_session(self.page), time.time() + AHEAD_SECONDS
        if not between:
            # Chromium never answers a touch that arrives while one page gives way to the next.
            devtools.send("Fetch.enable", {"patterns": [{"resourceType": "Document"}]})
        for index, (x, y, at) in enumerate(touches):
            if index and between:
                between()
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": start + at / 1000}
                devtools.send("Input.dispatchTouchEvent", event)
        devtools.send("Fetch.disable")

    def button(self, step):
        """The entry's button for a step that names a player by seat, such as "meld 0 bela"."""
        people = list(json.loads(self.page.input_value(".entry [name=seats]")))
        return f'css=button[value="{with_keys(step, people)}"]'

    def step(self, *steps):
        for step in steps:
            self.tap(self.button(step))

    def type_counts(self, *counts):
        """In counting order, on the keypad."""
        self._get_ready()
        for index, count in enumerate(counts):
            keys = ["[data-next]"] * bool(index) + [f'[data-key="{key}"]' for key in str(count)]
            # Finding all the keys at once costs far less than a `tap` for each.
            for x, y in self.page.wait_for_function(REACHABLE, arg=keys).json_value():
                self.page.touchscreen.tap(x, y)
            self.taps += len(keys)

    def choose_taker(self, name):
        self.tap(f'css=#dock .takers button:has-text("{name}")')

    def count(self):
        self.tap("css=#count")

    def take(self, name):
        """And on to the keypad."""
        self.choose_taker(name)
        self.count()

    def declare(self, *steps):
        """From the keypad and back to it."""
        self.step("view board", *steps)
        self.count()

    def use_tool(self, view):
        self.step("view more")
        self.tap(f'css=#view-more button[value="view {view}"]')

    def count_card_points(self):
        self.tap("css=[value=card_points]")

    def enter_deal(self, taker, *counts):
        self.take(taker)
        self.type_counts(*counts)
        self.step("save")

    def start_game(self, *names):
        """The last player deals first."""
        self.go("/")
        for seat, name in enumerate(names):
            self.page.fill(f"#names-{seat}", name)
        self.page.check(f'[name=first_dealer][value="{len(names) - 1}"]')
        self.tap("css=form .primary")
        self.page.wait_for_url("**/games/1")
        return self.page.url.split("/")[-3]

    def sees(self, words, where="main"):
        expect(self.page.locator(where)).to_contain_text(words, use_inner_text=True)

    def sees_totals(self, *totals):
        expect(self.page.locator("#board")).to_be_visible()
        expect(self.page.locator(".total")).to_have_text([str(t).replace("-", "−") for t in totals])
        self.page.wait_for_function(f"() => {ENTRY_LEFT}")
