"""Deals that waited in a browser arrive, and a person settles them on the ticked sheet."""

import pytest

from tests.history.copies import RIVALS, WINNING, Copy, Outbox, accepted, deal, typed
from tests.visitor import Visitor


@pytest.fixture
def table(app):
    return Copy.begun(app, rules={"target": 601})


@pytest.fixture
def phone(table):
    return Outbox(table)


def deals(*firsts):
    return map(deal, firsts)


@pytest.mark.parametrize(
    ("waited", "written"),
    [
        ([61, 62, 63], [62, 63]),
        ([62, 63], [61, 62, 63]),
        ([61, 62, 63], [61]),
        ([61, 62], [62, 63]),
        ([62, 63], [61, 62]),
        ([62], [61, 62, 63]),
    ],
)
def test_lists_that_overlap_are_joined_with_no_question(table, phone, waited, written):
    table.write(*deals(*written))
    assert phone.add(*deals(*waited)).deliver() is None
    assert (table.firsts(), table.dealers()) == ([61, 62, 63], [0, 1, 2])
    merged = table.game()
    assert phone.deliver() is None
    assert table.game() == merged


def test_four_players_keep_the_dealers_of_the_longer_list(app):
    table = Copy.begun(app, players="ABCD", first_dealer=1)
    played = [{"taker": 0, "counts": [100 + n, 22 - n, 20, 20]} for n in range(3)]
    phone = Outbox(table).add(*played)
    table.write(*played[1:])
    assert phone.deliver() is None
    assert (table.firsts(), table.dealers()) == ([100, 101, 102], [1, 2, 3])


def test_a_retry_with_a_further_deal_adds_only_that(table, phone):
    phone.add(deal(61), deal(62)).deliver()
    assert phone.add(deal(63)).deliver() is None
    assert table.firsts() == [61, 62, 63]


def test_a_deal_mended_on_the_phone_after_it_slipped_out_is_corrected(table, phone):
    phone.add(deal(61)).deliver()
    assert phone.mend(0, deal(62)).deliver() is None
    assert table.firsts() == [62]


def test_a_deal_mended_on_the_phone_while_it_waits_ends_the_question(table, phone):
    table.write(deal(61))
    assert phone.add(deal(62)).deliver()
    assert phone.mend(0, deal(61)).deliver() is None
    assert (table.firsts(), table.questions) == ([61], [])


def test_a_late_correction_does_not_overwrite_another_scorers(table, phone):
    phone.add(deal(61)).deliver()
    table.correct(0, deal(62))
    assert phone.mend(0, deal(63)).deliver()
    assert table.firsts() == [62]
    table.question().answer("theirs")
    assert phone.deliver() is None
    assert table.firsts() == [63]


def test_waiting_deals_follow_their_players_into_a_mended_seating(table, phone):
    table.write(deal(62))
    table.swap_first_two()
    assert phone.add(deal(61), deal(62)).deliver() is None
    assert [each["counts"] for each in table.deals] == [[59, 61, 35], [58, 62, 35]]


def test_a_merge_can_be_undone_and_redone(table, phone):
    table.write(deal(62), deal(63))
    phone.add(*deals(61, 62, 63)).deliver()
    table.press("undo")
    assert phone.deliver() is None
    assert table.firsts() == [62, 63]
    table.press("redo")
    assert table.firsts() == [61, 62, 63]


@pytest.mark.parametrize(
    ("picks", "firsts"),
    [
        ([], [61, 62, 63, 64]),
        (["theirs"], [61, 70, 63, 64]),
        (["both"], [61, 62, 70, 63, 64]),
        (["swapped"], [61, 70, 62, 63, 64]),
    ],
)
def test_only_the_disputed_stretch_is_asked(table, phone, picks, firsts):
    table.write(*deals(61, 62, 63))
    where = phone.add(*deals(61, 70, 63, 64)).deliver()
    assert phone.deliver() == where
    question = table.question()
    preview = question.send(*picks, answer="preview")
    assert (table.firsts(), len(question.picks)) == ([61, 62, 63], 1)
    question.answer(*picks)
    assert all(f"<b>{total}</b>" in preview.html for total in table.totals)
    for _ in range(2):
        assert phone.deliver() is None
        assert (table.firsts(), table.questions) == (firsts, [])
        table.press("undo")
        assert (table.firsts(), len(table.questions)) == ([61, 62, 63], 1)
        table.press("redo")


