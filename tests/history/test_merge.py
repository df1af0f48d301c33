"""The rows of the rule in docs/merging.md, on two copies that meet by file."""

import pytest

from tests.history.copies import PLAYERS, REDEAL, RIVALS, WINNING, Copy, Outbox, deal

END = {"adjust": [0, 0, 0], "ends": True}
PENALTY = {"adjust": [0, -20, 0]}
CHANGES = {
    "correct": lambda copy: copy.correct(1, deal(70)),
    "remove": lambda copy: copy.remove(0),
    "insert": lambda copy: copy.insert(1, deal(71)),
    "substitute": lambda copy: copy.setup("name", old="Anna", new="Dóra", only_this_game="y"),
    "reseat": Copy.swap_first_two,
    "dealer": lambda copy: copy.setup("dealer", first_dealer="2"),
    "rules": lambda copy: copy.setup("rules", failed_taker="keeps_count"),
    "most deals": lambda copy: copy.setup("rules", most_deals="9"),
    "note": lambda copy: copy.setup("about", note="At Anna's"),
}


def sheet(copy):
    """Its first game, without the ids that tell two entries of one deal apart."""
    found = copy.record()
    return found | {"deals": [each | {"id": None} for each in found["deals"]]}


def agreed(one, other):
    """Each takes the other's file at the same time. Neither may ask."""
    files = other.export(), one.export()
    for copy, file in zip((one, other), files, strict=True):
        copy.upload(file)
        assert not copy.questions
    assert sheet(one) == sheet(other)
    return sheet(one)


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_on_one_side_is_taken_and_an_older_file_changes_nothing(ours, theirs, change):
    plain = ours.record()
    CHANGES[change](theirs)
    changed = sheet(theirs)
    assert changed != sheet(ours)
    assert agreed(ours, theirs) == changed
    assert "Already here" in theirs.upload(plain).text


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_on_one_side_and_deals_on_the_other_are_both_taken(ours, theirs, change):
    CHANGES[change](theirs)
    ours.write(deal(63), deal(64))
    in_one_place = ours.copy()
    CHANGES[change](in_one_place)
    agreed(ours, theirs)
    assert (ours.players(), ours.firsts()) == (in_one_place.players(), in_one_place.firsts())
    assert (ours.totals, ours.record()["rules"]) == (in_one_place.totals, theirs.record()["rules"])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([63, 64, 65], [64, 65]),
        ([63, 64, 65], [63, 65]),
        ([63, 64, 65], [63]),
        ([63, 64, 65], [63, 64, 65]),
        ([63, 64], [64, 65]),
    ],
)
def test_a_deal_that_both_added_is_written_once(ours, theirs, one, other):
    ours.write(*map(deal, one))
    theirs.write(*map(deal, other))
    agreed(ours, theirs)
    assert (ours.firsts(), ours.dealers()) == ([61, 62, 63, 64, 65], [0, 1, 2, 0, 1])


def test_the_more_detailed_version_of_a_deal_is_kept(ours, theirs):
    detailed = {"taker": 0, "trump": "hearts", "card_points": [80, 30, 20], "last_trick": 0}
    ours.write(REDEAL, {"taker": 0, "counts": [90, 30, 20]}, deal(63))
    theirs.write(REDEAL, detailed)
    redeal, played, _ = agreed(ours, theirs)["deals"][2:]
    assert redeal["redeal"]
    assert played.items() >= detailed.items()


def test_a_note_outlives_the_more_detailed_version_of_its_deal(ours, theirs):
    ours.write({"taker": 0, "counts": [90, 30, 20], "note": "close"})
    theirs.write({"taker": 0, "trump": "hearts", "card_points": [80, 30, 20], "last_trick": 0})
    last = agreed(ours, theirs)["deals"][-1]
    assert (last["trump"], last["note"]) == ("hearts", "close")


@pytest.mark.parametrize(
    ("one", "other", "firsts"),
    [
        ([REDEAL], [REDEAL, deal(64)], [None, 64]),
        ([deal(63), REDEAL], [deal(63), REDEAL, REDEAL, deal(64)], [63, None, None, 64]),
        ([], [END], [None]),
        ([END], [END], [None]),
        ([END], [deal(63), END], [63, None]),
    ],
)
def test_redeals_and_endings_are_written_once(ours, theirs, one, other, firsts):
    ours.write(*one)
    theirs.write(*other)
    agreed(ours, theirs)
    assert ours.firsts()[2:] == firsts


