"""Pages that were open during an upgrade."""

import pytest
from playwright.sync_api import expect

from tests.samples import MADE
from tests.simulator import record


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
