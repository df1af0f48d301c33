import html
import re

import pytest

from scorekeeper.rules.house_rules import CHOICES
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
    assert playable(page) == {"ász of acorns": "?hand=7h&trump=hearts"}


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
