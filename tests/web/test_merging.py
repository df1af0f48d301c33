"""Deals that waited on a phone arrive, through the real forms and store."""

import json

import pytest

from tests.simulator import record
from tests.visitor import Page, counts

FETCH = {"X-Requested-With": "fetch"}
W, X, Y, Z = (90, 30, 20), (91, 29, 20), (92, 28, 20), (93, 27, 20)


class Phone:
    """Opens the entry, and then has no signal until it sends."""

    def __init__(self, visitor, table, name="a", game=1):
        self.visitor, self.name, self.waiting = visitor, name, []
        self.url = f"{table.url}/games/{game}/entry"
        self.form = visitor.get(self.url).fields

    def enter(self, *deals, taker=0):
        for numbers in deals:
            follows = self.waiting[-1]["deal_id"] if self.waiting else ""
            own = {"deal_id": f"{self.name}{len(self.waiting)}", "follows": follows}
            self.waiting.append(self.form | own | counts(*numbers) | {"taker": str(taker)})
        return self

    def post(self, data):
        response = self.visitor.client.post(self.url, data=data, headers=FETCH)
        assert response.status_code == 201, Page(response).text
        return response.headers.get("Choose-At")

    def send(self, start=0):
        """Returns where to choose, if anywhere."""
        waiting = [fields | {"waited": "60"} for fields in self.waiting[start:]]
        return self.post({"csrf_token": self.form["csrf_token"], "waiting": json.dumps(waiting)})

    def send_one_by_one(self, start=0):
        """As a page of the first release does."""
        old = ({k: v for k, v in each.items() if k != "shared"} for each in self.waiting[start:])
        return [self.post(fields) for fields in old][-1]


both_ways = pytest.mark.parametrize("send", [Phone.send, Phone.send_one_by_one])


@pytest.fixture
def table(visitor):
    return visitor.new_table(record([], first_dealer=0, rules={"target": 1001}))


@pytest.fixture
def phone(visitor, table):
    return Phone(visitor, table)


def write(table, *deals):
    for numbers in deals:
        response = table.add(f"b{table.game()['revision']}", {"taker": 0, "counts": numbers})
        assert response.status_code == 201, response.text


def sheet(table, number=1):
    return [tuple(deal["counts"]) for deal in table.game(number)["record"]["deals"]]


def press(visitor, table, direction):
    page = visitor.press(f"{table.game_url}/{direction}", revision=table.game()["revision"])
    assert page.status == 200


def answer(visitor, where, word="write"):
    """Any word but "write" is one of the answers that the page of version 2 sends."""
    assert visitor.send(visitor.get(where), answer=word).status == 200


def ticks(page):
    return [attrs for _, attrs in page.tags if attrs.get("name", "").startswith("pick-")]


def asks(visitor, table):
    return "/choices/" in visitor.get(table.url).html


@both_ways
@pytest.mark.parametrize(
    ("waited", "written"), [((X, Y, Z), (Y, Z)), ((Y, Z), (X, Y, Z)), ((X, Y, Z), (X,))]
)
def test_one_list_within_the_other_asks_nothing(visitor, table, phone, send, waited, written):
    write(table, *written)
    assert send(phone.enter(*waited)) is None
    assert sheet(table) == [X, Y, Z]
    assert [deal["dealer"] for deal in table.deals] == [0, 1, 2]
    assert not asks(visitor, table)
    revision = table.game()["revision"]
    assert send(phone) is None
    assert table.game()["revision"] == revision


@both_ways
def test_four_players_keep_the_dealers_of_the_longer_list(visitor, send):
    table = visitor.new_table(record([], players=4, first_dealer=1))
    phone, deals = Phone(visitor, table), [(100 + n, 22 - n, 20, 20) for n in range(3)]
    write(table, *deals[1:])
    assert send(phone.enter(*deals)) is None
    assert sheet(table) == deals
    assert [deal["dealer"] for deal in table.deals] == [1, 2, 3]


@both_ways
def test_a_retry_with_a_further_deal_adds_only_that(table, phone, send):
    send(phone.enter(X, Y))
    assert send(phone.enter(Z)) is None
    assert sheet(table) == [X, Y, Z]


def test_a_deal_mended_on_the_phone_after_it_slipped_out_is_corrected(table, phone):
    phone.enter(X).send()
    phone.waiting[0] |= counts(*Y) | {"mends": "1"}
    assert phone.send() is None
    assert sheet(table) == [Y]


def test_a_deal_mended_on_the_phone_while_it_waits_for_a_choice(visitor, table, phone):
    write(table, X)
    assert phone.enter(Y).send()
    phone.waiting[0] |= counts(*X) | {"mends": "1"}
    assert phone.send() is None
    assert (sheet(table), asks(visitor, table)) == ([X], False)


