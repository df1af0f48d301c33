"""Coming back to the start page, and scoring while tables are joined."""

from playwright.sync_api import expect

from tests.simulator import NAMES, record


def test_known_players_are_tapped_in_and_the_page_says_where_the_game_goes(phone, server):
    key = server.new_table(record([{"adjust": [10, 0, 0]}], rules={"target": 301}))[0]
    phone.open_game(key).go("/")
    phone.tap("Csaba", "Anna", "Csaba", "Gergő", "Csaba")
    phone.sees("The game joins this table", "#start-table")
    phone.sees("Game 1 is not over yet", "#start-table")
    target = phone.page.locator("#target")
    expect(target).to_have_value("301")
    phone.tap("css=[name=new_table]")
    expect(target).to_have_value("501")
    phone.tap("css=[name=new_table]")
    expect(target).to_have_value("301")
    phone.double_tap("css=form.stack .primary")
    phone.page.wait_for_url(f"**/t/{key}/games/2")
    assert server.game(key, 2)["record"]["players"] == ["Gergő", "Anna", "Csaba"]


def test_a_waiting_deal_and_a_draft_outlast_a_join(new_phone, server):
    left, gone = (server.new_table(record([]))[0] for _ in range(2))
    phone, other = new_phone().open_game(gone), new_phone()
    phone.context.set_offline(True)
    phone.enter_deal(NAMES[0], 90, 40, 22)
    phone.take(NAMES[1])
    phone.type_counts(22, 30)
    other.go(f"/t/{left}").tap("Join two tables")
    other.page.fill("#link", gone)
    other.tap("Next", "Join them")
    other.sees("are one now")
    phone.context.set_offline(False)
    phone.page.wait_for_url(f"**/t/{left}/games/2")
    phone.page.reload()
    phone.sees("Taker: Gergő")
    for seat, count in enumerate(("", "22", "30")):
        expect(phone.page.locator(f"#points-{seat}")).to_have_value(count)
    phone.tap("css=#points-0")
    phone.type_counts(60)
    phone.step("save")
    phone.sees_totals(150, -20, 52)
    assert [len(server.game(left, n)["record"]["deals"]) for n in (1, 2)] == [0, 2]
