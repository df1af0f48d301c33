"""Table sizes, seatings and the ranking."""

from collections import Counter
from datetime import date
from itertools import combinations
from random import Random

import pytest

from scorekeeper.tournament import changes
from scorekeeper.tournament.draw import Method, coming_rounds, table_sizes, with_round
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.ranking import ranking, table_points
from tests.tournament.night import names


def signed_up(players, size=3, rounds=1):
    return changes.sign_up(Tournament("N", date(2026, 1, 10), size, rounds), names(players))


def drawn(tournament, seed=0, method=Method.MIXED):
    return with_round(tournament, coming_rounds(tournament, method, Random(seed)))


def played(tournament, seed=0):
    tournament = drawn(tournament, seed)
    for table in tournament.last_round:
        tournament = changes.type_in(tournament, table, table.players)
    return tournament


def typed(tournament, number, totals):
    return changes.type_in(tournament, tournament.table(tournament.drawn, number), tuple(totals))


def seats(tournament):
    return [table.players for table in tournament.last_round]


def repeated_meetings(tournament):
    tables = (sorted(table.players) for table in tournament.tables)
    met = Counter(pair for players in tables for pair in combinations(players, 2))
    return met.total() - len(met)


@pytest.mark.parametrize(
    ("present", "preferring_3", "preferring_4"),
    [
        (3, "3", "3"),
        (4, "4", "4"),
        (5, "32", "32"),
        (6, "33", "33"),
        (13, "4333", "4333"),
        (14, "4433", "4433"),
        (16, "43333", "4444"),
        (18, "333333", "44433"),
    ],
)
def test_tables_have_the_preferred_size_as_far_as_possible(present, preferring_3, preferring_4):
    assert table_sizes(present, 3) == list(map(int, preferring_3))
    assert table_sizes(present, 4) == list(map(int, preferring_4))


def test_nobody_sits_out_however_many_come():
    for size in (3, 4):
        assert [sum(table_sizes(n, size)) for n in range(3, 301)] == list(range(3, 301))


@pytest.mark.seeds(2, most=100)
@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(12, 3, 4), (15, 3, 5), (16, 4, 4), (16, 4, 5), (20, 4, 4), (24, 4, 5)],
)
def test_no_pair_meets_twice(players, size, rounds, seed):
    tournament = signed_up(players, size, rounds)
    for _ in range(rounds):
        tournament = played(tournament, seed)
    assert repeated_meetings(tournament) == 0


@pytest.mark.seeds(1, most=20)
@pytest.mark.parametrize(("players", "rounds", "most"), [(16, 4, 1), (23, 4, 2), (14, 3, 2)])
def test_the_odd_tables_go_round(players, rounds, most, seed):
    tournament = signed_up(players, 3, rounds)
    for _ in range(rounds):
        tournament = played(tournament, seed)
    fours = (t.players for t in tournament.tables if len(t.players) == 4)
    assert max(Counter(player for table in fours for player in table).values()) == most
    assert repeated_meetings(tournament) == 0


def test_the_rest_is_planned_again_when_the_company_changes():
    tournament = changes.update(played(signed_up(21, 3, 4)), 5, present=False)
    tournament = changes.sign_up(tournament, ["Késő Kázmér", "Késő Klára"])
    for _ in range(3):
        tournament = played(tournament)
    assert repeated_meetings(tournament) == 0
    assert sorted(tournament.table_numbers(4)) == [n for n in range(1, 24) if n != 5]


def test_the_first_round_is_by_lot():
    assert seats(drawn(signed_up(12), 1)) != seats(drawn(signed_up(12), 2))


def test_by_rank_the_best_sit_first_and_the_larger_tables_last():
    tournament = with_round(signed_up(8), [((1, 2, 3, 4), (5, 6, 7, 8))])
    tournament = typed(tournament, 1, [10, 20, 30, 400])
    tournament = changes.update(typed(tournament, 2, [10, 20, 30, 500]), 3, present=False)
    assert seats(drawn(tournament, method=Method.BY_RANK)) == [(8, 4, 7), (2, 6, 1, 5)]


@pytest.mark.parametrize(
    ("totals", "points"),
    [
        ([512, 330, -40], [12, 6, 0]),
        ([1, 2, 3, 4], [0, 4, 8, 12]),
        ([500, 500, 20], [9, 9, 0]),
        ([7, 7, 7, 7], [6, 6, 6, 6]),
        ([9, 5, 5, 1], [12, 6, 6, 0]),
        ([0, -20], [12, 0]),
    ],
)
def test_table_points_are_the_share_of_opponents_beaten(totals, points):
    assert table_points(totals) == points


def test_totals_break_a_tie_and_equals_share_a_place():
    tournament = with_round(signed_up(10), [((1, 2, 3), (4, 5, 6), (7, 8, 9))])
    tournament = typed(tournament, 1, [600, 300, -10])
    tournament = typed(tournament, 2, [500, 300, 100])
    found = [(s.number, s.place, s.by_total, s.shared) for s in ranking(tournament)]
    assert found[:5] == [
        (1, 1, True, False),
        (4, 2, True, False),
        (2, 3, False, True),
        (5, 3, False, True),
        (6, 5, True, False),
    ]
    assert [place for _, place, *_ in found[5:]] == [6, 7, 7, 7, 7]


def test_leaving_never_beats_playing_on():
    tournament = with_round(signed_up(7), [((1, 2, 3), (4, 5, 6))])
    tournament = typed(typed(tournament, 1, [600, 300, 100]), 2, [500, 300, 100])
    tournament = typed(with_round(tournament, [((4, 5, 6),)]), 1, [-400, 0, -100])
    found = [(s.number, s.table_points, s.by_rounds) for s in ranking(tournament)]
    assert found[:5] == [(5, 18, False), (4, 12, True), (1, 12, True), (6, 6, True), (2, 6, True)]


def test_shown_names_always_differ_and_fit():
    long = "Á" * 40
    tournament = changes.sign_up(signed_up(0), ["Anna", "Anna", "Anna (1)", long, long])
    assert list(tournament.names.values()) == [
        *("Anna (1)", "Anna (2)", "Anna (1) (3)"),
        *(f"{long[:36]} (4)", f"{long[:36]} (5)"),
    ]
