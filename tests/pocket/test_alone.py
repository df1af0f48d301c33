"""A whole evening in a phone whose host is gone."""

import json

import pytest
from playwright.sync_api import expect

from scorekeeper.words.pocket import notices
from tests.rules.test_cases import CASES, part_of
from tests.samples import DETAILED, MADE, SHORT_GAME
from tests.simulator import NAMES, record
from tests.visitor import pdf_pages

pytestmark = pytest.mark.browser

SHORT_GAMES = """addEventListener("formdata", ({ formData }) => {
    if (formData.has("target")) formData.set("target", 101);
}, true)"""


def takers(game):
    return [deal["taker"] for deal in game["record"]["deals"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "month"),
    [pytest.param("en-GB", "March", marks=pytest.mark.sweep), ("hu-HU", "március")],
)
def test_two_games_with_melds_a_correction_and_kills(new_pocket, pocket_files, locale, month):
    phone = new_pocket(locale=locale, timezone_id="Europe/Budapest").install(pocket_files)
    phone.context.add_init_script(SHORT_GAMES)
    key = phone.start_game(*NAMES[:3])
    expect(phone.page.locator("html")).to_have_attribute("lang", locale[:2])
    expect(phone.page.locator('a[href$="/share"]')).to_have_count(0)
    phone.take("Anna")
    phone.declare("meld 0 run.3", "meld 1 run.3", "detail 0 run.3.O 0", "detail 1 run.3.A 1")
    phone.type_counts(60, 71, 22)
    phone.step("save")
    phone.sees_totals(-71, 71, 22)
    assert takers(phone.restart(key)) == [0]

    phone.tap("css=[data-deal] a", 'css=a.primary[href$="/entry"]')
    phone.type_counts(80)
    phone.step("save")
    phone.sees_totals(80, 71, 22)
    phone.tap("css=#undo")
    phone.sees_totals(-71, 71, 22)
    phone.tap("css=#redo")
    phone.sees_totals(80, 71, 22)
    phone.enter_deal("Gergő", 120, 15, 10)
    phone.sees_totals(90, 191, 37)
    assert takers(phone.restart(key)) == [0, 1]

    phone.tap('css=[formaction$="/again"]')
    phone.sees_totals(0, 0, 0)
    phone.take("Csaba")
    phone.declare("meld 2 bela")
    phone.type_counts(130, 30, 20)
    phone.step("save")
    phone.sees_totals(30, 20, 130)
    phone.go("/index.html").sees("Csaba", "#tables")
    expect(phone.go(f"/t/{key}").page.locator('[id^="game-"]')).to_have_count(2)
    dated = phone.new_table(record([MADE]) | {"started": "2025-03-01T05:30:00Z"})
    phone.go(f"/t/{dated}").sees(month, "#games")
    phone.go(f"/t/{key}/games/2/result").tap('css=a[href*="/settle"]')
    phone.page.fill("[name=per_game]", "0,5 fröccs")
    phone.tap("css=form .primary")
    phone.sees("0,5 fröccs" if locale == "hu-HU" else "0.5 fröccs", ".payments li >> nth=0")


@pytest.mark.slow
def test_launched_anew_it_shows_the_running_game_and_never_an_old_start_page(pocket):
    key = pocket.start_game("Anna", "Gergő", "Csaba")
    pocket.enter_deal("Gergő", 30, 90, 25)
    pocket.sees_totals(30, 90, 25)
    pocket.kill()
    pocket.start()
    pocket.go("/").sees_totals(30, 90, 25)
    body = json.dumps({"id": "won", "revision": 2, "deal": {"adjust": [600, 0, 0]}})
    assert pocket.fetch(f"/api/tables/{key}/games/1/deals", body)[0] == 201
    pocket.sees_totals(630, 90, 25)
    pocket.kill()
    pocket.start()
    assert "Winner: Anna" in pocket.go("/").page.inner_text("#tables")

    # A deleted table's board is not shown at the next launch.
    deleted = pocket.new_table(record([MADE]))
    pocket.open_game(deleted).go(f"/t/{deleted}/delete").tap("Delete the table")
    pocket.sees("The table was deleted.")
    pocket.devtools("ServiceWorker.enable")
    pocket.devtools("ServiceWorker.stopAllWorkers")
    assert pocket.go("/").page.url == pocket.root


@pytest.mark.slow
def test_two_tabs_keep_one_score(pocket):
    key = pocket.new_table(record([]))
    first = pocket.open_game(key).page
    pocket.take("Gergő")
    pocket.type_counts(30, 90)
    pocket.open_tab()
    other = pocket.start_game("Tünde", "Örs")
    pocket.enter_deal("Tünde", 80, 45)
    pocket.sees_totals(80, 45)
    second, pocket.page = pocket.open_game(key).page, first
    pocket.tap("css=[data-next]")
    pocket.type_counts(25)
    pocket.step("save")
    pocket.sees_totals(30, 90, 25)
    pocket.page = second
    pocket.sees_totals(30, 90, 25)
    pocket.enter_deal("Csaba", 20, 80, 25)
    pocket.page = first
    pocket.sees_totals(55, 110, 105)
    assert takers(pocket.restart(key)) == [1, 2]
    pocket.open_game(other).sees_totals(80, 45)


