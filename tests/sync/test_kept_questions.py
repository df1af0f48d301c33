"""A question that arises inside a phone that keeps the table reaches the other scorers."""

from contextlib import closing

import pytest

from scorekeeper.pocket.phone import Phone
from tests.sync.model.places import Copy, Kept
from tests.sync.places import Place, deal
from tests.web.test_merging import Phone as OpenEntry


@pytest.fixture
def table(visitor):
    return Place.begun(visitor, {"adjust": [300, 0, 0]})


@pytest.fixture
def kept(app, table, tmp_path):
    with closing(Phone(str(tmp_path), "http://localhost/", compiled=False)) as phone:
        yield Kept(phone, Copy("server", app, table.key))


def type_while_others_write(table, kept, written, typed):
    """Returns the table as the phone has it."""
    on_phone = Place(kept.visitor, table.key)
    entry = OpenEntry(kept.visitor, on_phone)
    table.write(*map(deal, written))
    kept.sync()
    assert entry.enter(*(deal(first)["counts"] for first in typed)).send()
    kept.sync()
    assert (table.asks, on_phone.asks) == (True, True)
    return on_phone


def answer(copy, **fields):
    [conflict] = copy.conflicts()
    copy.visitor.send(copy.open(f"/choices/{conflict.id}"), **fields)


def firsts(place):
    games = place.export()["games"]
    return [[each["counts"][0] for each in game["deals"] if "counts" in each] for game in games]


@pytest.mark.parametrize("answered_on_phone", [True, False])
@pytest.mark.parametrize(("pick", "first"), [("mine", 81), ("theirs", 86)])
def test_an_answer_at_either_end_closes_it_at_both(table, kept, answered_on_phone, pick, first):
    on_phone = type_while_others_write(table, kept, [81], [86])
    answer(kept if answered_on_phone else kept.server, answer=pick)
    kept.sync()
    assert firsts(table) == firsts(on_phone) == [[first]]
    assert (table.asks, on_phone.asks) == (False, False)


@pytest.mark.parametrize("ends", [["phone"], ["server"], ["phone", "server"]])
def test_a_deal_after_the_end_goes_into_the_next_game_once(table, kept, ends):
    on_phone = type_while_others_write(table, kept, [281], [281, 86])
    for end in ends:
        answer(kept if end == "phone" else kept.server)
    kept.sync()
    assert firsts(table) == firsts(on_phone) == [[281], [86]]
    assert (table.asks, on_phone.asks) == (False, False)


def test_an_unreadable_question_does_not_hold_up_its_game(visitor, table):
    own = table.export()["games"][0]
    own["deals"].append(deal(82, id="further"))
    sent = {"games": [{"record": own, "waiting": {"format": "other"}}]}
    response = visitor.client.post(f"/api/tables/{table.key}/sync", json=sent)
    assert (response.json["refused"], firsts(table), table.asks) == ([], [[82]], False)
