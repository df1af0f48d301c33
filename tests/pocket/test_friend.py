"""Giving the pocket edition to a friend."""

from contextlib import closing

import pytest
import segno
from playwright.sync_api import expect

from tests.history.copies import Copy, KeptCopy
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


def test_a_phone_that_keeps_a_servers_table_does_not_offer_it(app, tmp_path):
    with closing(KeptCopy(tmp_path, Copy.begun(app), meet=False)) as phone:
        assert 'id="address"' in phone.visitor.get("/friend").html
        phone.sync()
        assert phone.visitor.get("/friend").status == 404
