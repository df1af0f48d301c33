"""Whole counts that are more often a slip than the truth."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from .cards import LAST_TRICK_POINTS
from .counts import in_play
from .deal import Counts, Played
from .errors import BrokenRule
from .house_rules import HouseRules
from .scoring import Outcome, score_deal

# Melds that nobody entered seldom make more than this.
LIKELY_UNENTERED = 250
# Up to this much, such melds explain a high sum better than a digit that was tapped twice.
USUAL_UNENTERED = 150


class Repeat(NamedTuple):
    """A number in which one digit seems to have been tapped twice."""

    seat: int
    typed: int
    likely: int


def exceeded_sum(outcome: Outcome, rules: HouseRules) -> int | None:
    """What cards, last trick and entered melds can give, if the counts are far above that."""
    most = _most(outcome, rules)
    return most if sum(outcome.counts) > most + LIKELY_UNENTERED else None


def with_melds_added(outcome: Outcome, rules: HouseRules, seats: Collection[int]) -> Outcome | None:
    """The other reading, if it is possible: these players have left their valid melds out."""
    counts = list(outcome.counts)
    for seat in seats:
        counts[seat] += outcome.meld_points[seat]
    return _with_counts(outcome, rules, counts) if sum(counts) <= _most(outcome, rules) else None


def repeated_digit(
    outcome: Outcome, rules: HouseRules, terms: Sequence[Sequence[int]]
) -> Repeat | None:
    """If the sum is well above what cards and entered melds give, and fits without the repeat.

    `terms` are, by seat, the numbers that were typed for its count. The least change is preferred.
    """
    most = _most(outcome, rules)
    if sum(outcome.counts) <= most + USUAL_UNENTERED:
        return None
    repeats = [
        Repeat(seat, int(digits), int(digits[: pair.start()] + digits[pair.start() + 1 :]))
        for seat, numbers in enumerate(terms)
        for digits in map(str, numbers)
        for pair in re.finditer(r"(\d)\1", digits)
    ]
    for repeat in sorted(repeats, key=lambda repeat: repeat.typed - repeat.likely):
        counts = list(outcome.counts)
        counts[repeat.seat] -= repeat.typed - repeat.likely
        if sum(counts) <= most and _with_counts(outcome, rules, counts):
            return repeat
    return None


def _most(outcome: Outcome, rules: HouseRules) -> int:
    hands = cast("Played", outcome.deal).known_hands
    cards = in_play(outcome.seating, rules, hands, outcome.trump).highest
    return cards + LAST_TRICK_POINTS + sum(outcome.meld_points)


def _with_counts(outcome: Outcome, rules: HouseRules, counts: Sequence[int]) -> Outcome | None:
    deal = replace(cast("Played", outcome.deal), result=Counts(tuple(counts)), unchecked=False)
    try:
        return score_deal(deal, outcome.seating, rules)
    except BrokenRule:
        return None
