"""What a phone downloads, and how soon it shows new totals."""

from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from tests.browser.phone import Phone, launch
from tests.server import Server
from tests.simulator import usual_game

from .common import interleaved, report, report_ratio
from .released import FIRST_RELEASE, released_server

WATCH_SAVE = """() => {
    window.shifted = 0;
    new PerformanceObserver((list) => {
        for (const shift of list.getEntries()) window.shifted += shift.value;
    }).observe({ type: "layout-shift" });
    const before = document.querySelector(".total").textContent;
    const painted = (game) => new Promise((resolve) => {
        addEventListener("click", ({ timeStamp }) => {
            const look = () => {
                const total = document.querySelector(`${game}:not([hidden]) .total`)?.textContent;
                // A timer set in a frame fires once that frame is painted.
                if ([undefined, before].includes(total)) requestAnimationFrame(look);
                else setTimeout(() => resolve(performance.now() - timeStamp));
            };
            requestAnimationFrame(look);
        }, { once: true, capture: true });
    });
    window.shown = Promise.all([painted("#game"), painted("#game:not(.only-totals)")]);
}"""


def phone(folder: Path) -> None:
    with Server(folder / "data") as server, sync_playwright() as playwright:
        browser = launch(playwright)
        _downloads(browser, server)
        with released_server(FIRST_RELEASE, folder) as released:
            ours, first = SlowPhone(browser, server), SlowPhone(browser, released)
            delays = interleaved(21, ours.time_save, first.time_save)
    report_ratio("Save to totals, CPU slowed 4 × / first release", *delays, most=0.8)
    report_ratio("  to the whole page", median(ours.whole[1:]), median(first.whole[1:]))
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
        self._devtools = self._device.context.new_cdp_session(self._device.page)
        self.shifts: list[float] = []
        # Seconds until all of the page was painted.
        self.whole: list[float] = []

    def time_save(self) -> float:
        """Seconds from the tap on Save to the painted totals, for a game's twelfth deal."""
        device, page = self._device, self._device.page
        device.open_game(self._server.new_table(usual_game(11))[0]).take("Csaba")
        device.type_counts(80, 30, 25)
        # Chromium slows a page by spinning, which would take a core from the other phone's turn.
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.wait_for_timeout(600)
        page.evaluate(WATCH_SAVE)
        device.step("save")
        totals, whole = (each / 1000 for each in page.evaluate("window.shown"))
        self.whole.append(whole)
        page.wait_for_timeout(700)
        self.shifts.append(page.evaluate("window.shifted"))
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        return totals
