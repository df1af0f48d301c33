"""Two next games are one only if the same people began them on the same evening."""

import pytest

from tests.history.copies import WINNING, Copy, deal
from tests.simulator import record


@pytest.fixture
def ours(app, time_machine):
    time_machine.move_to("2026-03-07 18:00Z")
    return Copy.begun(app, WINNING)


def play_again(copy, *firsts, after=1):
    copy.press("again", after)
    copy.write(*map(deal, firsts), number=after + 1)


def meet(one, other):
    """Returns the later games of both."""
    for copy, source in ((one, other), (other, one), (one, other)):
        copy.take(source)
        assert not copy.questions
    assert sorted(one.sheets()) == sorted(other.sheets())
    return sorted(one.sheets()[1:])


def test_the_same_evening_is_one_game_and_so_is_the_next(ours, theirs, time_machine):
    for copy, firsts in ((ours, [61, 62]), (theirs, [62, 63])):
        time_machine.shift(60)
        play_again(copy, *firsts)
        play_again(copy, 64, after=2)
    began = ours.record(2)["started"]
    assert meet(ours, theirs) == [[61, 62, 63], [64]]
    assert theirs.record(2)["started"] == began


def test_two_evenings_are_two_games(ours, theirs, time_machine):
    play_again(ours, 61)
    time_machine.move_to("2026-03-14 18:00Z")
    play_again(theirs, 62)
    assert meet(ours, theirs) == [[61], [62]]


def test_other_people_play_another_game(ours, theirs):
    play_again(ours, 61)
    theirs.start("Anna", "Dóra", "Csaba")
    theirs.write(deal(62), number=2)
    assert meet(ours, theirs) == [[61], [62]]


@pytest.mark.parametrize("substitute", [False, True])
def test_a_person_may_say_that_they_are_two_games(ours, theirs, substitute):
    play_again(ours, 61)
    play_again(theirs, 62)
    third = theirs.copy()
    if substitute:
        theirs.setup("name", number=2, old="Csaba", new="Dóra", only_this_game="y")
    ours.take(theirs)
    ours.question().answer(answer="separate")
    assert meet(ours, theirs) == [[61], [62]]
    assert [names[2] for names in ours.players()[1:]] == [
        "Csaba",
        "Dóra" if substitute else "Csaba",
    ]
    assert meet(ours, third) == [[61], [62]]


def test_a_third_copy_knows_the_next_game(ours, theirs):
    for copy in (ours, theirs):
        play_again(copy)
    third = ours.copy()
    theirs.take(ours)
    for copy in (ours, third):
        play_again(copy, after=2)
    theirs.take(ours)
    assert meet(theirs.copy(), third) == [[], []]


@pytest.mark.parametrize("our_deals", [[], [61]])
@pytest.mark.parametrize("their_deals", [[], [61, 62]])
def test_a_rule_changed_before_two_next_games_have_met_stands(
    ours, theirs, our_deals, their_deals, time_machine
):
    play_again(ours, *our_deals)
    time_machine.shift(60)
    play_again(theirs, *their_deals)
    theirs.setup("rules", number=2, target=701)
    assert meet(ours, theirs) == [their_deals or our_deals]
    assert [copy.record(2)["rules"]["target"] for copy in (ours, theirs)] == [701, 701]


def test_a_next_game_in_other_seats_yields_only_while_it_is_untouched(ours, theirs):
    theirs.swap_first_two()
    play_again(ours, 61)
    play_again(theirs)
    third = ours.copy()
    assert meet(ours, theirs.copy()) == [[61]]
    theirs.setup("rules", number=2, target=701)
    assert "701" in third.take(theirs).text
    assert third.questions


def test_a_rename_and_a_deleted_game_do_not_double_the_next_one(ours, theirs):
    theirs.rename("Béla", "Béci")
    for copy in (ours, theirs):
        play_again(copy, 61)
    theirs.press("delete")
    ours.take(theirs)
    assert ours.players() == [["Anna", "Béci", "Csaba"]] * 2


def test_a_deleted_next_game_comes_back_with_another_copys_deal(ours, theirs):
    for copy in (ours, theirs):
        play_again(copy)
    ours.press("delete", 2)
    theirs.write(deal(61), number=2)
    assert meet(ours, theirs) == [[61]]


def test_a_game_begun_after_a_deleted_one_is_another_game(ours):
    play_again(ours, 61)
    ours.press("delete", 2)
    ours.press("again")
    assert (ours.current, ours.firsts(3)) == (3, [])


def test_an_answer_for_a_game_deleted_meanwhile_stays_out_of_the_next_game(app):
    ours = Copy.begun(app)
    theirs = ours.copy()
    ours.write(WINNING)
    theirs.write(deal(70, 1))
    ours.take(theirs)
    ours.press("again")
    ours.press("delete")
    ours.question().answer("theirs")
    assert ours.sheets() == [[70], []]


def test_two_tables_from_one_record_share_no_game(app):
    one, other = (Copy.begun(app, deal(61)) for _ in range(2))
    assert "Games added: 1." in one.take(other).text


def go_back_to_an_old_evening(copy):
    copy.form("/games/1/go-on", {"staying": ["Béla", "Csaba"]})
    assert copy.current == 3


@pytest.fixture
def two_evenings(app):
    """The first one's game is unfinished."""
    table = Copy.begun(app, deal(61), started="2026-01-03T19:00Z")
    table.start("Anna", "Dóra")
    return table


def test_a_further_sheet_of_an_old_evening_is_current_in_a_backup_too(two_evenings):
    go_back_to_an_old_evening(two_evenings)
    two_evenings.upload(record([WINNING], started="2026-01-10T19:00Z"))
    assert two_evenings.current == two_evenings.copy().current == 3
    assert two_evenings.open("/games/1/next").path.endswith("/games/3")
    assert two_evenings.open("/games/2/next").path.endswith("/games/2")


def test_a_further_sheet_of_an_old_evening_stays_current_on_a_kept_phone(two_evenings, keep):
    phone = keep(two_evenings)
    go_back_to_an_old_evening(phone)
    phone.sync_and_compare()
    assert phone.current == 3


def test_a_further_sheet_that_arrives_late_leaves_a_newer_game_current(app):
    table = Copy.begun(app, deal(61), started="2026-01-03T19:00Z")
    other = table.copy()
    other.form("/games/1/go-on", {"staying": ["Béla", "Csaba"]})
    table.start("Anna", "Dóra")
    table.take(other)
    assert table.current == table.copy().current == 2
