import html
import re

import pytest

from scorekeeper.rules.example import TOP_OF_TALON, example_deal, first_trumped
from scorekeeper.rules.house_rules import CHOICES, HouseRules
from scorekeeper.rules.seating import PLAYER_COUNTS, Seating
from tests.simulator import record
from tests.visitor import Visitor

HAND = "hand=Uh+9h+Kh+Oh+Aa+Xa+7b+8b+9b"
TEN_CARDS = f"{HAND}+7a"


def playable(page):
    """The address behind each card that may be played, by the card's name."""
    marked = page.html.partition('class="playable"')[2].partition("</ul>")[0]
    links = re.findall(r'<a href="([^"#]*)#play"><span role="img" aria-label="([^"]*)"', marked)
    return {name: html.unescape(address) for address, name in links}


def test_a_hand_shows_its_melds_and_its_worth_under_each_suit(visitor):
    page = visitor.get(f"/hand?{HAND}")
    assert "IX terc in bells: 20" in page.text
    assert "Béla, if trumps are hearts: 20" in page.text
    worth = re.findall(r"If trumps are (\w+) ([\d ]+) card points: (\d+) · melds: (\d+)", page.text)
    assert worth == [
        ("acorns", "11 10 0 0 0 4 3 2 0", "30", "40"),
        ("leaves", "11 10 0 0 0 4 3 2 0", "30", "40"),
        ("bells", "14 0 0 11 10 4 3 2 0", "44", "40"),
        ("hearts", "20 14 4 3 11 10 0 0 0", "62", "60"),
    ]


@pytest.mark.parametrize(
    ("query", "allowed", "reason"),
    [
        ("hand=Aa+7h&trump=h", {"ász of acorns", "VII of hearts"}, "If you lead"),
        ("hand=Aa+7h&trump=h&table=7a+Uh", {"ász of acorns"}, "you must follow suit"),
        ("hand=Aa+7h&trump=h&table=7l+7a", {"VII of hearts"}, "you must play a trump"),
        ("hand=Aa+7h&trump=b&table=7l", {"ász of acorns", "VII of hearts"}, "have no trump"),
        ("hand=Aa+7h&table=7l", set(), "First choose the trumps"),
    ],
)
def test_the_cards_that_may_be_played_and_why(visitor, query, allowed, reason):
    page = visitor.get(f"/hand?{query}")
    assert set(playable(page)) == allowed
    assert reason in page.text


def test_a_played_card_leaves_the_hand_and_clears_the_table(visitor):
    page = visitor.get("/hand?hand=Aa+7h&trump=h&table=7a")
    assert playable(page) == {"ász of acorns": "?hand=Aa+7h&trump=hearts&played=Aa+7a"}


def test_a_card_that_is_elsewhere_cannot_be_picked(visitor):
    def disabled(query):
        tags = visitor.get(f"/hand?hand=Aa+7h&trump=h&table=7a{query}").tags
        return {attrs["value"] for _, attrs in tags if "disabled" in attrs}

    assert disabled("") == {"7a"}
    assert disabled("&pick=table") == {"7a", "Aa", "7h"}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("hand=zz", "“zz” is no card"),
        ("table=7", "“7” is no card"),
        ("trump=stars", "stars"),
        ("hand=7h&table=7h&trump=h", "The VII of hearts can be in one place only."),
        ("table=7h+7h&pick=table", "The VII of hearts can be in one place only."),
        (f"{TEN_CARDS}+8a+9a+Ua", "That is 13 cards, but a hand has at most 12."),
        (f"{HAND}&table=7l+8l+9l&trump=h", "at most 2 can fall before yours"),
        (f"{TEN_CARDS}&table=7l+8l&trump=h", "at most 1 can fall before yours"),
    ],
)
def test_an_impossible_address_says_why(visitor, query, message):
    page = visitor.get(f"/hand?{query}")
    assert page.status == 422
    assert message in page.text
    assert not playable(page)


def test_a_watchers_hand_follows_the_game_and_leaves_no_trace(app, visitor):
    table = visitor.new_table(record([], 2, rules={"must_overtrump": True, "two_player_hand": 9}))
    table.play({"taker": 0, "trump": "hearts"})
    before, watcher = table.game(), Visitor(app)
    path = f"/t/{table.watch_key}/games/1/hand"
    page = watcher.get(f"{path}?{HAND}&table=Ah")
    assert set(playable(page)) == {"alsó of hearts", "IX of hearts"}
    assert "must overtrump" in page.text
    assert "If trumps are bells" in watcher.get(f"{path}?{HAND}&trump=").text
    assert "a hand has at most 9" in watcher.get(f"{path}?{TEN_CARDS}").text
    for address in (path, "/hand"):
        assert "Set-Cookie" not in app.test_client().get(f"{address}?{HAND}").headers
    assert table.game() == before


