"""Deals to learn from. They are played and scored by the rules, so they fit any table's."""

from operator import methodcaller

from .bidding import Call
from .cards import DECK, Card, Cards
from .deal import Counts, Played, Tricks
from .house_rules import HouseRules
from .scoring import Outcome, score_deal
from .seating import Seating
from .tricks import Play, Trick, lay_out, legal_cards

_BY_CODE = {str(card): card for card in DECK}
# From the forehand on. Two players with longer hands share the third.
_FIRST, _SECOND, _THIRD = (
    tuple(_BY_CODE[code] for code in hand.split())
    for hand in (
        "Al Xl Kl Ab 8h 7a 9a Ub Oh",
        "Uh 9h Ah Aa Ka 7l Oa 8b 9b",
        "Kh Xb Ua 8l Kb 7b Xa 9l Ol",
    )
)
_UPCARD = _BY_CODE["Xh"]
TOP_OF_TALON = _BY_CODE["8a"]
# The taker's first. With four players they add up to what they must.
_FAILING_COUNTS = (60, 71, 22, 9)
# The last cards of each hand, until trumps are settled.
FACE_DOWN = 3


def cutter(seating: Seating) -> int:
    """The seat on the dealer's left, which knocks or cuts."""
    return (seating.dealer - 1) % seating.players


def _play_out(hands: dict[int, Cards], seating: Seating, rules: HouseRules) -> Tricks:
    """Each leads their dearest card, and follows with the cheapest that is allowed."""
    trump, fallen = _UPCARD.suit, list[Card]()
    while True:
        play = lay_out(fallen, seating, trump)
        left = [card for card in hands[play.turn] if card not in fallen]
        if not left:
            return Tricks(tuple(trick.cards for trick in play.tricks))
        allowed = legal_cards(left, play.on_the_table, trump, rules)
        choose = min if play.on_the_table else max
        fallen.append(choose(allowed, key=methodcaller("points", trump)))


def example_deal(seating: Seating, rules: HouseRules) -> Outcome:
    """The forehand passes, and the next player takes the upcard's suit."""
    dealt = (_FIRST + _THIRD[:3], _SECOND + _THIRD[3:], _THIRD)
    size = seating.hand_size(rules)
    hands = {seat: cards[:size] for seat, cards in zip(seating.active, dealt, strict=False)}
    deal = Played(
        upcard=_UPCARD,
        bids=(Call.PASS, Call.TAKE),
        hands=tuple(map(hands.get, range(seating.players))),
        result=_play_out(hands, seating, rules),
    )
    return score_deal(deal, seating, rules)


def first_trumped(play: Play) -> Trick:
    """The trick that teaches most: a plain card is led, and a trump takes it."""
    return next(
        trick
        for trick in play.tricks
        if play.trump in {card.suit for card in trick.cards} - {trick.cards[0].suit}
    )


def example_failure(players: int, rules: HouseRules) -> Outcome:
    """A bukás of the first seat."""
    deal = Played(taker=0, result=Counts(_FAILING_COUNTS[:players]))
    return score_deal(deal, Seating(players, players - 1), rules)
