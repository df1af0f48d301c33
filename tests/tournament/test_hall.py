"""What the players see of a tournament."""

import pytest

from tests.tournament.night import Night


@pytest.mark.parametrize("page", ["watch", "screen"])
def test_the_organisers_key_does_not_stay_in_the_address(visitor, page):
    night = Night(visitor)
    for step in (lambda: None, night.draw, night.finish_round):
        step()
        shown = visitor.get(f"{night.url}/{page}")
        assert (shown.status, shown.path) == (200, f"/tournaments/{night.watch_key}/{page}")
        assert night.key not in shown.html


def test_a_tables_own_page_leads_to_the_tournaments(visitor):
    night = Night(visitor)
    night.draw()
    assert "Round 1, table 2" in visitor.get(night.table(2).game_url).text
    assert visitor.get(night.table(2).url).path == f"/tournaments/{night.watch_key}/watch"
