"""“Who is right?” on a phone, and “What is in my hand?” with and without its script."""

import pytest
from playwright.sync_api import expect

from tests.samples import WITH_MELDS
from tests.simulator import record

# A box for each line over which a heading's first word is spread.
FIRST_WORD = """(heading, word) => {
    const text = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT).nextNode();
    const range = new Range();
    range.setStart(text, 0);
    range.setEnd(text, word.length);
    return [...range.getClientRects()].map((box) => box.toJSON());
}"""


def tick(phone, *values):
    phone.tap(*(f"css=input[value='{value}']" for value in values))


@pytest.mark.parametrize("scripts", [True, False])
def test_from_the_cards_to_the_one_that_may_be_played(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts).go("/hand")
    for value in ("7h", "9h", "8h", "Aa", "hearts"):
        phone.page.locator(f"input[value='{value}']").check()
    if not scripts:
        phone.page.get_by_role("button", name="Show me").last.click()
    phone.sees("IX terc in hearts")
    phone.page.locator("[name=pick]").click()
    phone.page.wait_for_selector("button[value='7l']").press("Enter")
    expect(phone.page.locator(".playable a")).to_have_count(3)
    expect(phone.page.get_by_text("you must play a trump")).to_be_in_viewport()


def test_an_answer_for_other_cards_is_not_left_standing(new_phone):
    phone = new_phone().go("/hand?hand=7h+8h+9h")
    phone.context.set_offline(True)
    tick(phone, "8h")
    expect(phone.page.locator("#unanswered")).to_be_visible()
    expect(phone.page.locator("#melds")).to_be_hidden()
    phone.context.set_offline(False)
    tick(phone, "Aa")
    expect(phone.page.get_by_text("These cards make no meld.")).to_be_visible()
    phone.page.reload()
    expect(phone.page.locator("[name=hand]:checked")).to_have_count(3)


def test_a_dispute_over_two_tercs_takes_four_taps(phone):
    phone.go("/dispute").tap('css=#side-a a:text-is("terc")', 'css=#side-b a:text-is("terc")')
    phone.tap("felső", "ász")
    phone.sees("Side B writes 20.")
    assert phone.taps == 4


@pytest.mark.parametrize("language", ["en", "hu"])
def test_every_quarrel_and_a_verdict_on_three_melds_fit_the_screen(phone, language):
    phone.go(f"/prefer?lang={language}&back=/dispute")
    expect(phone.page.locator(".quarrel").last).to_be_in_viewport()
    phone.go("/dispute?a=run.3.O.plain&b=run.3.O.plain&c=four.7")
    expect(phone.page.locator(".who-writes")).to_be_in_viewport(ratio=1)
    expect(phone.page.locator(".verdict").nth(2)).to_be_in_viewport(ratio=1)
    phone.page.locator(".verdict summary").first.click()
    expect(phone.page.locator(".quoted:visible")).to_have_count(1)


def test_long_names_stay_whole_in_larger_text(phone, server):
    names = ["Szentgyörgyi", "Kovácsné Éva", "Bendegúz"]
    key = server.new_table(record([WITH_MELDS | {"id": "only"}], names))[0]
    phone.go(f"/t/{key}/games/1/deals/only/dispute?lang=hu&text=large")
    for name, column in zip(names, phone.page.locator(".meld-columns h2").all(), strict=True):
        (word,), box = column.evaluate(FIRST_WORD, name.split()[0]), column.bounding_box()
        assert box["x"] - 4 <= word["left"] < word["right"] <= box["x"] + box["width"] + 4
    assert len(phone.page.locator(".verdict h2").first.evaluate(FIRST_WORD, names[0])) == 1
    phone.go(f"/t/{key}/games/1/deals/only?lang=hu&text=large")
    assert len(phone.page.locator(".verdict h3").first.evaluate(FIRST_WORD, names[0])) == 1