@pytest.mark.parametrize(
    ("one", "other", "preselected"),
    [
        ([deal(63), REDEAL], [REDEAL, deal(64, 1)], [63, None, None, 64]),
        ([deal(63), deal(64, 1)], [deal(64, 1), deal(63)], [63, 64]),
        ([END], [deal(63)], [63, None]),
        ([WINNING], [END], [600, None]),
        ([END], [PENALTY], [None, None]),
        ([PENALTY], [deal(63)], [None, 63]),
    ],
)
def test_lines_in_an_unknown_order_are_asked_and_all_ticked(ours, theirs, one, other, preselected):
    ours.write(*one)
    theirs.write(*other)
    ours.take(theirs)
    ours.question().answer()
    assert ours.firsts()[2:] == preselected


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (CHANGES["correct"], lambda copy: copy.correct(1, deal(72))),
        (CHANGES["reseat"], lambda copy: copy.setup("seating", {"order-0": "2", "order-2": "0"})),
        (CHANGES["most deals"], lambda copy: copy.setup("rules", most_deals="6")),
        (CHANGES["note"], lambda copy: copy.setup("about", note="At Béla's")),
        (
            CHANGES["substitute"],
            lambda copy: copy.setup("name", old="Anna", new="Éva", only_this_game="y"),
        ),
        (
            lambda copy: copy.setup("about", day="2026-03-08"),
            lambda copy: copy.setup("about", day="2026-03-01"),
        ),
    ],
    ids=["deal", "seating", "rule", "note", "player", "date"],
)
def test_one_thing_changed_in_two_ways_waits_for_a_person(ours, theirs, one, other):
    one(ours)
    other(theirs)
    sheets = {"ours": sheet(ours), "theirs": sheet(theirs)}
    ours.take(theirs)
    for pick in ("ours", "theirs"):
        assert (sheet(ours), ours.question().picks) == (sheets["ours"], [["ours", "theirs"]])
        ours.question().answer(pick)
        assert (sheet(ours), ours.questions) == (sheets[pick], [])
        ours.press("undo")
    ours.press("redo")
    assert agreed(ours, theirs) == sheets["theirs"]


@pytest.mark.parametrize(("pick", "firsts"), [("ours", [61, 70]), (None, [61])])
def test_a_deal_that_one_side_corrected_and_the_other_removed_is_asked(ours, theirs, pick, firsts):
    ours.correct(1, deal(70))
    theirs.remove(1)
    ours.take(theirs)
    ours.question().answer(pick)
    agreed(ours, theirs)
    assert theirs.firsts() == firsts


def test_two_changes_that_together_seat_one_person_twice_are_asked(ours, theirs):
    ours.setup("name", old="Anna", new="Dóra", only_this_game="y")
    theirs.setup("name", old="Béla", new="Dóra", only_this_game="y")
    ours.take(theirs)
    ours.question().answer()
    assert (ours.players(), ours.firsts()) == ([["Dóra", *PLAYERS[1:]]], [61, 62])


def test_a_change_that_was_taken_back_gives_way(ours, theirs):
    ours.remove(1)
    ours.press("undo")
    theirs.correct(1, deal(70))
    agreed(ours, theirs)
    assert ours.firsts() == [61, 70]


def test_taking_back_a_change_does_not_take_back_the_same_one_elsewhere(ours, theirs):
    for copy in (ours, theirs):
        copy.correct(0, deal(70))
    ours.press("undo")
    theirs.remove(1)
    agreed(ours, theirs)
    assert ours.firsts() == [70]


def test_a_deal_that_is_brought_back_is_not_doubled(ours, theirs):
    ours.write(deal(63), deal(64))
    theirs.write(deal(63))
    theirs.remove(2)
    ours.take(theirs)
    theirs.press("undo")
    agreed(ours, theirs)
    assert ours.firsts() == [61, 62, 63, 64]


