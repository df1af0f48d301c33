"""Giving the pocket edition to a friend."""

from contextlib import closing

import pytest
import segno
from playwright.sync_api import expect

from tests.pocket.test_kept import Kept
from tests.samples import SHORT_GAME

SHARE_SHEET = "navigator.share = async (what) => { window.shared = what; };"


@pytest.mark.browser
@pytest.mark.slow
def test_with_no_connection_it_shows_and_sends_its_own_address(pocket):
    pocket.new_table(SHORT_GAME)
    pocket.page.add_init_script(SHARE_SHEET)
    page = pocket.go("/?lang=en").page
    page.get_by_role("link", name="Give it to a friend").click()
    drawn = page.locator(".qr path").last.get_attribute("d")
    assert f'd="{drawn}"' in segno.make(pocket.host.url, error="m").svg_inline(light="#fff")
    expect(page.locator("#address")).to_have_value(pocket.host.url)
    page.get_by_role("button", name="Send").click()
    assert page.evaluate("shared") == {"text": pocket.host.url}


def test_a_server_does_not_offer_it(visitor):
    assert visitor.client.get("/friend").status_code == 404


def test_a_phone_that_keeps_a_servers_table_does_not_offer_it(app, visitor, tmp_path):
    phone = Kept(tmp_path, app.test_client(), visitor.new_table(SHORT_GAME).key)
    with closing(phone.phone):
        assert 'id="address"' in phone.ask("/friend")[1]
        phone.sync()
        assert "no such page" in phone.ask("/friend")[1]
