"""What browsers allow only over https."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import launch
from tests.server import wait_for


@pytest.fixture
def browser(playwright):
    """The headless shell installs no apps, so it would never find an obstacle to that."""
    with launch(playwright) as whole:
        yield whole


def kept_deals(phone):
    return phone.page.evaluate(
        """async () => {
            const page = await (await caches.match("/last-game"))?.text();
            return page?.split("data-deal=").length - 1;
        }"""
    )


def test_over_https_the_app_installs_reopens_offline_and_updates(new_phone, site):
    server, url, static = site
    phone = new_phone(root=url)
    phone.context.add_init_script(
        """const request = navigator.wakeLock.request.bind(navigator.wakeLock);
        navigator.wakeLock.request = (kind) => { window.keptAwake = kind; return request(kind) };"""
    )
    key = phone.start_game("Anna", "Gergő")
    phone.enter_deal("Anna", 80, 45)
    wait_for(lambda: kept_deals(phone) == 1)
    assert phone.page.evaluate("window.keptAwake") == "screen"
    assert all(c["secure"] for c in phone.context.cookies() if c["name"] != "zone")
    devtools = phone.context.new_cdp_session(phone.page)
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # A test's browser is private, and Caddy's own certificate is trusted by nobody.
    assert {each["errorId"] for each in obstacles} <= {"in-incognito", "not-from-secure-origin"}

    server.kill()
    phone.page.close()
    phone.open_tab()
    phone.go("/").sees_totals(80, 45)
    phone.enter_deal("Gergő", 70, 40)
    phone.sees("Waiting to be sent")

    with (static / "css" / "4-game.css").open("a") as styles:
        styles.write(".total { text-decoration: underline; }")
    server.start()
    phone.sees_totals(120, 115)
    expect(phone.page.locator(".total").first).to_have_css("text-decoration-line", "underline")
    assets = phone.page.get_attribute("link[rel=icon]", "href").split("/")[2]
    wait_for(lambda: phone.page.evaluate("caches.keys()") == [f"terc-{assets}"])
    assert phone.go(f"/t/{key}/share").page.input_value("#link-key").startswith(url)