def test_the_number_of_deals_can_be_lifted(ours, theirs):
    ours.setup("rules", most_deals="9")
    theirs.take(ours)
    theirs.setup("rules", most_deals="")
    ours.write(deal(63))
    assert agreed(ours, theirs)["rules"].get("most_deals") is None


def test_a_rejected_version_that_is_corrected_is_asked_about_again(ours, theirs):
    ours.write(deal(63), deal(64, 1))
    theirs.write(deal(70))
    ours.take(theirs)
    ours.question().answer("ours")
    theirs.correct(2, deal(71))
    ours.take(theirs)
    ours.question().answer("theirs")
    assert ours.firsts() == [61, 62, 71, 64]


def test_a_rejected_version_that_is_corrected_to_the_ticked_one_is_written_once(ours, theirs):
    ours.write(deal(63))
    theirs.write(deal(70))
    ours.take(theirs)
    ours.question().answer("ours")
    theirs.correct(2, deal(63))
    ours.take(theirs)
    ours.question().answer()
    assert ours.firsts() == [61, 62, 63]


def test_opposite_answers_on_two_copies_are_asked_again(ours, theirs):
    ours.write(deal(63))
    theirs.write(deal(64))
    ours.take(theirs)
    theirs.take(ours)
    for copy in (ours, theirs):
        copy.question().answer("ours")
    ours.take(theirs)
    assert (ours.firsts()[2:], ours.question().picks) == ([63], [RIVALS])


def test_a_deal_that_does_not_add_up_under_the_other_sides_rules_is_marked(app):
    ours = Copy.begun(app, players=["Anna", "Béla"], rules={"two_player_hand": 9})
    theirs = ours.copy()
    ours.setup("rules", two_player_hand="12")
    theirs.write({"taker": 0, "counts": [35, 20]})
    ours.take(theirs)
    assert (ours.deals[0]["unchecked"], ours.copy().totals) == (True, [35, 20])


def test_a_deal_that_was_typed_before_the_table_ended_the_game_counts(ours):
    phone = Outbox(ours).add(deal(63))
    ours.write(END)
    phone.deliver()
    ours.question().answer()
    assert [each["counted"] for each in ours.game()["report"]["deals"]] == [True] * 4


def test_a_later_redeal_is_not_taken_for_one_that_was_removed(ours):
    ours.write(REDEAL)
    theirs = ours.copy()
    theirs.remove(2)
    theirs.write(deal(63), REDEAL)
    ours.write(deal(64))
    ours.take(theirs)
    assert ours.questions


def test_redeals_that_both_wrote_stay_one_when_the_copies_meet_again(ours, theirs):
    for copy in (ours, theirs):
        copy.write(deal(63), REDEAL, REDEAL)
    ours.take(theirs)
    theirs.write(deal(64))
    agreed(ours, theirs)
    assert ours.firsts()[2:] == [63, None, None, 64]


def test_a_deal_corrected_to_a_redeal_is_not_taken_for_the_other_sides_redeal(ours, theirs):
    for copy in (ours, theirs):
        copy.write(deal(63))
    theirs.take(ours)
    theirs.correct(2, REDEAL)
    ours.write(REDEAL)
    ours.take(theirs)
    ours.question().answer("swapped")
    assert ours.firsts() == [61, 62, None, None]


def test_a_dealer_who_may_be_out_of_turn_only_through_a_removal_is_asked(ours, theirs):
    ours.write(deal(63), deal(64))
    theirs.write(deal(64))
    theirs.remove(1)
    ours.take(theirs)
    ours.question().answer()
    assert (ours.firsts(), ours.dealers()) == ([61, 63, 64], [0, 2, 0])


def test_a_redeal_that_both_wrote_and_one_removed_is_not_brought_back_unasked(ours, theirs):
    for copy in (ours, theirs):
        copy.write(REDEAL)
    theirs.take(ours)
    ours.remove(2)
    for copy in (ours, theirs):
        copy.write(REDEAL, deal(63))
    ours.take(theirs)
    assert ours.firsts() == [61, 62, None, 63]
    ours.question().answer(None)
    assert ours.firsts() == [61, 62, None, 63]
