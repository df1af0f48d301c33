"""The rows of the table in docs/merging.md, from either side."""

import pytest

from scorekeeper.merge import Choice, declining, merge
from scorekeeper.record import write_record
from tests.merge.copies import Copy, deal, marks, without_ids

END = {"adjust": [0, 0, 0], "ends": True}
X, Y, Z = deal(7), deal(8), deal(9)
CHANGES = {
    "correct": lambda copy: copy.correct(1, counts=[150, 30, 20]),
    "remove": lambda copy: copy.remove(1),
    "insert": lambda copy: copy.insert(1, deal(6)),
    "rename": lambda copy: copy.rename(0, "Panni"),
    "reseat": lambda copy: copy.reseat([1, 0, 2]),
    "dealer": lambda copy: copy.first_dealer(2),
    "rules": lambda copy: copy.rules(failed_taker="keeps_count"),
    "most deals": lambda copy: copy.rules(most_deals=9),
}


@pytest.fixture
def copies():
    first = Copy.begun(1, 2, 3)
    return first, first.fork()


def agreed(one, other):
    """The game that both sides come to, with no question."""
    here, there = merge(one, other), merge(other, one)
    assert not here.disputed
    assert not there.disputed
    assert without_ids(here.record) == without_ids(there.record)
    return here.record


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_on_one_side_is_taken(copies, change):
    a, b = copies
    CHANGES[change](b)
    assert agreed(a.record, b.record).game == b.record.game
    assert agreed(a.record, b.bare).game == b.record.game


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_on_one_side_and_deals_on_the_other_are_both_taken(copies, change):
    a, b = copies
    CHANGES[change](b)
    a.add(X, Y)
    assert without_ids(agreed(a.record, b.record)) == without_ids(CHANGES[change](a).record)


def test_added_deals_are_taken_in_order(copies):
    a, b = copies
    assert marks(agreed(a.record, b.add(X, Y, Z).record)) == [1, 2, 3, 7, 8, 9]


@pytest.mark.parametrize("fewer", [(Y, Z), (X, Z), (X,), (X, Y, Z)])
def test_a_list_that_holds_the_other_is_taken_with_each_deal_once(copies, fewer):
    a, b = copies
    merged = agreed(a.add(X, Y, Z).record, b.add(*fewer).record)
    assert without_ids(merged) == without_ids(a.record)


def test_the_more_detailed_version_of_each_deal_is_kept(copies):
    a, b = copies
    detailed = {"taker": 0, "trump": "hearts", "card_points": [80, 30, 20], "last_trick": 0}
    a.add({"redeal": True}, {"taker": 0, "counts": [90, 30, 20], "note": "close"}, X)
    b.add({"redeal": True}, detailed)
    redeal, played, _ = write_record(agreed(a.record, b.record))["deals"][3:]
    assert redeal["redeal"]
    assert played.items() >= (detailed | {"note": "close"}).items()


@pytest.mark.parametrize(
    ("choice", "expected"),
    [(Choice.MINE, [7, 9]), (Choice.THEIRS, [8, 9]), (Choice.BOTH, [7, 8, 9])],
)
def test_added_deals_that_differ_wait_for_a_person(copies, choice, expected):
    a, b = copies
    mine, theirs = a.add(X, Z).record, b.remove(0).add(Y, Z).record
    for one, other in ((mine, theirs), (theirs, mine)):
        assert merge(one, other).disputed
        assert merge(one, other).record is one
    assert marks(merge(mine, theirs, choice).record) == [2, 3, *expected]


@pytest.mark.parametrize(("longer", "expected"), [((8, 9, 6), [7, 9, 6]), ((8, 6, 9), [7, 6, 9])])
def test_the_shorter_list_can_stand_without_losing_the_further_deals(copies, longer, expected):
    a, b = copies
    short, long = a.add(X, Z).record, b.add(*map(deal, longer)).record
    here = merge(short, long, Choice.MINE_AND_FURTHER).record
    there = merge(long, short, Choice.THEIRS_AND_FURTHER).record
    assert marks(here) == marks(there) == marks(agreed(here, long)) == [1, 2, 3, *expected]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (CHANGES["correct"], lambda copy: copy.correct(1, counts=[160, 30, 20])),
        (CHANGES["correct"], CHANGES["remove"]),
        (CHANGES["rename"], lambda copy: copy.rename(0, "Anci")),
        (CHANGES["rename"], lambda copy: copy.rename(1, "Panni")),
        (CHANGES["reseat"], lambda copy: copy.reseat([2, 1, 0])),
        (lambda copy: copy.rules(target=1001), lambda copy: copy.rules(target=701)),
    ],
)
def test_the_same_thing_changed_in_two_ways_waits_for_a_person(copies, one, other):
    records = one(copies[0]).record, other(copies[1]).record
    for mine, theirs in (records, records[::-1]):
        assert merge(mine, theirs).disputed
        assert merge(mine, theirs).record is mine
        for choice, chosen in ((Choice.MINE, mine), (Choice.THEIRS, theirs)):
            settled = merge(mine, theirs, choice).record
            assert agreed(settled, theirs).game == chosen.game


