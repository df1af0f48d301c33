"""What a phone downloads, and how soon it shows the page after a Save."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.phone import Phone, launch
from tests.server import Server
from tests.simulator import usual_game

from .common import baseline_server, interleaved, report, report_ratio

SLOWED = 4
# Both pages note the moment of the tap, and of the first painted frame after they are `ready`.
CLOCK = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("click", ({ timeStamp }) => {
    sessionStorage.tapped = performance.timeOrigin + timeStamp;
}, true);
window.painted = (ready) => new Promise((resolve) => {
    // A timer set in a frame fires once that frame is painted.
    const look = () => (ready() ? setTimeout(() => resolve(now())) : requestAnimationFrame(look));
    requestAnimationFrame(look);
});
if (location.search === "?rows=1") window.shown = painted(() => document.querySelector("button"));
"""
WATCH_SAVE = """() => {
    window.shifted = 0;
    new PerformanceObserver((list) => {
        for (const shift of list.getEntries()) window.shifted += shift.value;
    }).observe({ type: "layout-shift" });
    const rows = () => document.querySelectorAll("[data-deal]").length;
    const before = rows();
    window.shown = painted(() => rows() > before && document.querySelector(".total").offsetParent);
}"""


def phone(folder: Path) -> None:
    with (
        Server(folder / "data") as server,
        baseline_server(folder) as bare,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        _downloads(browser, server)
        ours, theirs = SlowPhone(browser, server), SlowPhone(browser, bare)
        delays = interleaved(21, ours.time_save, theirs.time_bare_form)
    report_ratio(f"Save to the page, CPU slowed {SLOWED} × / bare form", *delays)
    report("  layout shift, input or not", max(ours.shifts), 0, "")


def _downloads(browser: Browser, server: Server) -> None:
    device = Phone(browser, server.port, locale="hu-HU")
    fetched = device.watch_downloads()
    key, _ = server.new_table(usual_game())
    for what, most, unit in (("first load of the game page", 60, "kB"), ("repeat", 1, "")):
        fetched.clear()
        device.open_game(key).page.wait_for_timeout(700)
        # Polls begin at once, and their answers have no body.
        files = [size for size in fetched if size > 300]
        if unit:
            report(what, sum(fetched) / 1000, most, unit, f"{len(files)} files")
        else:
            report("files fetched by a repeat load", len(files), most, unit)
    device.context.close()


class SlowPhone:
    def __init__(self, browser: Browser, server: Server) -> None:
        self._server = server
        self._device = Phone(browser, server.port, locale="hu-HU")
        self._device.context.add_init_script(CLOCK)
        self._devtools = self._device.context.new_cdp_session(self._device.page)
        self.shifts: list[float] = []

    def time_save(self) -> float:
        """Seconds from the tap on Save to the whole painted page, for a game's twelfth deal."""
        device, page = self._device, self._device.page
        device.open_game(self._server.new_table(usual_game(11))[0]).take("Csaba")
        device.type_counts(80, 30, 25)
        with self._slowed():
            page.evaluate(WATCH_SAVE)
            device.step("save")
            seconds = self._seconds()
            page.wait_for_timeout(700)
            self.shifts.append(page.evaluate("window.shifted"))
        return seconds

    def time_bare_form(self) -> float:
        """The same for a bare page, whose form is posted to a route that commits one row."""
        device = self._device.go("/form")
        with self._slowed():
            device.tap("Save")
            device.page.wait_for_url("**/form?rows=1")
            return self._seconds()

    def _seconds(self) -> float:
        return self._device.page.evaluate("shown.then((at) => at - sessionStorage.tapped)") / 1000

    @contextmanager
    def _slowed(self) -> Iterator[None]:
        # Chromium slows a page by spinning, which would take a core from the other phone's turn.
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        self._device.page.wait_for_timeout(600)
        yield
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