@pytest.mark.parametrize(("players", "size"), [(2, 12), (3, 9)])
def test_the_rules_come_first_and_then_an_example_for_so_many_players(visitor, players, size):
    text = visitor.get(f"/rules?players={players}").text
    assert (
        text.index("Two to four play") < text.index("The tally Counts") < text.index("Knock or cut")
    )
    assert f"A hand has {size} cards" in text
    assert "fours and a last three do not make 12" in text


def test_the_rules_refuse_five_players(visitor):
    assert "must be within 2 … 4, not 5" in visitor.get("/rules?players=5").text


def test_the_rules_of_a_game_of_two_describe_only_that_game(visitor):
    rules = {"target": 301, "two_player_hand": 9, "failed_taker": "keeps_count"}
    rules |= {"tied_taker": "fails", "tally": "carried", "four_order": "points"}
    table = visitor.new_table(record([], ["Zsófi", "<i>Ottó"], rules=rules))
    page = visitor.get(f"{table.game_url}/rules")
    for true in (
        "a total is 301 or more",
        "<i>Ottó deals. Zsófi knocks",
        "A hand has 9 cards",
        "the talon of 14 is out of play",
        "against 71. The totals change by \N{MINUS SIGN}11, +71.",
        "best opponent has failed",
        "struck out",
        "equal ones both count",
    ):
        assert true in page.text
    for untrue in ("501", "four players", "sits out", "has not failed", "3 players"):
        assert untrue not in page.text
    assert f'href="{table.game_url}/rules.pdf"' in page.html


def test_the_dealer_of_four_counts_the_talon_in_the_examples(visitor):
    text = visitor.get(f"{visitor.new_table(record([], 4)).game_url}/rules").text
    assert sum(map(int, re.findall(r"count ?(\d+)", text))) == 162 + 20
    assert "add up to 162, plus melds. The dealer's talon counts" in text
    assert "out of play" not in text


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_what_is_said_of_the_example_holds_under_every_house_rule(players):
    others = [{key: choice} for key, choices in CHOICES.items() for choice in choices[1:]]
    for house in ({}, *others, {"must_overtrump": True, "two_player_hand": 9}):
        for dealer in range(players):
            example = example_deal(Seating(players, dealer), HouseRules(**house))
            assert example.counts[example.taker] > example.counts[example.best_opponent]
            assert all(TOP_OF_TALON not in hand for hand in example.play.hands.values())
            trick = first_trumped(example.play)
            assert dict(trick.plays)[trick.winner].suit is example.trump


def test_the_melds_are_those_of_the_hand_as_dealt(visitor):
    page = visitor.get("/hand?hand=7a+8a+9a+Xa+Kh+Oh+Kb+Ob&trump=h")
    assert re.findall(r"(Béla.*?): 20", page.text) == ["Béla"]
    later = visitor.get("/hand" + playable(page)["X of acorns"])
    assert "X kvart in acorns: 50" in later.text
    assert ("terc" in later.text, "Declare them" in later.text) == (False, False)
    assert set(playable(later)) == set(playable(page)) - {"X of acorns"}


def test_a_played_card_cannot_be_led_and_binds_nobody(visitor):
    address = "/hand" + playable(visitor.get("/hand?hand=Aa+7h&trump=h&table=7a"))["ász of acorns"]
    picking = visitor.get(f"{address}&pick=table")
    assert {a["value"] for _, a in picking.tags if "disabled" in a} == {"7a", "Aa", "7h"}
    assert picking.fields["played"] == "7a Aa"
    assert "you must play a trump" in visitor.get(f"{address}&table=8a").text
    assert "one place only" in visitor.get(f"{address}&table=7a").text


@pytest.mark.parametrize(("players", "size"), [(None, 9), (2, 12), (4, 9)])
def test_a_learner_is_dealt_a_hand(visitor, players, size):
    path = f"{visitor.new_table(record([], players)).game_url if players else ''}/hand"
    assert f'href="{path}?deal=1"' in visitor.get(path).html
    first, second = (visitor.get(f"{path}?deal=1") for _ in range(2))
    assert f"Cards in hand: {size}" in first.text
    assert first.response.request.args["hand"] != second.response.request.args["hand"]
