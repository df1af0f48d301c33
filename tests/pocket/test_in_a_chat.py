"""A chat app's own browser, and storage that may be cleared, acted out in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.simulator import record

pytestmark = pytest.mark.browser

ANDROID = "Mozilla/5.0 (Linux; Android 14; SM-A536B; wv) Chrome/130.0 Mobile [FB_IAB/FB4A;]"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) Mobile/15E148"
STORED = """async () => [
    ...(await navigator.serviceWorker?.getRegistrations() ?? []),
    ...(await caches.keys()),
    ...(await indexedDB.databases()),
].length"""


@pytest.mark.parametrize(
    ("agent", "way_out"),
    [(ANDROID, "Chrome"), (f"{IPHONE} [FBAN/MessengerForiOS;]", "Safari"), (IPHONE, "Safari")],
    ids=["Messenger on Android", "Messenger on an iPhone", "another app on an iPhone"],
)
def test_it_shows_the_way_out_and_installs_nothing(new_pocket, pocket_files, agent, way_out):
    phone = new_pocket(user_agent=agent)
    if way_out == "Safari":
        phone.context.add_init_script("delete Navigator.prototype.serviceWorker")
    phone.host.serve(pocket_files)
    phone.go("/").sees(f"“Open in {way_out}”")
    expect(phone.page.locator("input")).to_have_value(phone.root)
    assert phone.page.evaluate(STORED) == 0


def test_games_that_may_be_cleared_are_warned_of_until_their_file_is_safe(pocket):
    expect(pocket.page.locator("#fleeting")).to_be_in_viewport(ratio=1)
    key = pocket.new_table(record([{"adjust": [600, 0, 0]}]))
    reminder = expect(pocket.page.locator("#reminder"))
    # As in Messenger, the download does nothing.
    pocket.context.add_init_script("HTMLAnchorElement.prototype.click = () => {}")
    pocket.open_game(key).tap("Send the table's file")
    pocket.sees("Is the file there?")
    pocket.page.reload()
    reminder.to_be_visible()
    pocket.tap("Send the table's file", "Yes, I have the file")
    reminder.to_have_count(0)
    pocket.page.reload()
    pocket.sees_totals(600, 0, 0)
    reminder.to_have_count(0)

    pocket.context.service_workers[-1].evaluate("navigator.storage.persisted = async () => true")
    pocket.go("/").sees("Ready without a connection")
    expect(pocket.page.locator("#fleeting")).to_have_count(0)
