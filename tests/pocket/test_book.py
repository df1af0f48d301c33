"""The family's book, in a phone whose host is gone."""

import pytest

from tests.browser.test_book import end_copy_and_settle
from tests.samples import MADE
from tests.simulator import record
from tests.visitor import pdf_pages

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_an_evening_from_an_early_end_to_the_years_book(pocket):
    key = pocket.new_table(record([MADE]))
    end_copy_and_settle(pocket, key)

    other = pocket.new_table(record([{"adjust": [600, 0]}], ["Zoltán", "Ödön"]))
    pocket.go(f"/t/{key}").tap("Join two tables", f'css=[value="{other}"]', "Next", "Join them")
    pocket.sees("are one now")
    pocket.tap("The year's book", "css=form .primary")
    pocket.page.wait_for_url("**/book.pdf*")
    _, standings, *_ = pdf_pages(pocket.page.pdf(prefer_css_page_size=True))
    assert "1. Gergő" in standings
    assert "2. Zoltán" in standings

    pocket.go("/").sees("Anna Csaba Gergő Ödön Zoltán", ".known-players")
