"""The pocket edition: its size, how soon it starts, and a tap beside the same tap on a server."""

import gzip
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from scorekeeper.pocket import fetching
from scorekeeper.pocket.build import build
from tests.browser.phone import Phone, launch
from tests.pocket.devices import Host, PocketPhone
from tests.server import Server
from tests.simulator import usual_game

from .common import interleaved, report, report_ratio

STOCK = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
BARE_WORKER = """const began = performance.now();
const { loadPyodide } = await import("./pyodide.mjs");
await loadPyodide();
postMessage(performance.now() - began);"""
START_BARE = """() => new Promise((resolve) => {
    const worker = new Worker("bare.js", { type: "module" });
    worker.onmessage = ({ data }) => { worker.terminate(); resolve(data / 1000); };
})"""
FIRST_ANSWER = """async (url) => {
    const began = performance.now();
    const response = await fetch(url);
    if (!response.ok) throw new Error(await response.text());
    await response.text();
    return (performance.now() - began) / 1000;
}"""
# Counts the answers to the page's own questions, which only Python can give.
WATCH_ANSWERS = """let answered = 0;
const stock = fetch;
window.fetch = (...request) => stock(...request).finally(() => answered++);"""
OPEN_AND_TYPE = """addEventListener("load", async () => {
    const until = async (look) => { while (!look()) await new Promise(requestAnimationFrame); };
    const tap = async (selector) => {
        const shown = () => [...document.querySelectorAll(selector)].find((e) => e.offsetParent);
        await until(shown);
        shown().click();
    };
    await until(() => document.querySelector(".total"));
    const totals = performance.now();
    await tap("#taker-2");
    await tap("#count");
    await tap('[data-key="7"]');
    await until(() => [...document.querySelectorAll("input")].some((e) => e.value === "7"));
    window.typed = { totals, count: performance.now(), answered };
});"""
WATCH_TAP = """(selector) => {
    window.shown = new Promise((resolve) => {
        addEventListener("click", ({ timeStamp }) => {
            const look = () => {
                if (!document.querySelector(selector)?.offsetParent) requestAnimationFrame(look);
                // A timer set in a frame fires once that frame is painted.
                else setTimeout(() => resolve((performance.now() - timeStamp) / 1000));
            };
            requestAnimationFrame(look);
        }, { once: true, capture: true });
    });
}"""


def _stop_python(device: PocketPhone) -> None:
    device.devtools("ServiceWorker.enable")
    device.devtools("ServiceWorker.stopAllWorkers")
    device.page.wait_for_timeout(300)


def _reopening(device: PocketPhone) -> None:
    samples = []
    for _ in range(5):
        key = device.new_table(usual_game(11))
        device.open_game(key).go("/rules")
        _stop_python(device)
        resting = device.page
        device.open_tab()
        device.page.add_init_script(WATCH_ANSWERS + OPEN_AND_TYPE)
        device.open_game(key).page.wait_for_function("() => window.typed")
        samples.append(device.page.evaluate("window.typed"))
        device.page.close()
        device.page = resting
    for what, name in (("totals on screen", "totals"), ("a count typed", "count")):
        report(f"pocket, reopened: {what}", median(s[name] for s in samples), None, "ms")
    report("  answers from Python by then", max(s["answered"] for s in samples), 0, "")


def _cold_start(device: PocketPhone, bare: Phone) -> None:
    game = f"{device.root}t/{device.new_table(usual_game(11))}/games/1"
    device.go("/rules")

    def ours() -> float:
        _stop_python(device)
        return device.page.evaluate(FIRST_ANSWER, game)

    times = interleaved(5, ours, lambda: bare.page.evaluate(START_BARE))
    report_ratio("pocket, cold start / bare Pyodide's", *times, 1)


def _timed(device: Phone, value: str, until_shown: str) -> float:
    device.page.wait_for_timeout(400)
    device.page.evaluate(WATCH_TAP, until_shown)
    device.step(value)
    return device.page.evaluate("window.shown")


def _step_and_save(device: Phone, key: str) -> tuple[float, float]:
    device.open_game(key).choose_taker("Csaba")
    step = _timed(device, "meld 0 run.3", ".declared li")
    device.count()
    device.type_counts(80, 50, 25)
    return step, _timed(device, "save", ".game:has([data-deal]:nth-child(12)) .total")


def _taps(device: PocketPhone, served: Phone, server: Server) -> None:
    samples = [
        _step_and_save(device, device.new_table(usual_game(11)))
        + _step_and_save(served, server.new_table(usual_game(11))[0])
        for _ in range(8)
    ]
    step, save, served_step, served_save = map(median, zip(*samples[1:], strict=True))
    report_ratio("pocket, a step / on a server", step, served_step, 2)
    report_ratio("pocket, a save / on a server", save, served_save, 2)


def pocket(folder: Path) -> None:
    files, stock = folder / "pocket", folder / "stock"
    build(files)
    size = sum(len(gzip.compress(path.read_bytes())) for path in files.rglob("*") if path.is_file())
    report("pocket, all files with gzip", size / 1e6, 9, "MB")

    stock.mkdir()
    originals = fetching.files_of(fetching.PYODIDE, *STOCK, "pyodide-lock.json")
    for name, data in (originals | {"bare.js": BARE_WORKER.encode(), "index.html": b""}).items():
        (stock / name).write_bytes(data)
    with (
        Server(folder / "data") as server,
        Host() as host,
        Host() as stock_host,
        sync_playwright() as playwright,
    ):
        device = PocketPhone(playwright.chromium, folder / "profile", host, locale="hu-HU")
        other = Phone(launch(playwright), server.port, locale="hu-HU")
        stock_host.serve(stock)
        _reopening(device.install(files))
        _cold_start(device, other.go(stock_host.url))
        _taps(device, other, server)
