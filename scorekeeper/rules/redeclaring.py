"""A written deal, with other melds than it was scored with."""

from dataclasses import replace

from .cards import Suit
from .deal import Counts, Played
from .house_rules import HouseRules
from .melds import Meld
from .scoring import Outcome, score_deal


def redeclared(
    written: Outcome,
    melds: tuple[Meld, ...],
    trump: Suit | None,
    rules: HouseRules,
    *,
    keep_counts: bool = False,
) -> Outcome:
    """Whole counts include the valid melds, so they gain and lose with them, unless kept."""
    if not isinstance(written.deal, Played):
        return written
    deal = replace(written.deal, melds=melds, trump=trump)
    if isinstance(deal.result, Counts) and not keep_counts:
        now = score_deal(deal, written.seating, rules, check_sums=False).meld_points
        each = zip(written.counts, written.meld_points, now, strict=True)
        deal = replace(deal, result=Counts(tuple(count - old + new for count, old, new in each)))
    return score_deal(deal, written.seating, rules)
