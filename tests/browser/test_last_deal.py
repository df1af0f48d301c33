"""A phone with no connection counts its waiting deals towards the agreed number."""

from playwright.sync_api import expect

from tests.simulator import record


def test_no_deal_is_typed_past_the_last_without_a_word(phone, server):
    key = server.new_table(record([], rules={"most_deals": 2}))[0]
    phone.open_game(key).context.set_offline(True)
    phone.enter_deal("Anna", 80, 45, 20)
    phone.sees("Deal 2 of 2", "#heading")
    phone.take("Gergő")
    phone.sees("Deal 2 of 2", "#view-counts")
    phone.type_counts(90, 30, 20)
    phone.step("save")
    phone.sees("The last deal has been entered", ".notices")
    phone.take("Anna")
    phone.sees("will not count in this game", "#view-counts")
    phone.tap("Back")
    phone.context.set_offline(False)
    expect(phone.page.locator("#winner")).to_contain_text("Deal 2 was the last.")
