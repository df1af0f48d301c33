"""The play: who takes each trick, and the duty to follow and to trump."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from .cards import PLAIN_ORDER, TRUMP_ORDER, Card, Cards, Suit, points_of
from .deal import CardPoints
from .errors import BadPlay, Refusal
from .hands import Hands, holder
from .house_rules import HouseRules
from .seating import Seating


def _power(card: Card, led: Suit, trump: Suit) -> tuple[bool, bool, int]:
    order = TRUMP_ORDER if card.suit is trump else PLAIN_ORDER
    return card.suit is trump, card.suit is led, -order.index(card.rank)


def duty(
    hand: Collection[Card], trick: Cards, trump: Suit, rules: HouseRules
) -> list[tuple[BadPlay, list[Card]]]:
    """Each duty that binds the next player, with the cards that fulfil it."""
    if not trick:
        return []
    led = trick[0].suit
    following = [card for card in hand if card.suit is led]
    bound = following or [card for card in hand if card.suit is trump]
    if not bound:
        return []
    duties = [(BadPlay.MUST_FOLLOW if following else BadPlay.MUST_TRUMP, bound)]
    if rules.must_overtrump and bound[0].suit is trump:
        best = max(_power(card, led, trump) for card in trick)
        if higher := [card for card in bound if _power(card, led, trump) > best]:
            duties.append((BadPlay.MUST_OVERTRUMP, higher))
    return duties


def legal_cards(hand: Collection[Card], trick: Cards, trump: Suit, rules: HouseRules) -> Cards:
    duties = duty(hand, trick, trump, rules)
    return tuple(duties[-1][1] if duties else hand)


@dataclass(frozen=True, slots=True)
class Trick:
    # In the order of play. An unfinished trick has fewer cards than seats.
    seats: tuple[int, ...]
    cards: Cards
    winner: int | None

    @property
    def plays(self) -> list[tuple[int, Card]]:
        return list(zip(self.seats, self.cards, strict=False))


@dataclass(frozen=True, slots=True)
class Play:
    """The cards that have fallen so far, whether legal or not."""

    seating: Seating
    trump: Suit
    tricks: tuple[Trick, ...]
    # While a deal is being entered: the revokes after which the table chose to play on.
    excused: Cards = ()

    @property
    def turn(self) -> int:
        if not self.tricks:
            return self.seating.forehand
        last = self.tricks[-1]
        return last.seats[len(last.cards)] if last.winner is None else last.winner

    @property
    def on_the_table(self) -> Cards:
        """The cards of the trick that is not finished yet."""
        return self.tricks[-1].cards if self.tricks and self.tricks[-1].winner is None else ()

    @property
    def hands(self) -> dict[int, Cards]:
        plays = [play for trick in self.tricks for play in trick.plays]
        return {
            seat: tuple(card for player, card in plays if player == seat)
            for seat in self.seating.active
        }

    def points_won(self, seat: int) -> int:
        return sum(points_of(t.cards, self.trump) for t in self.tricks if t.winner == seat)

    @property
    def card_points(self) -> CardPoints:
        """What the finished tricks came to. The talon of a dealer who sits out is left open."""
        seats, out = range(self.seating.players), self.seating.sitting_out
        return CardPoints(tuple(None if s == out else self.points_won(s) for s in seats), self.turn)


def lay_out(cards: Sequence[Card], seating: Seating, trump: Suit, excused: Cards = ()) -> Play:
    """Group the cards into tricks, each led by the winner of the last."""
    size, leader, tricks = len(seating.active), seating.forehand, []
    for start in range(0, len(cards), size):
        seats, played = seating.starting_with(leader), tuple(cards[start : start + size])
        powers = [_power(card, played[0].suit, trump) for card in played]
        leader = seats[powers.index(max(powers))]
        tricks.append(Trick(seats, played, leader if len(played) == size else None))
    return Play(seating, trump, tuple(tricks), excused)


def check_complete(tricks: Sequence[Cards], seating: Seating, rules: HouseRules) -> None:
    size, hand_size = len(seating.active), seating.hand_size(rules)
    for number, trick in enumerate(tricks, 1):
        if len(trick) != size:
            raise Refusal(BadPlay.TRICK_SIZE, trick=number, found=len(trick), expected=size)
    if len(tricks) != hand_size:
        raise Refusal(BadPlay.TRICK_COUNT, found=len(tricks), expected=hand_size)


def check_cards(play: Play, known_hands: Hands) -> None:
    """Refuse a card that cannot have fallen."""
    fallen: set[Card] = set()
    for number, trick in enumerate(play.tricks, 1):
        for seat, card in trick.plays:
            if card in fallen:
                raise Refusal(BadPlay.PLAYED_TWICE, seat=seat, card=card, trick=number)
            if holder(card, known_hands) != (seat if seat in known_hands else None):
                raise Refusal(BadPlay.NOT_IN_HAND, seat=seat, card=card, trick=number)
            fallen.add(card)


def check_play(play: Play, known_hands: Hands, rules: HouseRules) -> None:
    """Refuse the first illegal card. An unknown hand is what its player has played."""
    check_cards(play, known_hands)
    for revoke in revokes(play, known_hands, rules):
        if revoke.card not in play.excused:
            raise revoke


def revokes(play: Play, known_hands: Hands, rules: HouseRules) -> Iterator[Refusal]:
    """Each card that was played against a duty, in the order of play."""
    left = {seat: list(hand) for seat, hand in {**play.hands, **known_hands}.items()}
    for number, trick in enumerate(play.tricks, 1):
        for place, (seat, card) in enumerate(trick.plays):
            duties = duty(left[seat], trick.cards[:place], play.trump, rules)
            if fault := next((fault for fault, allowed in duties if card not in allowed), None):
                right = duties[-1][1][0]
                yield Refusal(fault, seat=seat, card=card, right_card=right, trick=number)
            left[seat] = [held for held in left[seat] if held != card]
