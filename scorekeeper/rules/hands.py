"""The cards that the players hold, and the exchange of the trump VII."""

from collections.abc import Mapping

from .cards import Card, Cards, Rank, Suit
from .errors import BadExchange, BadHand, Refusal
from .seating import Seating

Hands = Mapping[int, Cards]


def check_hands(hands: Hands, seating: Seating, hand_size: int) -> None:
    owners: dict[Card, int] = {}
    for seat, hand in hands.items():
        if seat == seating.sitting_out:
            raise Refusal(BadHand.SITS_OUT, seat=seat)
        if len(hand) != hand_size:
            raise Refusal(BadHand.SIZE, seat=seat, found=len(hand), expected=hand_size)
        for card in hand:
            if card in owners:
                raise Refusal(BadHand.HELD_TWICE, seat=owners[card], other_seat=seat, card=card)
            owners[card] = seat


def holder(card: Card | None, hands: Hands) -> int | None:
    return next((seat for seat, hand in hands.items() if card in hand), None)


def check_upcard_is_free(upcard: Card | None, hands: Hands) -> None:
    if (seat := holder(upcard, hands)) is not None:
        raise Refusal(BadHand.UPCARD, seat=seat, card=upcard)


def can_exchange(upcard: Card, trump: Suit | None) -> bool:
    return trump is upcard.suit and upcard.rank is not Rank.SEVEN


def exchanged(hand: Cards, upcard: Card, *, back: bool = False) -> Cards:
    """The hand after the exchange, or with `back` as it was before."""
    seven = Card(Rank.SEVEN, upcard.suit)
    given, taken = (upcard, seven) if back else (seven, upcard)
    return tuple(taken if card == given else card for card in hand)


def check_exchange(
    seat: int, upcard: Card | None, trump: Suit | None, hands: Hands, seating: Seating
) -> None:
    """`hands` are those after the exchange."""
    if seat == seating.sitting_out:
        raise Refusal(BadExchange.SITS_OUT, seat=seat)
    if upcard and not can_exchange(upcard, trump):
        is_trump = trump is upcard.suit
        fault = BadExchange.UPCARD_IS_SEVEN if is_trump else BadExchange.OTHER_TRUMP
        raise Refusal(fault, seat=seat, card=upcard, suit=trump)
    if upcard and holder(upcard, hands) != (seat if seat in hands else None):
        raise Refusal(BadExchange.UPCARD_NOT_HELD, seat=seat, card=upcard)
    seven = Card(Rank.SEVEN, trump) if trump else None
    if (keeper := holder(seven, hands)) is not None:
        raise Refusal(BadExchange.SEVEN_STILL_HELD, seat=keeper, card=seven)
