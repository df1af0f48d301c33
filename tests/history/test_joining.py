"""Two tables become one."""

import pytest

from tests.history.copies import WINNING, Copy, Outbox, deal
from tests.simulator import record
from tests.visitor import Visitor, counts


def begun(visitor, first_day, *days):
    """A table with a game on each day of March. A game's first count is 30 more than its day."""
    table = Copy.begun_by(visitor, deal(30 + first_day), started=evening(first_day))
    for day in days:
        table.upload(record([deal(30 + day)], table.players()[0], started=evening(day)))
    return table


def evening(day):
    return f"2026-03-{day:02}T18:00:00Z"


@pytest.fixture
def large(visitor):
    return begun(visitor, 1, 8, 15)


@pytest.fixture
def small(visitor):
    return begun(visitor, 5, 22)


def test_the_larger_table_keeps_its_numbers_and_the_latest_game_is_current(visitor, large, small):
    small.form("/settings", title="Vasárnap", zone="UTC")
    page = small.join(large)
    assert (page.path, "Vasárnap" in page.text) == (large.url, True)
    assert [large.firsts(number) for number in range(1, 6)] == [[31], [38], [45], [35], [52]]
    assert visitor.get(f"{small.url}/latest").path == f"{large.url}/games/5"


def test_a_table_of_this_device_is_chosen_from_a_list_and_listed_once(app, visitor, large, small):
    watched = begun(Visitor(app), 2)
    for path in (large.url, small.url, f"/t/{watched.watch_key}"):
        visitor.get(path)
    page = visitor.get(f"{large.url}/join")
    assert [a["value"] for _, a in page.tags if a.get("name") == "other"] == [small.key]
    asked = visitor.send(page, other=small.key)
    assert [visitor.send(asked).path for _ in range(2)] == [large.url] * 2
    assert len(large.players()) == 5
    assert small.key not in visitor.get("/").html


def test_only_another_tables_write_link_is_taken(visitor, large, small):
    for link, words in (
        ("", "Choose the other table"),
        ("x" * 24, "leads to no table"),
        (small.watch_key, "for watching only"),
        (large.key, "this very table"),
    ):
        page = visitor.send(visitor.get(f"{large.url}/join"), link=link)
        assert (words in page.text, page.fields["link"]) == (True, link)
    assert visitor.press(f"{large.url}/join", link=small.watch_key, confirmed=1).status == 403
    assert len(large.players()) == 3


def test_history_deleted_games_questions_and_the_deal_being_played_go_along(visitor, large, small):
    phone = Outbox(small).add(deal(60))
    small.write(deal(61))
    question = phone.deliver()
    small.play({"taker": 1})
    small.press("delete", 2)
    before = small.game()
    large.join(small)
    assert small.game() == large.game(4) == before
    assert visitor.get(question).path == question.replace(small.key, large.key)
    small.press("undo")
    assert large.firsts(4) == [35]
    assert "deleted" in visitor.get(f"{large.url}/games/5").text
    small.press("restore", 2)
    assert large.firsts(5) == [52]


def test_old_addresses_lead_to_the_same_games_through_two_joins(app, visitor, large, small):
    largest = begun(visitor, 2, 3, 4, 6, 7, 9)
    large.join(small)
    large.join(largest)
    assert [small.firsts(1), small.firsts(2), large.firsts(2)] == [[35], [52], [38]]
    assert visitor.get(f"{small.url}/games/3").status == 404
    answer = visitor.client.get(f"{small.url}/games/2/history?before=2")
    assert answer.location == f"{largest.url}/games/11/history?before=2"
    small.write(deal(70), number=2)
    assert largest.firsts(11) == [52, 70]
    assert Visitor(app).get(f"/open?link={small.key}").path == f"{largest.url}/games/11"


def test_an_old_watch_link_only_watches(app, visitor, large, small):
    watcher = Visitor(app)
    watcher.get(f"/t/{small.watch_key}")
    large.join(small)
    start, game = watcher.get("/"), watcher.get(f"/t/{small.watch_key}/games/1")
    assert game.path == f"/t/{large.watch_key}/games/4"
    assert (large.watch_key in start.html, large.key in start.html + game.html) == (True, False)
    assert watcher.press(f"/t/{small.watch_key}/games/1/delete").status == 403


def test_replacing_a_link_or_deleting_the_table_ends_the_old_links(visitor, large, small):
    def statuses():
        return [visitor.get(f"/t/{key}").status for key in (small.key, small.watch_key)]

    third = begun(visitor, 3)
    large.join(small)
    visitor.press(f"{large.url}/share/watch_key")
    assert statuses() == [200, 404]
    large = Copy(visitor, visitor.press(f"{large.url}/share/key").path.split("/")[2])
    assert statuses() == [404, 404]
    large.join(third)
    visitor.press(f"{large.url}/delete")
    assert [visitor.get(f"/t/{key}").status for key in (third.key, third.watch_key)] == [404, 404]


def test_a_deal_that_was_begun_before_the_join_arrives_in_its_game(visitor, large, small):
    form = visitor.get(f"{small.game_url}/entry?taker=0")
    large.join(small)
    assert visitor.send(form, counts(90, 30, 35)).path == f"{large.url}/games/4"
    assert (large.firsts(4), large.firsts(1)) == ([35, 90], [31])


@pytest.mark.parametrize("ahead", [0, 1])
def test_a_game_that_both_hold_counts_once_and_keeps_the_longer_history(large, ahead):
    both = large, large.copy()
    both[ahead].write(deal(70), deal(71))
    both[ahead].play({"taker": 1})
    phone = Outbox(both[ahead]).add(deal(90))
    large.join(both[1])
    assert [large.firsts(number) for number in (1, 2, 3)] == [[31, 70, 71], [38], [45]]
    assert (len(large.players()), both[1].playing["taker"]) == (3, 1)
    phone.deliver()
    assert (both[1].firsts(), large.questions) == ([31, 70, 71, 90], [])
    large.press("undo")
    large.press("undo")
    assert large.firsts() == [31, 70]


def test_copies_that_disagree_ask_and_open_questions_stay(large):
    copy = large.copy()
    for table, first in ((large, 70), (copy, 71)):
        table.correct(0, deal(first))
    phone = Outbox(copy, 2).add(deal(60))
    copy.write(deal(72), number=2)
    phone.deliver()
    large.setup("rules", target="601", number=2)
    large.setup("rules", target="701", number=2)
    large.join(copy)
    assert (len(large.players()), large.firsts(2)) == (3, [38, 72])
    assert len(large.questions) == 2


def test_a_game_that_both_copies_went_on_to_counts_once(visitor):
    table = Copy.begun_by(visitor, WINNING)
    copy = table.copy()
    for each in (table, copy):
        each.press("again")
        each.write(deal(70), number=2)
    copy.write(deal(71), number=2)
    table.join(copy)
    assert (len(table.players()), table.firsts(2), copy.firsts(2)) == (2, [70, 71], [70, 71])


def test_two_games_that_only_look_alike_stay_two(visitor):
    one, other = (Copy.begun_by(visitor) for _ in range(2))
    one.write(deal(70))
    other.write(deal(71))
    three, two = (
        Copy.begun_by(visitor, players=p, id="same") for p in (["A", "B", "C"], ["A", "B"])
    )
    one.join(other)
    three.join(two)
    assert (one.firsts(), other.firsts()) == ([70], [71])
    assert three.players() == [["A", "B", "C"], ["A", "B"]]
    assert visitor.get(f"{two.url}/games/1~same").path == f"{three.url}/games/2"
