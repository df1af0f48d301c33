"""A phone at the table, driven as a person would."""

import math
import os
import shutil
import time

from playwright.sync_api import expect

# A made-up name for loopback: to the browser, it is plain http on a home network.
HOME = "terc.test"
PHONE = {"width": 360, "height": 640}
SPOT = """(control) => {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2, "repeats" in control.dataset];
}"""


def chromium_path():
    """A system Chromium if there is one. None leaves it to Playwright's own."""
    names = ("chromium", "google-chrome", "chromium-browser")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=chromium_path(),
        args=[
            f"--host-resolver-rules=MAP {HOME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            "--disable-quic",
            # For the test proxy's own certificate, which a service worker would not accept.
            "--ignore-certificate-errors",
        ],
    )


class Phone:
    def __init__(self, browser, port, **options):
        defaults = {"viewport": PHONE, "has_touch": True, "locale": "en-GB"}
        self.root = options.pop("root", f"http://{HOME}:{port}")
        self.context = browser.new_context(**defaults | {"base_url": self.root} | options)
        self.context.set_default_timeout(8000)
        self.errors, self.taps = [], 0
        self._last = ((0, 0), False, 0)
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

    def tap(self, *targets, twice=False):
        for target in targets:
            control = self.control(target)
            self._outwait_echo(control)
            control.tap()
            if twice:
                self.page.touchscreen.tap(*self._last[0])
            self._last = (*self._last[:2], time.monotonic())
            self.taps += 1

    def _outwait_echo(self, control):
        """A second tap on the same spot counts only after a pause, unless it types."""
        expect(self.page.locator(".pending")).to_have_count(0)
        control.wait_for()
        x, y, repeats = control.evaluate(SPOT)
        spot, repeated, at = self._last
        if math.dist(spot, (x, y)) < 30 and not (repeats and repeated):
            self.page.wait_for_timeout(max(at + 0.85 - time.monotonic(), 0) * 1000)
        self._last = ((x, y), repeats, at)

    def step(self, *values):
        """Taps the entry's buttons by their values."""
        self.tap(*(f'css=button[value="{value}"]' for value in values))

    def type_counts(self, *counts):
        """In counting order, on the keypad."""
        for index, count in enumerate(counts):
            if index:
                self.tap("css=[data-next]")
            self.tap(*(f'css=[data-key="{key}"]' for key in str(count)))

    def take(self, name):
        self.tap(f'css=#dock [data-taker]:has-text("{name}")')

    def declare(self, *steps):
        """From the counts and back to them."""
        self.step("view melds", *steps)
        self.tap("css=#view-melds > .primary")
        expect(self.page.locator(".counts")).to_be_visible()

    def use_tool(self, view):
        self.step("view tools")
        self.tap(f'css=#view-tools button[value="view {view}"]')

    def count_card_points(self):
        self.tap("css=#more summary", "css=[value=card_points]", "css=.sheet .primary")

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
