"""Phones whose pages were open during an upgrade, and the deals that wait in them."""

import io
import subprocess
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone
from tests.samples import MADE
from tests.server import Server, wait_for
from tests.simulator import record

FIRST_RELEASE = "83a1406"


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    command = ["git", "archive", FIRST_RELEASE, "scorekeeper", "static", "templates"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=False)
    if done.returncode:
        pytest.skip("needs the project's history")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.mark.parametrize("reloaded", [False, True], ids=["its page stays open", "a new page"])
@pytest.mark.slow
def test_waiting_deals_arrive_once_after_an_upgrade(browser, first_release, tmp_path, reloaded):
    old = Server(tmp_path / "data", env={"PYTHONPATH": str(first_release)})
    with old:
        key, _ = old.new_table(record([]))
        phone = Phone(browser, old.port).open_game(key)
        assert b"taps.js" not in old.request("GET", "/")[1]
        phone.context.set_offline(True)
        phone.enter_deal("Anna", 80, 45, 20)
        phone.tap("All passed")
        phone.enter_deal("Gergő", 25, 30, 90)
        expect(phone.page.locator("#waiting li")).to_have_count(3)
        old.api("POST", f"/{key}/games/1/deals", {"id": "a", "revision": 1, "deal": MADE})
    with Server(tmp_path / "data", port=old.port) as new:
        if reloaded:
            phone.page.close()
            phone.open_tab()
        phone.context.set_offline(False)
        if reloaded:
            phone.open_game(key)
        wait_for(
            lambda: not phone.page.evaluate("Object.keys(localStorage).join().includes('outbox')")
        )
        deals = new.game(key)["record"]["deals"]
        assert [deal.get("counts") for deal in deals] == [[80, 45, 20], None, [30, 90, 25]]
        phone.open_game(key).sees_totals(110, 135, 45)
    phone.context.close()


@pytest.mark.slow
def test_open_pages_reload_after_an_upgrade_but_not_in_mid_deal(new_phone, site):
    server, url, static = site
    key, watch_key = server.new_table(record([MADE]))
    scorer, watcher = new_phone(root=url).open_game(key), new_phone(root=url).open_game(watch_key)
    scorer.take("Anna")
    scorer.type_counts(20, 80, 4)
    scorer.page.evaluate("window.stayed = true")
    server.kill()
    with (static / "css" / "4-game.css").open("a") as styles:
        styles.write(".total { text-decoration: underline; }")
    server.start()

    def has_new_styles(phone):
        expect(phone.page.locator(".total").first).to_have_css("text-decoration-line", "underline")

    has_new_styles(watcher)
    scorer.sees("The app was updated.")
    scorer.type_counts(5)
    assert scorer.page.evaluate("window.stayed")
    scorer.step("save")
    has_new_styles(scorer)
    scorer.sees_totals(-50, 110, 105)


def test_a_draft_under_its_released_name_does_not_replace_a_later_one(phone, server):
    key, _ = server.new_table(record([]))
    phone.open_game(key).take("Anna")
    phone.type_counts(80)
    phone.page.evaluate(
        """() => {
            const { game, numbered } = document.getElementById("state").dataset;
            const earlier = { ...JSON.parse(localStorage[`draft:${game}`]), "points-0": "8" };
            localStorage[`draft:${numbered}`] = JSON.stringify(earlier);
        }"""
    )
    phone.page.reload()
    expect(phone.page.locator("#entry [name=points-0]")).to_have_value("80")
