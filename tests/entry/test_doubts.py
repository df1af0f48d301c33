"""How often simulated deals are queried whose melds are counted in, but were not entered."""

import random
from dataclasses import replace

import pytest

from scorekeeper.entry.doubts import deal_to_save
from scorekeeper.entry.draft import Draft
from scorekeeper.record import read_record
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.house_rules import HouseRules
from tests.simulator import play_deal, record

DEALS = 600


def is_queried(outcome, typed):
    draft = Draft.blank(HouseRules(), outcome.seating, tuple("abcd"[: len(typed)]))
    draft = replace(draft, deal=Played(taker=outcome.taker), typed=tuple(typed))
    try:
        deal_to_save(draft, "save", None, None)
    except Refusal:
        return True
    return False


def with_a_digit_twice(typed, rng):
    seat = rng.choice([seat for seat, text in enumerate(typed) if text != "0"])
    at = rng.randrange(len(typed[seat]))
    return [*typed[:seat], typed[seat][: at + 1] + typed[seat][at:], *typed[seat + 1 :]]


def shares_queried(players, deals):
    """Of the deals as they were, and of the same deals with one digit tapped twice."""
    rng, honest, slips = random.Random(players), 0, 0
    for _ in range(deals):
        game = record([play_deal(rng, players, 0, {}).as_card_points()], players)
        outcome = read_record(game).score.lines[0].outcome
        typed = [str(count) for count in outcome.counts]
        honest += is_queried(outcome, typed)
        slips += is_queried(outcome, with_a_digit_twice(typed, rng))
    return honest / deals, slips / deals


@pytest.mark.parametrize("players", [2, 3, 4])
def test_few_honest_deals_are_queried_and_most_doubled_digits(players):
    honest, slips = shares_queried(players, DEALS)
    assert honest < 0.02
    assert slips > 0.8
