"""Whole counts that the rules allow, but that are more often a slip than the truth."""

from dataclasses import replace

from .cards import LAST_TRICK_POINTS
from .counts import in_play
from .deal import Counts, Played
from .errors import BrokenRule
from .house_rules import HouseRules
from .scoring import Outcome, score_deal

# Melds that nobody entered seldom make more than the largest single one.
LIKELY_UNENTERED = 200


def _most_without_melds(deal: Played, outcome: Outcome, rules: HouseRules) -> int:
    total = in_play(outcome.seating, rules, deal.known_hands, outcome.trump)
    return total.highest + LAST_TRICK_POINTS


def exceeded_sum(outcome: Outcome, rules: HouseRules) -> int | None:
    """What cards, last trick and entered melds can give, if the counts are far above that."""
    if not isinstance(deal := outcome.deal, Played):
        return None
    most = _most_without_melds(deal, outcome, rules) + sum(outcome.meld_points)
    return most if sum(outcome.counts) > most + LIKELY_UNENTERED else None


def with_melds_added(outcome: Outcome, rules: HouseRules) -> Outcome | None:
    """The other reading of whole counts, if it is possible: the valid melds were left out."""
    deal = outcome.deal
    if not (isinstance(deal, Played) and isinstance(deal.result, Counts)):
        return None
    if not any(outcome.meld_points) or sum(outcome.counts) > _most_without_melds(
        deal, outcome, rules
    ):
        return None
    counts = Counts(tuple(map(sum, zip(outcome.counts, outcome.meld_points, strict=True))))
    try:
        return score_deal(replace(deal, result=counts, unchecked=False), outcome.seating, rules)
    except BrokenRule:
        return None