@pytest.mark.slow
def test_full_storage_is_told_and_the_entry_kept(pocket):
    key = pocket.new_table(record([MADE]))
    # A running Chromium trusts for a while the free space that it last saw.
    pocket.kill()
    pocket.start()
    quota = {"command": "Storage.overrideQuotaForOrigin", "origin": pocket.host.origin}
    pocket.devtools(**quota, quotaSize=1)
    pocket.open_game(key).enter_deal("Csaba", 20, 80, 25)
    pocket.sees("storage is full")
    assert takers(json.loads(pocket.fetch(f"/api/tables/{key}/games/1")[1])) == [1]
    pocket.page.reload()
    expect(pocket.page.locator("#points-2")).to_have_value("80")
    pocket.devtools(**quota)
    pocket.step("save")
    pocket.sees_totals(55, 110, 105)
    assert takers(pocket.restart(key)) == [1, 2]


@pytest.mark.slow
def test_a_table_moves_by_its_file_to_a_phone_and_to_a_server(
    pocket, new_pocket, pocket_files, server, tmp_path
):
    key = pocket.new_table(SHORT_GAME)
    for kind in ("csv", "json"):
        with pocket.page.expect_download() as download:
            pocket.go(f"/t/{key}").tap(f'css=[href$="table.{kind}"]:not([data-share-as])')
        download.value.save_as(tmp_path / f"table.{kind}")
    assert "Gergő" in (tmp_path / "table.csv").read_text(encoding="utf-16")
    # Headless Chromium has no share sheet.
    pocket.page.evaluate("""() => {
        navigator.canShare = () => true;
        navigator.share = async ({ files }) => { window.shared = await files[0].text(); };
    }""")
    pocket.tap("css=[data-share-as]")
    shared = pocket.page.wait_for_function("() => window.shared").json_value()
    assert shared == (tmp_path / "table.json").read_text(encoding="utf-8")
    # A request that fails shows its page, and shares nothing.
    pocket.page.evaluate("document.querySelector('[data-share-as]').search = '?part=9'")
    pocket.tap("css=[data-share-as]")
    pocket.sees("no such page")
    # On an iPhone's home screen, a file is fetched and then saved.
    pocket.context.add_init_script("navigator.standalone = true")
    with pocket.page.expect_download() as download:
        pocket.go(f"/t/{key}").tap('css=li a[href$="table.csv"]')
    assert download.value.suggested_filename.endswith(".csv")
    assert download.value.path().read_bytes() == (tmp_path / "table.csv").read_bytes()

    other = new_pocket().install(pocket_files)
    for root in (other.root, f"{server.url}/"):
        other.page.goto(f"{root}import")
        other.page.set_input_files("[type=file]", tmp_path / "table.json")
        other.tap("css=form .primary", "css=#game-1")
        other.sees_totals(59, 112, -108)
    other.page.close()
    other.asked = [url for url in other.asked if not url.startswith(server.url)]


def test_the_other_pages_and_every_worked_case(pocket):
    key = pocket.new_table(SHORT_GAME | {"deals": [*SHORT_GAME["deals"], DETAILED]})
    table, game = f"/t/{key}", f"/t/{key}/games/1"
    pages = [
        *("/rules", "/dispute", "/blank", "/blank.pdf", "/rules.pdf", "/prefer?deck=french"),
        *(table + end for end in ("", "/settings", "/import", "/standings.pdf", "/latest")),
        *(game + end for end in ("/history", "/print", "/setup", "/adjustment", "/game.csv")),
        *(game + end for end in ("/deals/only", "/deals/only/entry", "/entry?bids=1")),
        *(game + end for end in ("/rules.pdf", "/sheet.pdf?details=1&lang=hu")),
    ]
    assert {page: pocket.fetch(page)[0] for page in pages} == dict.fromkeys(pages, 200)
    assert "Europe/Budapest" in pocket.fetch(f"{table}/settings")[1]
    assert [pocket.fetch(page)[0] for page in ("/nowhere", f"{table}/share")] == [404, 404]

    won = f"/t/{pocket.new_table(record([MADE] * 6, started='2026-09-06T19:00:00Z'))}"
    assert "Quickest win" in pocket.fetch(f"{won}/records?lang=en")[1]
    assert "September" in pocket.fetch(f"{won}/player?name=Anna&lang=en")[1]
    assert "szeptember 0 / 1" in pocket.fetch(f"{won}/book.pdf?lang=hu")[1]

    pocket.open_game(pocket.new_table(SHORT_GAME))
    sheet = f"{pocket.page.url}/sheet.pdf"
    pocket.tap("css=[data-deal]:nth-child(2) a", 'css=main a[href*="dispute"]')
    expect(pocket.page.locator(".verdicts .verdict").first).to_be_visible()
    pocket.page.goto(sheet)
    (printed,) = pdf_pages(pocket.page.pdf(prefer_css_page_size=True))
    assert "59 112 −108" in printed

    pocket.go("/rules")
    for case in (each.values[0] for each in CASES):
        status, text = pocket.fetch("/api/tables", json.dumps(case["record"]))
        found = json.loads(text)
        if status == 201:
            found = json.loads(pocket.fetch(f"/api/tables/{found['key']}/games/1")[1])["report"]
        assert part_of(found, case["expect"]) == case["expect"], case["name"]


@pytest.mark.parametrize("lacking", ["Navigator.prototype.serviceWorker", "window.WebAssembly"])
def test_a_browser_that_cannot_run_it_is_told(new_pocket, pocket_files, lacking):
    phone = new_pocket()
    phone.context.add_init_script(f"delete {lacking}")
    phone.host.serve(pocket_files)
    expect(phone.go("/").page.get_by_role("status")).to_have_text(notices()["unsupported"])
    expect(phone.page.locator("button")).to_be_hidden()