@both_ways
@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("mine", [W, X]),
        ("mine_and_further", [W, X, Z]),
        ("theirs", [W, Y, Z]),
        ("both", [W, Y, Z, X]),
    ],
)
def test_differing_deals_wait_for_a_choice(visitor, table, phone, send, word, expected):
    write(table, W, X)
    where = send(phone.enter(W, Y, Z))
    assert send(phone) == where
    assert (sheet(table), asks(visitor, table)) == ([W, X], True)
    page = visitor.get(where)
    assert "Deal 3" in page.text
    answer(visitor, where, word)
    chosen = sheet(table)
    # Only the page of today tells how long its deals have waited.
    assert chosen == expected if send is Phone.send else sorted(chosen) == sorted(expected)
    assert send(phone) is None
    for _ in range(2):
        press(visitor, table, "undo")
        assert (sheet(table), asks(visitor, table)) == ([W, X], True)
        press(visitor, table, "redo")
        assert send(phone) is None
        assert (sheet(table), asks(visitor, table)) == (chosen, False)
    press(visitor, table, "undo")
    answer(visitor, where, "theirs")
    assert sheet(table) == [W, Y, Z]


def test_a_choice_on_a_game_that_has_changed_is_shown_again(visitor, table, phone):
    write(table, X)
    page = visitor.get(phone.enter(Y).send())
    write(table, Z)
    again = visitor.send(page, answer="theirs")
    assert (again.status, sheet(table)) == (409, [X, Z])
    visitor.send(again, answer="mine")
    assert not asks(visitor, table)


def test_nothing_is_asked_once_the_sheet_is_mended_to_agree(visitor, table, phone):
    write(table, X)
    where = phone.enter(Y).send()
    mended = {"revision": 2, "deal": {"taker": 0, "counts": Y}}
    assert table.client.put(f"{table.api}/deals/b1", json=mended).status_code == 200
    assert not ticks(visitor.get(where))
    assert phone.send() is None
    assert (sheet(table), asks(visitor, table)) == ([Y], False)


@both_ways
def test_waiting_deals_follow_their_players_into_a_mended_seating(visitor, table, phone, send):
    write(table, Y)
    page = visitor.get(f"{table.game_url}/setup/seating")
    assert visitor.send(page, {"order-0": "1", "order-1": "0"}).status == 200
    assert send(phone.enter(X, Y)) is None
    assert sheet(table) == [(29, 91, 20), (28, 92, 20)]


def test_a_choice_is_only_for_writers_of_its_own_table(visitor, table, phone):
    write(table, X)
    where, other = phone.enter(Y).send(), visitor.new_table(record([]))
    assert "/choices/" not in visitor.get(f"/t/{table.watch_key}").html
    for key in (table.watch_key, other.key):
        visitor.press(where.replace(table.key, key), answer="theirs", revision=2)
    assert (sheet(table), asks(visitor, table)) == ([X], True)


def test_a_merge_can_be_undone_and_redone(visitor, table, phone):
    write(table, Y, Z)
    phone.enter(X, Y, Z).send()
    press(visitor, table, "undo")
    assert phone.send() is None
    assert sheet(table) == [Y, Z]
    press(visitor, table, "redo")
    assert sheet(table) == [X, Y, Z]


def end(visitor, table):
    table.add("end", {"adjust": [999, 0, 0]})
    table.add("over", {"adjust": [9, 0, 0]})


def end_and_play_again(visitor, table):
    end(visitor, table)
    visitor.press(f"{table.game_url}/again")


def delete(visitor, table):
    visitor.press(f"{table.game_url}/delete")


@both_ways
@pytest.mark.parametrize("meanwhile", [end, end_and_play_again, delete])
@pytest.mark.parametrize("word", ["write", "move", "drop"])
def test_deals_that_come_too_late_are_moved_or_dropped(
    visitor, table, phone, send, meanwhile, word
):
    meanwhile(visitor, table)
    where = send(phone.enter(X, Y))
    for path in ("", "/latest", "/settings", "/share", "/new"):
        assert where in visitor.get(table.url + path).html, path
    assert visitor.get(where).text.count("Into the next game") == 2
    answer(visitor, where, word)
    assert send(phone) is None
    assert not asks(visitor, table)
    next_game = table.game(2).get("record", {"deals": []})
    assert [tuple(d["counts"]) for d in next_game["deals"]] == ([] if word == "drop" else [X, Y])


@both_ways
def test_only_the_deals_after_the_winning_one_are_left_over(visitor, send):
    table = visitor.new_table(record([], rules={"target": 101}))
    where = send(Phone(visitor, table).enter(W, X, Y, Z))
    assert sheet(table) == [W, X]
    answer(visitor, where)
    assert (sheet(table), sheet(table, 2)) == ([W, X], [Y, Z])


@both_ways
def test_moved_deals_that_the_next_game_has_already_are_not_doubled(visitor, send):
    table = visitor.new_table(record([], rules={"target": 101}))
    phone = Phone(visitor, table)
    write(table, W, X)
    visitor.press(f"{table.game_url}/again")
    Phone(visitor, table, "b", game=2).enter(Y).send()
    answer(visitor, send(phone.enter(W, X, Y, Z)))
    assert (sheet(table), sheet(table, 2)) == ([W, X], [Y, Z])
    assert not asks(visitor, table)
