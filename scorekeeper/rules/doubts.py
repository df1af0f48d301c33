"""Numbers that are more often a slip than the truth."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from .cards import LAST_TRICK_POINTS
from .counts import in_play
from .deal import CardPoints, Counts, Played
from .errors import BrokenRule
from .house_rules import HouseRules
from .scoring import Outcome, score_deal
from .seating import Seating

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


@dataclass(frozen=True, slots=True)
class Repeat:
    """A number in which one digit seems to have been tapped twice."""

    seat: int
    typed: int
    likely: int


def repeated_digit(
    deal: Played, seating: Seating, rules: HouseRules, terms: Mapping[int, Sequence[int]]
) -> Repeat | None:
    """If the sum exceeds what the cards and entered melds give, and fits without the repeat.

    `terms` are, by seat, the numbers that were typed for its count. The least change is preferred.
    """
    repeats = sorted(_repeats(terms), key=lambda repeat: repeat.typed - repeat.likely)
    return next((repeat for repeat in repeats if _explains(repeat, deal, seating, rules)), None)


def _repeats(terms: Mapping[int, Sequence[int]]) -> Iterator[Repeat]:
    for seat, numbers in terms.items():
        for digits in map(str, numbers):
            for pair in re.finditer(r"(\d)\1", digits):
                once = digits[: pair.start()] + digits[pair.start() + 1 :]
                yield Repeat(seat, int(digits), int(once))


def _explains(repeat: Repeat, deal: Played, seating: Seating, rules: HouseRules) -> bool:
    def mended(seat: int, number: int) -> int:
        return number - repeat.typed + repeat.likely if seat == repeat.seat else number

    with suppress(BrokenRule):
        match deal.result:
            case Counts(counts):
                result = Counts(tuple(mended(seat, count) for seat, count in enumerate(counts)))
                likely = score_deal(replace(deal, result=result), seating, rules)
                most = _most_without_melds(deal, likely, rules) + sum(likely.meld_points)
                return sum(likely.counts) <= most < sum(counts)
            case CardPoints(points, last_trick):
                each = tuple(number and mended(seat, number) for seat, number in enumerate(points))
                likely = score_deal(
                    replace(deal, result=CardPoints(each, last_trick)), seating, rules
                )
                total = in_play(seating, rules, deal.known_hands, likely.trump)
                return sum(filter(None, points)) > total.highest
    return False
