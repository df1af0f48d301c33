"""The ticked sheet on a small phone."""

from playwright.sync_api import expect

from tests.history.copies import Copy
from tests.samples import LONG_NAMES


def test_with_larger_text_no_number_breaks_and_the_totals_follow_the_ticks(
    phone, server, app_on_servers_data
):
    ours = Copy.begun(app_on_servers_data, {"adjust": [189, -1234, 89, 288]}, players=LONG_NAMES)
    theirs = ours.copy()
    ours.write({"taker": 1, "counts": [20, 102, 20, 20]})
    theirs.write({"taker": 1, "counts": [20, 100, 22, 20]})
    ours.take(theirs)
    phone.page.goto(f"{server.url}/prefer?text=large")
    phone.page.goto(server.url + ours.questions[0])
    phone.page.check("[value=theirs]")
    expect(phone.page.locator(".totals b")).to_have_text(["209", "−1134", "111", "308"])
    for number in phone.page.locator(".totals b, .version mark").all():
        lines, overflow = number.evaluate(
            """each => [
                Math.round(each.offsetHeight / parseFloat(getComputedStyle(each).fontSize)),
                each.parentNode.scrollWidth - each.parentNode.clientWidth,
            ]"""
        )
        assert (lines, overflow) == (1, 0)
