"""Pages that were open during an upgrade, and what earlier releases left in a phone."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.samples import MADE
from tests.server import Server
from tests.simulator import record

RELEASED = Path(__file__).parents[1] / "released"


@pytest.mark.slow
def test_open_pages_reload_after_an_upgrade_but_not_in_mid_deal(new_phone, site):
    server, url, static = site
    key, watch_key = server.new_table(record([MADE]))
    scorer, watcher = new_phone(root=url).open_game(key), new_phone(root=url).open_game(watch_key)
    scorer.take("Anna")
    scorer.type_counts(20, 80, 4)
    scorer.page.evaluate("window.stayed = true")
    server.kill()
    with (static / "game" / "game.css").open("a") as styles:
        styles.write(".total { text-decoration: underline; }")
    server.start()

    def has_new_styles(phone):
        expect(phone.page.locator(".total").first).to_have_css("text-decoration-line", "underline")

    has_new_styles(watcher)
    scorer.type_counts(5)
    scorer.sees("The app was updated.")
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
            const earlier = { taker: "0", "points-0": "8", details: "" };
            localStorage[`draft:${numbered}`] = JSON.stringify(earlier);
        }"""
    )
    phone.page.reload()
    expect(phone.page.locator("#points-0")).to_have_value("80")


@pytest.mark.parametrize("release", "1234")
def test_waiting_deals_and_a_draft_of_a_release_are_saved(new_phone, tmp_path, release):
    frozen = RELEASED / release / "waiting"
    stored, shown = (json.loads((frozen / f"{n}.json").read_text()) for n in ("browser", "shown"))
    with Server(shutil.copytree(frozen, tmp_path / "data")) as server:
        for case in ("alone", "unacknowledged"):
            phone = new_phone(server).go("/rules")
            items = stored[case]["localStorage"]
            phone.page.evaluate("(items) => Object.assign(localStorage, items)", items)
            phone.go(stored[case]["path"])
            expect(phone.page.locator("[data-deal]")).to_have_count(4)
            report = server.game(shown[case]["key"])["report"]
            assert report == shown[case]["back_online"]["game"]["report"]
            if release == "1":
                # It did not store which deal its draft came after.
                phone.tap("Use it now")
            for seat, typed in enumerate(shown[case]["draft"]):
                expect(phone.page.locator(f"#points-{seat}")).to_have_value(typed)
            phone.sees("Taker: Csaba")
            phone.tap("css=#points-0")
            phone.type_counts(60)
            phone.step("save")
            expect(phone.page.locator("[data-deal]")).to_have_count(5)
            deal = server.game(shown[case]["key"])["record"]["deals"][-1]
            assert (deal["taker"], deal["counts"]) == (2, [60, 71, 4])


@pytest.mark.parametrize("release", "1234")
def test_a_releases_waiting_deals_that_were_overtaken_wait_in_a_question(
    new_phone, tmp_path, release
):
    frozen = RELEASED / release / "waiting"
    stored = json.loads((frozen / "browser.json").read_text())["overtaken"]
    with Server(shutil.copytree(frozen, tmp_path / "data")) as server:
        phone = new_phone(server).go("/rules")
        phone.page.evaluate("(all) => Object.assign(localStorage, all)", stored["localStorage"])
        phone.go(stored["path"])
        phone.page.wait_for_selector("#choices a", state="attached")
        phone.go(phone.page.get_attribute("#choices a", "href")).tap("Write these")
        phone.page.wait_for_url("**/games/1")
        deals = server.game(stored["path"].split("/")[2])["record"]["deals"]
        assert [deal.get("counts") for deal in deals][-2:] == [None, [25, 30, 90]]
        typed = phone.page.evaluate("JSON.stringify(localStorage)")
        assert ("outbox" in typed, "71" in typed) == (False, True)
