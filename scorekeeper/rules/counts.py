"""Each player's count, and the checks on sums."""

from collections.abc import Sequence
from dataclasses import dataclass

from .cards import DECK_POINTS, LAST_TRICK_POINTS, Suit, points_of
from .errors import BadCount, Refusal
from .hands import Hands
from .house_rules import HouseRules
from .seating import MOST_IN_TALON, Seating

COUNTS = range(1000)
# Melds that were not entered can only add whole tens.
_MELD_STEP = 10


@dataclass(frozen=True, slots=True)
class InPlay:
    """What the card points of a deal can add up to."""

    seating: Seating
    lowest: int
    highest: int
    # The share of a dealer who sits out, when the hands show it.
    talon: int | None = None

    @property
    def exact(self) -> bool:
        return self.lowest == self.highest


def in_play(seating: Seating, rules: HouseRules, hands: Hands, trump: Suit | None) -> InPlay:
    if trump is None or len(hands) < len(seating.active):
        return InPlay(seating, *seating.points_in_play(rules))
    held = sum(points_of(hand, trump) for hand in hands.values())
    if seating.sitting_out is None:
        return InPlay(seating, held, held)
    return InPlay(seating, DECK_POINTS, DECK_POINTS, talon=DECK_POINTS - held)


def count_parts(card_points: int, melds: int, *, last_trick: bool) -> list[int]:
    """What is added up to a count, as in "41 + 20 + 10"."""
    return [card_points, *filter(None, (melds, LAST_TRICK_POINTS if last_trick else 0))]


def count_of(card_points: int, meld_points: int, *, last_trick: bool) -> int:
    return sum(count_parts(card_points, meld_points, last_trick=last_trick))


def check_range(numbers: Sequence[int | None]) -> None:
    for seat, number in enumerate(numbers):
        if number is not None and number not in COUNTS:
            raise Refusal(BadCount.RANGE, seat=seat, found=number, expected=COUNTS[-1])


def fill_in(points: Sequence[int | None], total: InPlay) -> tuple[int, ...]:
    """Work out the one player's card points that were left open."""
    unknown = [seat for seat, number in enumerate(points) if number is None]
    given = sum(number or 0 for number in points)
    if unknown and (len(unknown) > 1 or not total.exact):
        raise Refusal(BadCount.UNKNOWN, seat=unknown[0])
    if unknown and given > total.highest:
        raise _off(BadCount.NOTHING_LEFT, given, total.highest)
    return tuple(total.highest - given if number is None else number for number in points)


def check_card_points(points: Sequence[int], total: InPlay) -> None:
    _check_talon(points, total.seating)
    found = sum(points)
    if found < total.lowest:
        raise _off(BadCount.TOO_FEW, found, total.lowest)
    if found > total.highest:
        raise _off(BadCount.TOO_MANY, found, total.highest)
    dealer = total.seating.dealer
    if total.talon not in (None, points[dealer]):
        raise Refusal(
            BadCount.TALON_DIFFERS, seat=dealer, found=points[dealer], expected=total.talon
        )


def check_counts(counts: Sequence[int], meld_points: Sequence[int], total: InPlay) -> None:
    for seat, (count, melds) in enumerate(zip(counts, meld_points, strict=True)):
        if count < melds:
            raise Refusal(BadCount.BELOW_MELDS, seat=seat, found=count, expected=melds)
    _check_talon(counts, total.seating)
    found = sum(counts)
    least = total.lowest + LAST_TRICK_POINTS + sum(meld_points)
    if found < least:
        raise _off(BadCount.TOO_FEW, found, least)
    if total.exact and (found - least) % _MELD_STEP:
        raise _off(BadCount.NOT_IN_TENS, found, least)


def _check_talon(numbers: Sequence[int], seating: Seating) -> None:
    seat = seating.sitting_out
    if seat is not None and numbers[seat] > MOST_IN_TALON:
        raise Refusal(
            BadCount.TALON_TOO_BIG, seat=seat, found=numbers[seat], expected=MOST_IN_TALON
        )


def _off(fault: BadCount, found: int, expected: int) -> Refusal:
    return Refusal(fault, found=found, expected=expected, gap=abs(found - expected))
