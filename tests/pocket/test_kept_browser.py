"""A table kept on a phone, behind a real Caddy, with a server that comes and goes."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import AXE, assert_accessible
from tests.pocket.devices import DELETE_CACHES
from tests.samples import FAILED, MADE
from tests.server import HOST, Server, free_port, wait_for
from tests.simulator import record

# Python starts slowly on a busy machine.
START_MS = 60_000
OFFER = 'a[href$="/keep"]'
CACHED = """async () => {
    const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({ url }) => url);
}"""
WORKERS = """async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.getRegistration();
    return [installing, waiting, active].filter(Boolean).map((w) => new URL(w.scriptURL).pathname);
}"""


@pytest.fixture
def host(site):
    return site[0]


@pytest.fixture
def phone(new_phone, site):
    made = new_phone(root=site[1])
    made.context.set_default_timeout(START_MS)
    return made


def keep(phone):
    phone.tap("css=#installer button")
    phone.page.wait_for_selector("html[data-pocket] #board", timeout=START_MS)


def check_with_axe(phone):
    if AXE.exists():
        phone.page.evaluate(AXE.read_text("utf-8"))
        assert_accessible(phone)


def stored_boards(phone):
    """The keys of the tables whose board from the server is stored."""
    names = phone.page.evaluate(CACHED)
    return [name.split("/")[-2] for name in names if "/t/" in name and name.endswith("last-game")]


def counts_on(host, key):
    return [deal["counts"] for deal in host.game(key)["record"]["deals"]]


def sees_sign(phone, games):
    expect(phone.page.locator("#unsent")).to_have_attribute("data-games", games, timeout=START_MS)


def stop_workers(phone):
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")


@contextmanager
def hanging(server):
    family = server.family
    for process in family:
        process.suspend()
    try:
        yield
    finally:
        for process in family:
            process.resume()


@pytest.mark.slow
def test_an_evening_without_the_server(phone, new_phone, host, pocket_files):
    key, _ = host.new_table(record([FAILED | {"id": "first"}], rules={"target": 191}))
    asked = []
    phone.context.on("request", lambda request: asked.append(request.url))
    expect(phone.go(f"/t/{key}/games/1/more").page.locator(OFFER)).to_have_count(0)
    (host.data / "pocket").symlink_to(pocket_files)
    other = new_phone(host).go(f"/t/{key}/games/1/more")
    expect(other.page.locator(OFFER)).to_have_count(0)
    phone.open_game(key).tap("css=.menu summary", 'css=[href$="/more"]', f"css={OFFER}")
    phone.page.wait_for_selector("#installer")
    assert not [url for url in asked if "pocket-worker" in url or url.endswith(".bin")]
    check_with_axe(phone)
    keep(phone)
    assert [url for url in asked if "pocket-worker" in url or url.endswith(".bin")]

    host.kill()
    phone.take("Gergő")
    phone.declare("meld 1 run.3")
    phone.type_counts(110, 25, 30)
    phone.step("save")
    phone.sees_totals(-41, 181, 47)
    phone.tap("css=[data-deal]:first-child a", 'css=a[href*="/deals/"][href$="/entry"]')
    phone.type_counts(125)
    phone.step("save")
    phone.sees_totals(-41, 196, 47)
    sees_sign(phone, "1")
    phone.tap('css=[formaction$="/again"]')
    phone.page.wait_for_url("**/games/2~*")
    phone.enter_deal("Anna", 20, 80, 45)
    phone.sees_totals(80, 45, 20)
    sees_sign(phone, "1 2")
    check_with_axe(phone)

    stop_workers(phone)
    phone.page.close()
    phone.open_tab()
    phone.go("/").sees_totals(80, 45, 20)
    sees_sign(phone, "1 2")

    # The other phone must reach the server first, and a worker's sync can outlive its page.
    phone.page.goto("about:blank")
    stop_workers(phone)
    host.start()
    body = {"revision": 1, "deal": {"taker": 0, "counts": [60, 70, 23]}}
    assert host.api("PUT", f"/{key}/games/1/deals/first", body)[0] == 200
    phone.open_game(key)
    wait_for(lambda: len(counts_on(host, key)) == 2, START_MS / 1000, 0.2)
    phone.sees_totals(-40, 195, 48)
    expect(phone.page.locator("#unsent, #choices a")).to_have_count(0)
    assert host.game(key)["report"]["totals"] == [-40, 195, 48]
    assert len(host.game(key)["record"]["deals"][1]["melds"]) == 1
    other.open_game(key, 2).sees_totals(80, 45, 20)

    # These pages are the server's own, and would bring its small worker.
    for path in (f"/t/{key}/share", "/rules"):
        expect(phone.go(path).page.locator("html:not([data-pocket])")).to_be_attached()
        phone.page.wait_for_timeout(500)
        assert phone.page.evaluate(WORKERS) == ["/pocket-worker.js"]


@pytest.mark.slow
def test_waiting_deals_and_a_server_that_hangs(phone, host, pocket_files):
    key, _ = host.new_table(record([FAILED]))
    (host.data / "pocket").symlink_to(pocket_files)
    phone.open_game(key)
    phone.page.route("**/entry", lambda route: route.abort())
    phone.enter_deal("Gergő", 90, 25, 30)
    phone.enter_deal("Anna", 20, 80, 45)
    expect(phone.page.locator("#waiting > *")).to_have_count(2)
    host.api("POST", f"/{key}/games/1/deals", {"id": "twin", "revision": 1, "deal": MADE})
    phone.go(f"/t/{key}/keep").tap("css=#installer button")
    phone.page.unroute("**/entry")
    phone.page.wait_for_selector("html[data-pocket] #board", timeout=START_MS)
    written = [FAILED["counts"], MADE["counts"], [80, 45, 20]]
    expect(phone.page.locator("[data-deal]")).to_have_count(3)
    assert counts_on(host, key) == written

    with hanging(host):
        phone.enter_deal("Anna", 90, 40, 20)
        expect(phone.page.locator("[data-deal]")).to_have_count(4)
        sees_sign(phone, "1")
        expect(phone.go("/").page.locator("[data-deal]")).to_have_count(4)
    wait_for(lambda: counts_on(host, key) == [*written, [90, 40, 20]], pause=0.2)
    expect(phone.page.locator("#unsent, #choices a")).to_have_count(0, timeout=START_MS)


@pytest.mark.slow
def test_an_open_entry_stays_with_its_renumbered_game(phone, new_phone, host, pocket_files):
    key, _ = host.new_table(record([{"adjust": [600, 0, 0]}]))
    (host.data / "pocket").symlink_to(pocket_files)
    keep(phone.go(f"/t/{key}/keep"))
    phone.context.route("**/sync", lambda route: route.abort())
    phone.tap("Play again")
    phone.page.wait_for_url("**/games/2~*")
    phone.take("Anna")
    phone.type_counts(80, 45, 20)
    other = new_phone(host).go(f"/t/{key}/new")
    for seat, name in enumerate(("Dóra", "Éva", "Feri")):
        other.page.fill(f"#names-{seat}", name)
    other.tap("Start")
    other.page.wait_for_url("**/games/2")
    phone.context.unroute("**/sync")
    phone.page.wait_for_url("**/games/3~*")
    phone.step("save")
    phone.sees_totals(80, 45, 20)
    other.open_game(key, 3).sees_totals(80, 45, 20)
    assert host.game(key, 2)["record"]["deals"] == []


@pytest.mark.slow
def test_a_kept_tables_life_beside_another_table(phone, host, pocket_files):
    key, _ = host.new_table(record([FAILED]))
    other, _ = host.new_table(record([MADE]))
    (host.data / "pocket").symlink_to(pocket_files)
    keep(phone.go(f"/t/{key}/keep"))
    phone.open_game(other)
    wait_for(lambda: stored_boards(phone) == [other])

    def log_in_first(route):
        if "/static/" in route.request.url:
            return route.abort()
        return route.fulfill(body="<h1>Hotel wifi</h1>", content_type="text/html")

    phone.context.route("**/*", log_in_first)
    phone.page.reload()
    phone.sees_totals(30, 90, 25)
    assert other in phone.go("/").page.url
    phone.go(f"/t/{other}/games/1/history").sees("none in reach")
    phone.tap("Start page")
    expect(phone.page.locator(f'#served-boards a[href*="{other}"]')).to_be_visible()
    phone.tap("css=.running")
    phone.enter_deal("Anna", 20, 80, 45)
    sees_sign(phone, "1")
    phone.go(f"/t/{key}/stop-keeping").sees("these are lost")
    check_with_axe(phone)
    phone.go(f"/t/{key}").tap("Start page")
    phone.sees("Only on this phone so far", "[data-kept]")
    check_with_axe(phone)

    # The start page notices by itself that the server is back.
    phone.context.unroute("**/*")
    phone.page.wait_for_selector("html:not([data-pocket]) #tables")
    assert counts_on(host, key) == [FAILED["counts"], [45, 20, 80]]
    expect(phone.page.locator("[data-kept]")).to_have_count(0)

    phone.go(f"/t/{key}/share").tap("css=#key summary", "css=#key .bad")
    phone.sees("The link was replaced")
    new_key = phone.page.url.split("/")[-2]
    assert new_key != key
    expect(phone.open_game(new_key).page.locator("html[data-pocket] #board")).to_be_visible()

    for deleted in (other, new_key):
        phone.go(f"/t/{deleted}/delete").tap("Delete the table")
        phone.sees("The table was deleted.")
    expect(phone.page.locator("[data-kept]")).to_have_count(0)
    wait_for(lambda: stored_boards(phone) == [])
    host.kill()
    expect(phone.go("/").page.locator("#out-of-reach")).to_be_visible()
    expect(phone.page.locator("#tables a, #served-boards")).to_have_count(0)


def slow_to_install(route):
    """As on a busy phone. The pocket edition also fetches the file, and checks its hash."""
    if route.request.resource_type == "fetch":
        return route.continue_()
    pause = "oninstall = (event) => event.waitUntil(new Promise((go) => setTimeout(go, 5000)));"
    served = route.fetch()
    return route.fulfill(response=served, body=served.text() + pause)


class ServerUnderAPath(Server):
    def request(self, method, path, *more):
        return super().request(method, f"/terc{path}", *more)


@pytest.mark.slow
def test_under_a_path_and_with_a_python_that_cannot_start(new_phone, pocket_files, tmp_path):
    port = free_port()
    root = f"http://{HOST}:{port}/terc"
    with ServerUnderAPath(tmp_path / "data", "--public-url", root, port=port) as host:
        key, _ = host.new_table(record([MADE]))
        (host.data / "pocket").symlink_to(pocket_files)
        phone = new_phone(root=root)
        phone.context.route("**/slash.js", slow_to_install)
        keep(phone.go(f"{root}/t/{key}/keep"))
        phone.context.unroute("**/slash.js")
        host.kill()
        phone.go(root).sees_totals(30, 90, 25)

        # The phone loses its files, and the server has them no longer.
        phone.go(f"{root}/rules").page.evaluate(DELETE_CACHES)
        stop_workers(phone)
        (host.data / "pocket").unlink()
        host.start()
        phone.go(f"{root}/t/{key}/games/1").enter_deal("Csaba", 20, 80, 25)
        phone.sees_totals(55, 110, 105)
        assert counts_on(host, key) == [MADE["counts"], [25, 20, 80]]