@pytest.mark.parametrize("change", CHANGES)
def test_an_older_or_identical_copy_changes_nothing(copies, change):
    a, b = copies
    CHANGES[change](a).add(X)
    for theirs in (b.record, b.bare, a.record, a.bare):
        assert agreed(a.record, theirs).game == a.record.game


def test_a_change_that_was_taken_back_gives_way(copies):
    a, b = copies
    earlier = a.record.game
    a.remove(1).become(earlier)
    assert agreed(a.record, CHANGES["correct"](b).record).game == b.record.game


def test_a_deal_that_is_brought_back_is_not_doubled_by_its_twin(copies):
    a, b = copies
    with_it = b.add(X).record.game
    a.add(X, Y).take(b.remove(3).record)
    assert marks(agreed(a.record, b.become(with_it).record)) == [1, 2, 3, 7, 8]


def test_two_files_without_a_lineage_that_differ_wait_for_a_person(copies):
    a, b = copies
    assert merge(a.bare, CHANGES["correct"](b).bare).disputed


def test_a_file_without_a_lineage_does_not_remove_a_deal_that_it_never_saw(copies):
    a, b = copies
    a.insert(0, X).take(b.add(Y).bare)
    assert marks(agreed(a.record, b.add(Z).bare)) == [7, 1, 2, 3, 8, 9]


def test_what_was_declined_is_not_offered_again(copies):
    a, b = copies
    declined = declining(a.record, b.add(X).record)
    assert agreed(declined, b.record).game == a.record.game


def test_the_number_of_deals_can_be_lifted_and_an_older_file_does_not_lift_it(copies):
    a, older = copies
    assert ":most_deals" not in a.record.lineage.versions
    b = a.rules(most_deals=9).fork()
    assert merge(a.record, older.bare).record.game.rules.most_deals == 9
    assert agreed(a.record, b.rules(most_deals=None).record).game.rules.most_deals is None


def test_two_numbers_of_deals_are_a_question(copies):
    a, b = copies
    assert merge(a.rules(most_deals=9).record, b.rules(most_deals=6).record).disputed


@pytest.mark.parametrize(("mine", "theirs"), [([], [END]), ([END], [END]), ([END], [X, END])])
def test_an_ending_is_written_once_and_last(copies, mine, theirs):
    a, b = copies
    merged = agreed(a.add(*mine).record, b.add(*theirs).record)
    assert without_ids(merged) == without_ids(b.record)
    assert merged.score.winner == 0


@pytest.mark.parametrize("other", [X, {"adjust": [0, -20, 0]}, {"adjust": [0, 0, 0]}])
def test_an_ending_against_a_further_line_is_a_question_that_keeps_both(copies, other):
    a, b = copies
    (question,) = merge(a.add(END).record, b.add(other).record).questions
    assert question.likeliest == "both"


@pytest.mark.parametrize("rejecting_side_merges", [True, False])
def test_a_rejected_version_that_is_corrected_is_the_ticked_ones_rival_again(
    copies, rejecting_side_merges
):
    a, b = copies
    a.add(X, Y).take(b.add(deal(20)).record, Choice.MINE)
    b.correct(3, counts=[121, 30, 20])
    mine, theirs = (a, b) if rejecting_side_merges else (b, a)
    (question,) = (q for q in merge(mine.record, theirs.record).questions if q.mine and q.theirs)
    assert "both" in question.picks
    choice = Choice.THEIRS_AND_FURTHER if rejecting_side_merges else Choice.MINE_AND_FURTHER
    mine.take(theirs.record, choice)
    assert marks(agreed(a.record, b.record)) == [1, 2, 3, 21, 8]


def test_a_rejected_version_that_is_corrected_to_the_ticked_one_is_no_question(copies):
    a, b = copies
    a.add(X).take(b.add(Y).record, Choice.MINE)
    assert marks(agreed(a.record, b.correct(3, **X).record)) == [1, 2, 3, 7]
