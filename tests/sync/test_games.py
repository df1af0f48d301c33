"""A game is its id. Two next games are one only if the same players began them together."""

import pytest

from scorekeeper.merge.lineage import digest
from tests.sync.places import Place, deal

WON = {"adjust": [600, 0, 0]}


@pytest.fixture
def both(visitor):
    """Each has begun the second game by itself."""
    here = Place.begun(visitor, WON)
    there = here.copy()
    for table in (here, there):
        table.press("again")
    return here, there


def sheets(table):
    return sorted(table.firsts(game["number"]) for game in table.export()["games"][1:])


def meet(one, other):
    for table, file in ((one, other), (other, one), (one, other)):
        table.take(file)
        assert not table.asks


def test_the_same_evening_is_one_game_and_so_is_the_next(both):
    for table, firsts in zip(both, ([81, 82], [82, 83]), strict=True):
        table.write(*map(deal, firsts), number=2)
        table.press("again", number=2)
        table.write(deal(84), number=3)
    meet(*both)
    assert list(map(sheets, both)) == [[[81, 82, 83], [84]]] * 2


@pytest.mark.parametrize("as_version_2", [False, True])
def test_two_evenings_are_two_games_each_with_its_date(visitor, both, as_version_2):
    for table, first, day in zip(both, (81, 82), ("2026-03-01", "2026-03-08"), strict=True):
        table.write(deal(first), number=2)
        table.setup("about", number=2, day=day, time="19:00")
    if as_version_2:
        files = [table.export() for table in both]
        for file in files:
            first, second = file["games"]
            second["id"] = digest(first["id"], 16)
            del second["lineage"]["versions"][":started"]
        both = [Place(visitor, both[0].upload(f, url="").path.split("/")[2]) for f in files]
    meet(*both)
    for table in both:
        games = table.export()["games"][1:]
        dates = {game["deals"][0]["counts"][0]: game["started"][:10] for game in games}
        assert (len(games), dates) == (2, {81: "2026-03-01", 82: "2026-03-08"})


def test_other_players_play_another_game(both):
    both[1].setup("name", number=2, old="Béla", new="Dóra", only_this_game="y")
    for table, first in zip(both, (81, 82), strict=True):
        table.write(deal(first), number=2)
    meet(*both)
    assert list(map(sheets, both)) == [[[81], [82]]] * 2


def test_a_person_may_say_that_they_are_two_games(visitor, both):
    for table, first in zip(both, (81, 82), strict=True):
        table.write(deal(first), number=2)
    asked = both[0].take(both[1])
    assert "separate" in asked.offered
    visitor.send(asked, answer="separate")
    meet(*both)
    assert list(map(sheets, both)) == [[[81], [82]]] * 2


def test_two_tables_from_one_record_share_no_game(visitor):
    one, other = (Place.begun(visitor, deal(81)) for _ in range(2))
    assert one.game()["record"]["id"] != other.game()["record"]["id"]
    assert "Games added: 1." in one.take(other).text


def test_a_third_copy_knows_the_next_game_under_any_of_its_ids(both):
    here, there = both
    third = here.copy()
    there.take(here)
    for table in (here, third):
        table.press("again", number=2)
    there.take(here)
    fourth = there.copy()
    fourth.take(third)
    assert len(fourth.export()["games"]) == 3
