"""Make the screenshots and the sample sheets in docs/pictures, and the icons from their SVG."""

import io
import json
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from scorekeeper.resources import STATIC
from scorekeeper.words.voice import LANGUAGES
from tests.browser.phone import Phone, launch
from tests.server import Server, wait_for

DOCS = Path(__file__).resolve().parent.parent / "docs"
PICTURES = DOCS / "pictures"


def _shoot(phone: Phone, language: str, name: str) -> None:
    phone.page.evaluate("document.activeElement.blur()")
    phone.page.wait_for_selector("html:not(:has(.pending, :active))")
    screenshot = Image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))
    # A palette makes the file much smaller.
    small = screenshot.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    small.save(PICTURES / f"{name}.{language}.png", optimize=True)


def _midway(server: Server, game: dict) -> str:
    """A table after six deals. The last is added by itself, so that the page offers Undo."""
    key, _ = server.new_table(game | {"deals": game["deals"][:5]})
    sixth = {"id": "sixth", "revision": 1, "deal": game["deals"][5]}
    server.api("POST", f"/{key}/games/1/deals", sixth)
    return key


def _screenshots(browser: Browser, server: Server, game: dict, language: str) -> None:
    options = {"locale": language, "device_scale_factor": 1.5, "timezone_id": "Europe/Budapest"}
    phone, second = (Phone(browser, server.port, **options) for _ in range(2))
    shoot = partial(_shoot, phone, language)
    phone.go("/")
    for seat, name in enumerate(game["players"]):
        phone.page.fill(f"#names-{seat}", name)
    phone.page.check(f'[name=first_dealer][value="{game["first_dealer"]}"]')
    shoot("start")

    key = _midway(server, game)
    phone.open_game(key)
    shoot("game")
    phone.step("taker 2", "trump hearts", "meld 1 run.3", "meld 2 bela")
    shoot("melds")
    phone.count()
    phone.type_counts(42, 71, 40)
    phone.page.wait_for_selector("#status p.bad")
    shoot("entry")

    phone.go("/dispute?a=run.3.O.bells&b=run.3.A.leaves")
    shoot("dispute")

    key = _midway(server, game)
    phone.open_game(key).context.set_offline(True)
    second.open_game(key).enter_deal("Csaba", 22, 41, 90)
    wait_for(lambda: server.game(key)["revision"] > 2)
    phone.enter_deal("Csaba", 32, 41, 80)
    phone.context.set_offline(False)
    phone.tap("css=#choices a")
    phone.page.wait_for_selector(".version")
    shoot("question")


def _icons(browser: Browser) -> None:
    drawing = (STATIC / "icon.svg").read_text(encoding="utf-8")
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{drawing}")
        page.screenshot(path=STATIC / f"icon-{size}.png", omit_background=True)


def main() -> None:
    game = json.loads((DOCS / "sample-game.json").read_text(encoding="utf-8"))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        sync_playwright() as playwright,
    ):
        finished, _ = server.new_table(game)
        browser = launch(playwright)
        for language in LANGUAGES:
            address = f"/t/{finished}/games/1/sheet.pdf?details=1&lang={language}"
            name = "sample-sheet.pdf" if language == "en" else f"sample-sheet.{language}.pdf"
            (PICTURES / name).write_bytes(server.request("GET", address)[1])
            _screenshots(browser, server, game, language)
        _icons(browser)


if __name__ == "__main__":
    main()
