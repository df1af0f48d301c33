"""What a phone downloads, and how soon it shows new totals."""

from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone, launch
from tests.server import Server
from tests.simulator import usual_game

from .common import report

WATCH_SAVE = """() => {
    window.shifted = 0;
    new PerformanceObserver((list) => {
        for (const shift of list.getEntries()) window.shifted += shift.value;
    }).observe({ type: "layout-shift" });
    const total = () => document.querySelector("#game:not([hidden]) .total")?.textContent;
    const before = document.querySelector(".total").textContent;
    window.shown = new Promise((resolve) => {
        addEventListener("click", ({ timeStamp }) => {
            const look = () => {
                // A timer set in a frame fires once that frame is painted.
                if ([undefined, before].includes(total())) requestAnimationFrame(look);
                else setTimeout(() => resolve(performance.now() - timeStamp));
            };
            requestAnimationFrame(look);
        }, { once: true, capture: true });
    });
}"""


def phone(folder: Path) -> None:
    with Server(folder / "data") as server, sync_playwright() as playwright:
        device = Phone(launch(playwright), server.port, locale="hu-HU")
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

        delays, shifts = [], []
        devtools = device.context.new_cdp_session(device.page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for _ in range(11):
            device.open_game(server.new_table(usual_game(11))[0]).take("Csaba")
            device.type_counts(80, 30, 25)
            device.page.wait_for_timeout(600)
            device.page.evaluate(WATCH_SAVE)
            device.step("save")
            delays.append(device.page.evaluate("window.shown"))
            device.page.wait_for_timeout(700)
            shifts.append(device.page.evaluate("window.shifted"))
    report(
        "from Save to new totals, CPU slowed 4 ×",
        median(delays),
        None,
        "ms",
        f"worst {max(delays):.0f}",
    )
    report("  layout shift, input or not", max(shifts), 0, "")
