"""Deals that wait in a phone are stored data. Here the first release's own page enters them."""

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
