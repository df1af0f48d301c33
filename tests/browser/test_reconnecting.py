"""The moment after the connection returns."""

from tests.simulator import record


def test_undo_works_as_soon_as_a_waiting_deal_has_arrived(phone, server):
    def leave_polls_unanswered(route):
        if route.request.is_navigation_request():
            route.fallback()

    phone.open_game(server.new_table(record([]))[0]).context.set_offline(True)
    phone.enter_deal("Anna", 80, 45, 20)
    phone.sees("No connection")
    phone.page.route("**/games/1~*", leave_polls_unanswered)
    phone.context.set_offline(False)
    phone.sees_totals(80, 45, 20)
    phone.tap("css=#undo")
    phone.sees_totals(0, 0, 0)