def test_a_further_deal_goes_only_if_it_is_unticked(table, phone):
    table.write(deal(61))
    phone.add(deal(70), deal(62, 1), deal(63, 2)).deliver()
    table.question().answer("ours", None)
    assert (table.firsts(), phone.deliver()) == ([61, 63], None)


def test_two_phones_questions_are_answered_one_by_one(table, phone):
    other = Outbox(table)
    table.write(deal(61))
    phone.add(deal(70), deal(62, 1)).deliver()
    other.add(deal(71)).deliver()
    table.question().answer("theirs")
    assert table.firsts() == [70, 62]
    table.question().answer("theirs")
    assert (table.firsts(), table.questions) == ([71, 62], [])


def test_an_answer_to_a_question_that_has_changed_is_asked_again(table, phone):
    table.write(deal(61))
    phone.add(deal(70)).deliver()
    question = table.question()
    table.write(deal(62, 1))
    question.page = question.send("theirs", answer="write")
    assert (question.page.status, table.firsts()) == (409, [61, 62])
    question.answer("theirs")
    assert table.firsts() == [70, 62]


def test_nothing_is_asked_once_the_sheet_is_mended_to_agree(table, phone):
    table.write(deal(61))
    phone.add(deal(70)).deliver()
    table.correct(0, deal(70))
    assert (table.firsts(), table.questions, phone.deliver()) == ([70], [], None)


def test_undoing_the_correction_that_settled_a_question_asks_again(ours, theirs):
    ours.write(deal(63))
    theirs.write(deal(70))
    ours.take(theirs)
    ours.correct(2, deal(70))
    for button, last, questions in (("undo", 63, 1), ("redo", 70, 0), ("undo", 63, 1)):
        ours.press(button)
        assert (ours.firsts()[2:], len(ours.questions)) == ([last], questions)
    ours.question().answer("theirs")
    assert ours.firsts()[2:] == [70]


def test_undoing_what_let_a_waiting_deal_in_asks_again(table, phone):
    table.write(deal(61))
    phone.add(deal(70)).deliver()
    table.remove(0)
    assert (table.firsts(), table.questions) == ([70], [])
    for _ in range(2):
        table.press("undo")
    assert (table.firsts(), table.question().picks) == ([61], [RIVALS])


def test_a_version_says_where_it_was_written(table, phone):
    table.write(deal(81))
    text = phone.visitor.get(phone.add(deal(86)).deliver()).text
    assert text.index("81") < text.index("Already on the sheet") < text.index("Typed on this phone")
    for path in ("", "/latest", "/settings", "/share", "/new"):
        assert table.questions[0] in table.open(path).html, path


def test_a_question_is_only_for_writers_of_its_own_table(app, table, phone):
    table.write(deal(61))
    where = phone.add(deal(70)).deliver()
    question = table.question()
    for key in (table.watch_key, Copy.begun(app).key):
        question.send("theirs", to=where.replace(table.key, key))
    assert (table.firsts(), table.questions) == ([61], [where])


def test_the_deal_being_typed_may_be_among_those_that_arrive(app, table):
    visitor = Visitor(app)
    form = visitor.get(f"{table.game_url}/entry")
    table.write(*deals(61, 62, 63))
    accepted(visitor.send(form, typed(form.fields, deal(62))))
    assert (table.firsts(), table.questions) == ([61, 62, 63], [])


def test_a_disputed_winning_deal_is_written_once(table, phone):
    table.write(deal(661))
    phone.add(deal(662)).deliver()
    question = table.question()
    assert "Winner: Anna" in question.page.text
    question.answer()
    assert table.sheets() == [[661]]


@pytest.mark.parametrize(
    ("next_game", "sheet"), [(None, [62, 63]), ([], [62, 63]), ([62], [62, 63])]
)
def test_deals_after_the_winning_one_are_moved_to_the_next_game(ours, next_game, sheet):
    phone = Outbox(ours).add(WINNING, deal(62), deal(63))
    ours.write(WINNING)
    if next_game is not None:
        ours.press("again")
        ours.write(*deals(*next_game), number=2)
    assert phone.deliver() is None
    for _ in range(2):
        ours.press("move-on")
    assert (ours.sheets(), ours.questions) == ([[61, 62, 600], sheet], [])


def test_deals_for_a_game_that_was_deleted_meanwhile_bring_it_back(table, phone):
    table.press("delete")
    assert phone.add(deal(61), deal(62)).deliver() is None
    assert table.sheets() == [[61, 62]]
