"""Undo and Redo, and writers who get in each other's way."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper import limits
from tests.history.copies import REDEAL, Copy, deal
from tests.visitor import Visitor


@pytest.mark.seeds(3)
def test_every_change_can_be_undone_and_redone(app, seed):
    rng, table = random.Random(seed), Copy.begun(app, *[deal(61)] * 8, rules={"target": 5001})
    changes = [
        lambda first: table.write(deal(first)),
        lambda first: table.insert(first % 3, deal(first)),
        lambda first: table.correct(first % 3, deal(first, dealer=first % 3)),
        lambda first: table.remove(first % 3),
        lambda first: table.setup("about", note=str(first)),
        lambda first: table.setup("rules", target=4000 + first),
        lambda _: table.swap_first_two(),
    ]
    records = [table.record()]
    for first in range(70, 76):
        rng.choice(changes)(first)
        records.append(table.record())
    for button, expected in (("undo", records[-2::-1]), ("redo", records[1:])):
        for each in expected:
            assert f"/{button}" in table.open("/games/1").html
            table.press(button)
            assert table.record() == each
        assert f"/{button}" not in table.open("/games/1").html


def test_undo_never_takes_back_a_change_that_the_user_has_not_seen(ours):
    ours.write(deal(63))
    seen = ours.game()["revision"]
    ours.write(deal(64))
    ours.visitor.press(f"{ours.game_url}/undo", revision=seen)
    assert ours.firsts() == [61, 62, 63, 64]


def test_an_answer_comes_with_a_file_and_goes_with_that_imports_undo(ours, theirs):
    ours.write(deal(63))
    theirs.write(deal(64, 1))
    ours.take(theirs)
    theirs.take(ours)
    theirs.question().answer("both")
    ours.take(theirs)
    assert (ours.firsts()[2:], ours.questions) == ([64, 63], [])
    ours.press("undo")
    assert ours.firsts()[2:] == [63]
    ours.take(theirs)
    assert ours.firsts()[2:] == [64, 63]


def test_undoing_and_redoing_an_import_does_not_bring_back_a_deal_removed_since(ours, theirs):
    theirs.write(deal(63))
    ours.take(theirs)
    for button in ("undo", "redo"):
        ours.press(button)
    theirs.press("undo")
    ours.take(theirs)
    assert (ours.firsts(), ours.questions) == ([61, 62], [])


def test_a_file_can_be_imported_again_after_its_undo(ours, theirs):
    theirs.write(deal(63))
    for _ in range(2):
        ours.take(theirs)
        assert ours.firsts() == [61, 62, 63]
        ours.press("undo")
        assert ours.firsts() == [61, 62]


def test_of_api_writers_at_one_revision_exactly_one_wins(app, ours):
    def write(number):
        return Copy(Visitor(app), ours.key).add(f"d{number}", deal(63), revision=1).status_code

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(write, range(8))) == [201] + [409] * 7


def test_a_game_holds_only_so_many_deals(app):
    table = Copy.begun(app, *[REDEAL] * limits.DEALS_PER_GAME)
    assert str(limits.DEALS_PER_GAME) in table.add("one-more", REDEAL).json["error"]["message"]


@pytest.mark.parametrize("importer", ["server", "phone"])
def test_an_undone_import_is_asked_about_if_the_other_end_went_on(ours, theirs, keep, importer):
    phone = keep(ours)
    undoing, going_on = (ours, phone) if importer == "server" else (phone, ours)
    theirs.write(deal(63))
    undoing.take(theirs)
    phone.sync()
    undoing.press("undo")
    going_on.write(deal(64))
    phone.sync()
    assert (undoing.firsts(), going_on.firsts()) == ([61, 62], [61, 62, 63, 64])
    assert len(ours.questions) == len(phone.questions) == 1
    undoing.question().answer(None, "theirs")
    phone.sync()
    assert ours.firsts() == phone.firsts() == [61, 62, 64]
    assert ours.questions == phone.questions == []
