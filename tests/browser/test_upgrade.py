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


@pytest.fixture(scope="module", params="1234")
def release(request):
    return request.param


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    """A server on that release's data, in which each case has a table of its own."""
    data = tmp_path_factory.mktemp("upgraded") / "data"
    with Server(shutil.copytree(RELEASED / release / "waiting", data)) as server:
        yield server


def frozen(release, name):
    return json.loads((RELEASED / release / "waiting" / f"{name}.json").read_text())


def as_it_was_left(phone, stored):
    phone.go("/rules")
    phone.page.evaluate("(items) => Object.assign(localStorage, items)", stored["localStorage"])
    return phone.go(stored["path"])


@pytest.mark.parametrize("case", ["alone", "unacknowledged"])
def test_waiting_deals_and_a_draft_of_a_release_are_saved(new_phone, upgraded, release, case):
    shown = frozen(release, "shown")[case]
    phone = as_it_was_left(new_phone(upgraded), frozen(release, "browser")[case])
    expect(phone.page.locator("[data-deal]")).to_have_count(4)
    assert upgraded.game(shown["key"])["report"] == shown["back_online"]["game"]["report"]
    if release == "1":
        # It did not store which deal its draft came after.
        phone.tap("Use it now")
    for seat, typed in enumerate(shown["draft"]):
        expect(phone.page.locator(f"#points-{seat}")).to_have_value(typed)
    phone.sees("Taker: Csaba")
    phone.tap("css=#points-0")
    phone.type_counts(60)
    phone.step("save")
    expect(phone.page.locator("[data-deal]")).to_have_count(5)
    deal = upgraded.game(shown["key"])["record"]["deals"][-1]
    assert (deal["taker"], deal["counts"]) == (2, [60, 71, 4])


def test_a_releases_waiting_deals_that_were_overtaken_wait_in_a_question(
    new_phone, upgraded, release
):
    stored = frozen(release, "browser")["overtaken"]
    phone = as_it_was_left(new_phone(upgraded), stored)
    phone.page.wait_for_selector("#choices a", state="attached")
    phone.go(phone.page.get_attribute("#choices a", "href")).tap("Write these")
    phone.page.wait_for_url("**/games/1")
    deals = upgraded.game(stored["path"].split("/")[2])["record"]["deals"]
    assert [deal.get("counts") for deal in deals][-2:] == [None, [25, 30, 90]]
    typed = phone.page.evaluate("JSON.stringify(localStorage)")
    assert ("outbox" in typed, "71" in typed) == (False, True)
