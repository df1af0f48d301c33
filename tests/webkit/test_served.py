"""The served app in Safari's engine."""

import os

import pytest

from tests.webkit.driver import is_installed, webkit_phone

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not (is_installed() or os.environ.get("CI")), reason="needs WebKitGTK"),
]


def test_a_game_with_a_dispute_and_a_correction(server, tmp_path):
    with webkit_phone(tmp_path) as phone:
        phone.browser.get(server.url)
        for seat, name in enumerate(("Anna", "Gergő", "Csaba")):
            phone.find(f"#names-{seat}").send_keys(name)
        phone.browser.execute_script('document.getElementById("target").value = 151')
        phone.tap('label:has([name=first_dealer][value="2"])', "form .primary", "#taker-0")
        key = phone.browser.current_url.split("/")[-3]
        phone.step("meld 0 run.3", "meld 1 run.3")
        phone.until(lambda: len((server.game(key)["playing"] or {}).get("melds", ())) == 2)

        phone.browser.get(f"{server.url}/t/{key}/games/1/dispute")
        phone.tap("[data-question] a:nth-child(4)", "[data-question] a:last-child")
        assert "Gergő" in phone.find(".verdict.valid h2").text
        assert "Anna" in phone.find(".verdict.void h2").text
        phone.tap("form .primary", "#count")
        phone.type_counts(60, 71, 22)
        phone.step("save")
        phone.sees_totals(-71, 71, 22)

        phone.tap("[data-deal] a", 'a.primary[href$="/entry"]')
        phone.type_counts(100)
        phone.step("save")
        phone.sees_totals(100, 71, 22)
        phone.tap("#taker-1", "#count")
        phone.type_counts(120, 15, 10)
        phone.step("save")
        phone.sees_totals(110, 191, 37)
        assert "Gergő" in phone.find("#winner").text
    melds = server.game(key)["report"]["deals"][0]["melds"]
    assert [(meld["top"], meld["valid"]) for meld in melds] == [("O", False), ("A", True)]
