"""Make the screenshots and the sample sheet in docs/pictures, and the icons from their SVG."""

import json
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from scorekeeper.resources import STATIC
from tests.browser.phone import Phone, launch
from tests.server import Server

DOCS = Path(__file__).resolve().parent.parent / "docs"
PICTURES = DOCS / "pictures"


def _screenshots(phone: Phone, key: str) -> None:
    def shoot(name: str) -> None:
        phone.page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")

    phone.open_game(key)
    shoot("game")
    phone.take("Csaba")
    phone.tap("css=[name=trump][value=hearts]")
    phone.declare("meld 1 bela")
    phone.type_counts(22, 71, 60)
    phone.sees("bad points")
    shoot("entry")
    phone.go("/dispute?a=run.3.O.bells&b=run.3.A.leaves")
    shoot("dispute")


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
        sheet = server.request("GET", f"/t/{finished}/games/1/sheet.pdf?details=1")[1]
        (PICTURES / "sample-sheet.pdf").write_bytes(sheet)
        midway, _ = server.new_table(game | {"deals": game["deals"][:6]})
        browser = launch(playwright)
        _screenshots(Phone(browser, server.port, device_scale_factor=2), midway)
        _icons(browser)


if __name__ == "__main__":
    main()
