"""axe on every screen. `npm install` brings it."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.routes import routes
from tests.samples import DETAILED, MADE, SHORT_GAME
from tests.simulator import record, usual_game

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
pytestmark = pytest.mark.skipif(not (AXE.exists() or os.environ.get("CI")), reason="needs axe-core")

# Describing each passed check, and sending that to Python, would take longer than the checks.
CHECK = """async () => {
    const found = await axe.run(document, { preload: false, resultTypes: ["violations"] });
    const describe = ({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 150)]);
    return {
        passes: found.passes.length,
        faults: found.violations.flatMap(describe),
        fits: document.documentElement.scrollWidth <= innerWidth,
    };
}"""
# The second gives a script a part of the start page.
NO_PAGES = ("/api/", "/table-for-names")
DISPUTES = ("a=run.3&b=run.3", "a=four.X&b=four.K", "a=bela&b=bela", "cards=a", "more=b")
BACK = "view board"
ENTRY_SCREENS = (
    [BACK],
    ["view board 0"],
    ["meld 0 four.X", "meld 0 run.3", "meld 1 run.3"],
    ["undo", "undo", "undo", "view more"],
    ["view bids"],
    ["upcard 8b"],
    ["bid take"],
    [BACK, "view more", "view hands", "hand 0 7a", "hand 0 8a", "hand 0 9a"],
    ["clear hand 0", BACK, "view more", "view pile"],
    ["view counts", "view more", "view tricks", "play Ah"],
    ["play Al", "play 7h", "play Xh", "play Kh"],
)


@pytest.fixture(
    params=[("light", "hu-HU"), pytest.param(("dark", "en-GB"), marks=pytest.mark.sweep)],
    ids=lambda each: each[0],
)
def reader(request, new_phone):
    theme, locale = request.param
    phone = new_phone(color_scheme=theme, locale=locale, reduced_motion="reduce")
    phone.context.add_init_script(path=AXE)
    return phone


def assert_accessible(phone):
    found = phone.page.evaluate(CHECK)
    assert found["passes"]
    assert (found["faults"], found["fits"]) == ([], True), phone.page.url


def test_every_page(reader, app, server):
    key, watch_key = server.new_table(record([*SHORT_GAME["deals"], DETAILED]))
    won, _ = server.new_table(record([{"adjust": [600, 0, 0]}]))
    pages = [
        path
        for _, path in routes(app, key, {"GET"})
        if "." not in path and not path.startswith(NO_PAGES)
    ]
    assert len(pages) > 20
    pages += [f"/t/{watch_key}/latest", f"/t/{won}/latest", "/"]
    for path in [*pages, *(f"/dispute?{query}" for query in DISPUTES)]:
        assert_accessible(reader.go(path))


def test_the_book_once_it_has_games(reader, server, tmp_path):
    days = ["2025-12-28", *["2026-01-04"] * 13]
    games = [usual_game(12, 301) | {"id": f"g{n}", "started": day} for n, day in enumerate(days)]
    file = tmp_path / "table.json"
    file.write_text(json.dumps({"format": "terc-table", "version": 1, "games": games}))
    reader.go("/import").page.set_input_files("[type=file]", file)
    reader.tap("css=form .primary")
    reader.page.wait_for_selector("#standings")
    table = reader.page.url
    for end in ("", "?year=2025&rank=share", "/records", "/player?name=Anna", "/book"):
        assert_accessible(reader.go(table + end))
    reader.go(f"{table}?evening=2026-01-04").tap("css=a[href*=settle]")
    for stake in ("#per_game", "#per_bukas"):
        reader.page.fill(stake, "100")
    reader.tap("css=form .primary", "css=.working summary")
    assert_accessible(reader)
    reader.go(f"{table}/join").page.fill("#link", server.new_table(record([]))[0])
    reader.tap("css=form .primary")
    expect(reader.page.locator("#link")).to_have_count(0)
    assert_accessible(reader)


def test_the_main_screens_in_the_dark(new_phone, server):
    phone = new_phone(color_scheme="dark", reduced_motion="reduce")
    phone.context.add_init_script(path=AXE)
    assert_accessible(phone.go("/"))
    assert_accessible(phone.open_game(server.new_table(SHORT_GAME)[0]))
    phone.take("Anna")
    phone.declare("meld 0 bela", "meld 1 run.3")
    assert_accessible(phone)


def test_every_state_of_the_entry(reader, server):
    def check_after(*steps):
        for step in steps:
            reader.control(reader.button(step)).last.dispatch_event("click")
            expect(reader.page.locator(".pending")).to_have_count(0)
        reader.page.wait_for_timeout(250)
        assert_accessible(reader)

    key, _ = server.new_table(record([]))
    reader.open_game(key).tap("css=.menu summary")
    assert_accessible(reader)
    reader.tap("css=.menu summary")
    reader.take("Anna")
    reader.type_counts(6, 7, 2)
    check_after("save")
    for steps in ENTRY_SCREENS:
        check_after(*steps)
    reader.step(BACK, "view more")
    reader.tap("css=#view-more [data-cancel]")
    reader.page.wait_for_selector(".abandoned")
    reader.context.set_offline(True)
    reader.enter_deal("Anna", 80, 45, 20)
    check_after()
    server.api("POST", f"/{key}/games/1/deals", {"id": "a", "revision": 1, "deal": MADE})
    reader.context.set_offline(False)
    reader.page.wait_for_selector("#choices a")
    check_after()
    reader.tap("css=#choices a")
    reader.page.wait_for_selector("[value=theirs]")
    check_after()


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "write")])
def test_motion_follows_the_systems_setting(new_phone, server, motion, animation):
    phone = new_phone(reduced_motion=motion).open_game(server.new_table(record([MADE]))[0])
    stroke = phone.page.locator(".tally path.new").first
    assert stroke.evaluate("(path) => getComputedStyle(path).animationName") == animation


def test_a_tournaments_pages(reader):
    reader.go("/tournaments").page.fill("#name", "Falunap")
    assert_accessible(reader)
    reader.tap("css=form .primary")
    reader.page.fill("textarea", "Anna, Béla, Csaba, Dóra, Éva, Ferenc, Anna")
    home = reader.page.url
    for button, arrived in (
        ("form .primary", ".read"),
        ("[name=add]", ".roll"),
        ("[value=mixed]", "#results"),
    ):
        reader.tap(f"css={button}")
        reader.page.wait_for_selector(arrived)
        assert_accessible(reader)
    for end in ("rounds/1/seating", "players/1", "more", "settings", "delete", "watch", "screen"):
        assert_accessible(reader.go(f"{home}/{end}"))
