"""Deals that two copies added, and the sheet with ticks on which a person settles them."""

import pytest

from tests.sync.places import Place, deal
from tests.visitor import counts
from tests.web.test_merging import Phone

REDEAL = {"redeal": True}


def numbers(*firsts):
    return [deal(first)["counts"] for first in firsts]


def keys(page):
    return [name for name in page.fields if name.startswith("pick-")]


def unticked(page, name):
    del page.fields[name]
    return page


@pytest.fixture
def table(visitor):
    return Place.begun(visitor, rules={"target": 1001})


@pytest.fixture
def phone(visitor, table):
    return Phone(visitor, table)


@pytest.mark.parametrize("swapped", [False, True])
def test_lists_that_overlap_are_joined_with_no_question(table, phone, swapped):
    waited, written = ([83, 84], [81, 82, 83]) if swapped else ([81, 82, 83], [83, 84])
    table.write(*map(deal, written))
    assert phone.enter(*numbers(*waited)).send() is None
    assert table.firsts() == [81, 82, 83, 84]
    assert [each["dealer"] for each in table.deals] == [2, 0, 1, 2]


@pytest.mark.parametrize(
    ("mine", "theirs", "asks"),
    [
        ([deal(81), REDEAL], [REDEAL, deal(82)], True),
        ([REDEAL], [REDEAL, deal(82)], False),
        ([deal(81), REDEAL], [deal(81), REDEAL, REDEAL, deal(82)], False),
        ([deal(81), deal(82)], [deal(82), deal(81)], True),
    ],
)
def test_redeals_alone_and_crossed_deals_join_nothing(visitor, table, mine, theirs, asks):
    other = table.copy()
    table.write(*mine)
    other.write(*theirs)
    page = table.take(other)
    assert table.asks is asks
    if asks:
        visitor.send(page)
    played = [each["counts"][0] for each in table.deals if "counts" in each]
    assert len(set(played)) == len(played)


@pytest.mark.parametrize(
    ("pick", "middle"), [(None, [86]), ("mine", [82]), ("theirs", [86]), ("both", [86, 82])]
)
def test_only_the_disputed_stretch_is_a_choice(visitor, table, phone, pick, middle):
    table.write(*map(deal, (81, 82, 83)))
    page = visitor.get(phone.enter(*numbers(81, 86, 83, 84)).send())
    answer = {keys(page)[1]: pick} if pick else {}
    preview = visitor.send(page, answer, answer="preview")
    assert (table.firsts(), preview.status) == ([81, 82, 83], 200)
    visitor.send(preview)
    assert table.firsts() == [81, *middle, 83, 84]
    assert all(f"<b>{total}</b>" in preview.html for total in table.totals)


def test_an_undisputed_deal_goes_only_if_it_is_unticked(visitor, table, phone):
    table.write(deal(81), deal(82))
    page = visitor.get(phone.enter(*numbers(86, 82, 83)).send())
    visitor.send(unticked(page, keys(page)[-1]))
    assert (table.firsts(), phone.send(), table.asks) == ([86, 82], None, False)


def test_a_deal_written_while_a_question_is_open_stays_out_of_it(visitor, table, phone):
    other = Phone(visitor, table, "c")
    table.write(deal(81))
    first, second = phone.enter(*numbers(86, 87)).send(), other.enter(*numbers(88)).send()
    page = visitor.get(first)
    table.write(deal(82))
    assert keys(visitor.get(first)) == keys(page)
    visitor.send(page, {keys(page)[0]: "theirs"})
    assert table.firsts() == [86, 87, 82]
    visitor.send(visitor.get(second), answer="theirs")
    assert table.firsts()[-1] == 82


def test_a_disputed_winning_deal_is_written_once(visitor):
    table = Place.begun(visitor, {"adjust": [450, 0, 0]})
    phone = Phone(visitor, table)
    table.write(deal(81))
    page = visitor.get(phone.enter(*numbers(86)).send())
    assert "Winner: Anna" in page.text
    visitor.send(page)
    assert (len(table.deals), len(table.export()["games"]), table.asks) == (2, 1, False)


def test_a_version_says_where_it_was_written(visitor, table, phone):
    table.write(deal(81))
    text = visitor.get(phone.enter(*numbers(86)).send()).text
    assert text.index("81") < text.index("Already on the sheet") < text.index("Typed on this phone")
    assert "deals waiting for your answer: 1" in visitor.get(table.game_url).text


@pytest.mark.parametrize("pick", ["mine", "theirs"])
def test_a_note_and_a_date_that_both_changed_are_asked_and_undone(visitor, table, pick):
    other = table.copy()
    table.setup("about", day="2026-03-08", time="19:00", note="here")
    other.setup("about", day="2026-03-01", time="19:00", note="there")
    before, page = table.game()["record"], table.take(other)
    assert keys(page) == ["pick-:started", "pick-:note"]
    visitor.send(page, dict.fromkeys(keys(page), pick))
    assert table.game()["record"] == (before if pick == "mine" else other.game()["record"])
    table.press("undo")
    assert (table.game()["record"], table.asks) == (before, True)


def test_a_late_correction_does_not_overwrite_another_scorers(visitor, table, phone):
    phone.enter(*numbers(81)).send()
    table.correct(0, deal(82))
    phone.waiting[0] |= counts(*deal(83)["counts"]) | {"mends": "1"}
    page = visitor.get(phone.send())
    assert table.firsts() == [82]
    visitor.send(page, {keys(page)[0]: "theirs"})
    assert (table.firsts(), phone.send()) == ([83], None)


def test_the_deal_being_typed_may_be_among_those_that_arrive(visitor, table):
    form = visitor.get(f"{table.game_url}/entry?taker=0")
    table.write(*map(deal, (81, 82, 83)))
    assert visitor.send(form, counts(*deal(82)["counts"])).path == table.game_url
    assert table.firsts() == [81, 82, 83]


def test_opposite_answers_on_two_copies_lose_no_deal(visitor, table):
    other = table.copy()
    table.write(deal(81))
    other.write(deal(82))
    for page in (table.take(other), other.take(table)):
        visitor.send(page, {keys(page)[0]: "mine"})
    table.take(other)
    assert (table.firsts(), table.asks) == ([81], True)


def test_changes_that_clash_are_asked_one_by_one(visitor, table):
    other = table.copy()
    table.setup("name", old="Anna", new="Panni")
    other.setup("name", old="Béla", new="Panni")
    other.write(deal(81))
    page = table.take(other)
    assert visitor.send(page, {"pick-:name1": "theirs"}).status == 422
    visitor.send(page)
    assert (table.players(), table.firsts()) == ([["Panni", "Béla", "Csaba"]], [81])


def test_deals_after_one_that_stays_out_of_the_question_keep_their_order(visitor, table, phone):
    table.write(deal(81))
    where, other = phone.enter(*numbers(86)).send(), table.copy()
    table.write(deal(82))
    other.take(table)
    other.write(deal(83))
    table.take(other)
    visitor.send(visitor.get(where))
    assert table.firsts() == [86, 82, 83]


def test_taking_back_a_change_does_not_take_back_the_same_one_elsewhere(table):
    table.write(deal(81), deal(82))
    other = table.copy()
    for each in (table, other):
        each.form(f"/games/1/deals/{each.deals[0]['id']}/entry", counts(*deal(83)["counts"]))
    table.press("undo")
    table.press("undo")
    table.press("redo")
    other.press(f"deals/{other.deals[1]['id']}/remove")
    table.take(other)
    assert (table.firsts(), table.asks) == ([83], False)
