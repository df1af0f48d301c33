"""The start page, for people who have played before."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.history.copies import Copy
from tests.simulator import record
from tests.visitor import Visitor

WON = {"adjust": [600, 0, 0]}
FAMILY = ["Zoltán", "Ödön", "Éva Mária"]


def names(*typed):
    return {f"names-{seat}": name for seat, name in enumerate(typed)}


def start(visitor, *typed, **more):
    return visitor.send(visitor.get("/"), names(*typed), **more)


def known_table(visitor, players=FAMILY, deals=(WON,), **more):
    more = {"first_dealer": len(players) - 1} | more
    table = Copy.begun_by(visitor, *deals, players=players, **more)
    visitor.get(table.url)
    return table


@pytest.fixture
def family(visitor):
    return known_table(visitor, rules={"target": 301, "tally": "carried"})


def rules_at(visitor, page):
    return visitor.client.get(page.path.replace("/t/", "/api/tables/")).json["record"]["rules"]


def test_a_first_time_user_sees_only_the_names_and_start(visitor):
    page = visitor.get("/")
    assert "table" not in page.text.split("New game")[-1].split("Start")[0].split("House rules")[0]
    assert "start.js" not in page.html
    assert start(visitor, "Anna", "Béla").path.endswith("/games/1")


def test_known_players_are_offered_in_alphabetical_order(visitor, family):
    known_table(visitor, ["Béla", "Ádám", "zoltán"])
    offered = [name.title() for name in visitor.get("/").offered if name]
    assert offered == ["Ádám", "Béla", "Éva Mária", "Ödön", "Zoltán"]


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        (FAMILY, FAMILY),
        ([" éva  mária", "ZOLTÁN ", "", "o\u0308dön"], ["Éva Mária", "Zoltán", "Ödön"]),
        (["ödön", "zoltán"], ["Ödön", "Zoltán"]),
    ],
)
def test_the_same_people_join_their_table_with_its_rules(visitor, family, typed, players):
    page = start(visitor, *typed)
    assert page.path == f"{family.url}/games/2"
    assert "has joined your table" in page.text
    assert family.players()[1] == players
    assert rules_at(visitor, page) == family.game()["record"]["rules"]


def test_a_rule_that_was_changed_in_the_form_goes_before_the_tables(visitor):
    known_table(visitor, rules={"target": 301})
    rules = rules_at(visitor, start(visitor, *FAMILY, target="701"))
    assert (rules["target"], rules.get("tally") != "carried") == (701, True)


def test_the_usual_rule_can_be_chosen_once_the_form_shows_the_tables(visitor):
    table = known_table(visitor, deals=(), rules={"target": 301})
    warned = start(visitor, *FAMILY)
    assert warned.fields["target"] == "301"
    page = visitor.send(warned, target="501")
    assert (page.path, rules_at(visitor, page)["target"]) == (f"{table.url}/games/2", 501)
    assert "has joined your table" not in page.text


@pytest.mark.parametrize(("typed", "more"), [(FAMILY, {"new_table": "y"}), (["Péter", "Pál"], {})])
def test_a_stranger_or_a_wish_begins_a_new_table(visitor, family, typed, more):
    page = start(visitor, *typed, **more)
    assert (family.key in page.path, rules_at(visitor, page)["target"]) == (False, 501)


@pytest.mark.parametrize("joins", [True, False])
def test_a_fourth_is_offered_the_table_of_this_evening(visitor, family, joins):
    asked = start(visitor, *FAMILY, "Pál")
    assert (asked.status, "goes_to" in asked.fields) == (422, False)
    assert "this evening's table?" in asked.text
    here = next(attrs["value"] for _, attrs in asked.tags if attrs.get("name") == "goes_to")
    page = visitor.send(asked, goes_to=here if joins else "new")
    assert (page.path == f"{family.url}/games/2") is joins
    assert rules_at(visitor, page)["target"] == (301 if joins else 501)


def test_a_table_of_another_evening_is_not_offered_to_a_stranger(visitor):
    table = known_table(visitor, started="2020-01-05")
    page = start(visitor, *FAMILY, "Pál")
    assert page.path.endswith("/games/1")
    assert table.key not in page.path


@pytest.mark.parametrize("meant", ["Ödön", "Odon"])
def test_a_name_without_its_accents_is_asked_about(visitor, meant):
    table = known_table(visitor, started="2020-01-05")
    asked = start(visitor, "Zoltán", "Odon ")
    assert (asked.status, "Ödön, who has played before" in asked.text) == (422, True)
    page = visitor.send(asked, {"meant-Odon": meant})
    assert (table.key in page.path, meant in page.text) == (meant == "Ödön", True)


def test_two_who_sit_down_together_are_two_people(visitor):
    known_table(visitor, started="2020-01-05")
    assert start(visitor, "Ödön", "Odon").path.endswith("/games/1")


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("/new", names("Zoltán", "Odon", "") | {"first_dealer": "0"}),
        ("/paper", names("Zoltán", "Odon", "") | {"points-0": "510", "points-1": "20"}),
        ("/games/2/go-on", names("Odon") | {"staying": "Zoltán"}),
    ],
)
def test_every_form_that_takes_names_offers_the_known_player(visitor, path, typed):
    table = known_table(visitor)
    table.start("Zoltán", "Éva Mária")
    table.write({"adjust": [10, 0]}, number=2)
    asked = visitor.send(visitor.get(table.url + path), typed)
    assert "Who is “Odon”?" in asked.text
    visitor.send(asked, {"meant-Odon": "Ödön"})
    assert table.players()[2] == ["Zoltán", "Ödön"]


@pytest.mark.parametrize(
    ("minutes", "warned"), [(-59, False), (59, False), (-61, True), (61, True)]
)
def test_a_clock_that_is_over_an_hour_off_is_warned_of(visitor, minutes, warned):
    now = datetime.now(UTC) + timedelta(minutes=minutes)
    answer = visitor.client.get("/clock", query_string={"now": now.isoformat()})
    assert ("The clocks differ" in answer.text) is warned


def test_the_table_where_just_these_people_play_goes_first(visitor):
    pair = known_table(visitor, ["Zoltán", "Ödön"], [{"adjust": [600, 0]}], started="2020-01-05")
    known_table(visitor)
    assert pair.key in start(visitor, "Ödön", "Zoltán").path


def test_the_page_can_say_beforehand_where_the_game_goes(visitor, family):
    def told(**fields):
        return visitor.get("/table-for-names", query_string=visitor.get("/").fields | fields)

    assert "joins this table, with its house rules:Zoltán, Ödön" in told(**names(*FAMILY)).text
    assert "begins a new table" in told(**names(*FAMILY), new_table="y").text
    assert "unmatched" in told(**names("Péter", "Pál")).html
    assert "this evening's table?" in told(**names("Zoltán", "Pál")).text


def test_a_watch_link_never_counts(app, visitor):
    table = Visitor(app).new_table(record([WON], FAMILY))
    visitor.get(f"/t/{table.watch_key}")
    assert not any(visitor.get("/").offered)
    assert table.key not in start(visitor, *FAMILY).path
    assert "record" not in table.game(2)


def test_an_unfinished_game_is_named_first(visitor):
    table = known_table(visitor, deals=[{"adjust": [10, 0, 0]}])
    warned = start(visitor, *FAMILY)
    assert (warned.path, "Game 1 is not over yet" in warned.text) == ("/", True)
    assert len(table.players()) == 1
    assert visitor.send(warned).path == f"{table.url}/games/2"


@pytest.mark.parametrize("more", [{}, {"new_table": "y"}])
def test_a_second_tap_starts_no_second_game(visitor, family, more):
    form = visitor.get("/")
    first, second = (visitor.send(form, names(*FAMILY), **more) for _ in range(2))
    assert first.path == second.path != "/"


def test_a_second_tap_makes_no_second_table_but_an_old_form_opens_none(visitor):
    fields = visitor.get("/").fields | names("Anna", "Béla")

    def sent():
        return visitor.client.post("/", data=fields).location

    with time_machine.travel(datetime.now(UTC)) as clock:
        first = sent()
        assert sent() == first
        clock.shift(timedelta(days=1))
        assert sent() != first


def test_a_name_that_was_merged_is_offered_as_the_player_it_became(visitor, family):
    visitor.send(visitor.get(f"{family.url}/new"), names("Zoli", "Ödön", ""), first_dealer=0)
    merging = visitor.send(visitor.get(f"{family.url}/people"), old="Zoli", new="Zoltán")
    visitor.send(merging, merge="1")
    assert "Zoltán, who has played before" in start(visitor, "zoli", "Ödön").text
