"""What a learner asks about one hand: what it is worth, and what may be played from it."""

from dataclasses import dataclass

from .cards import PLAIN_ORDER, SUITS, TRUMP_ORDER, Card, Cards, Suit, points_of
from .errors import BadPlay
from .house_rules import HouseRules
from .melds import Bela, Meld, bela_suits, find_melds
from .seating import MOST_IN_PLAY, PLAYER_COUNTS, USUAL_HAND, Seating
from .tricks import duty, legal_cards


@dataclass(frozen=True, slots=True)
class Holding:
    # As it was dealt.
    hand: Cards
    # In the order in which they fell.
    on_the_table: Cards
    trump: Suit | None
    rules: HouseRules
    # None when there is no game to say how many play.
    players: int | None = None
    # In earlier tricks, from this hand or from others.
    played: Cards = ()

    @property
    def left(self) -> Cards:
        return tuple(card for card in self.hand if card not in self.played)

    @property
    def _seating(self) -> Seating:
        fitting = min(PLAYER_COUNTS) if len(self.hand) > USUAL_HAND else MOST_IN_PLAY
        return Seating(self.players or fitting, 0)

    @property
    def hand_size(self) -> int:
        return self._seating.hand_size(self.rules)

    @property
    def most_on_the_table(self) -> int:
        return len(self._seating.active) - 1

    @property
    def in_two_places(self) -> Card | None:
        placed = (*self.left, *self.played, *self.on_the_table)
        return next((card for card in placed if placed.count(card) > 1), None)

    @property
    def melds(self) -> list[tuple[Meld, Suit | None]]:
        """Each with the trumps that it needs, if it needs any."""
        belas = ((Bela(0), suit) for suit in bela_suits(self.hand) if self.trump in (None, suit))
        return [*((meld, None) for meld in find_melds(0, self.hand, None)), *belas]

    def card_points(self, trump: Suit) -> int:
        return points_of(self.hand, trump)

    def meld_points(self, trump: Suit) -> int:
        """If no other player beats them."""
        return sum(meld.points for meld in find_melds(0, self.hand, trump))

    def by_strength(self, trump: Suit) -> list[Cards]:
        """Suit by suit, trumps first, and each from its strongest card down."""
        suits = (
            [Card(rank, suit) for rank in (TRUMP_ORDER if suit is trump else PLAIN_ORDER)]
            for suit in sorted(SUITS, key=lambda suit: suit is not trump)
        )
        held = (tuple(card for card in suit if card in self.hand) for suit in suits)
        return [cards for cards in held if cards]

    def duties(self, trump: Suit) -> list[BadPlay]:
        return [name for name, _ in duty(self.left, self.on_the_table, trump, self.rules)]

    def playable(self, trump: Suit) -> Cards:
        return legal_cards(self.left, self.on_the_table, trump, self.rules)
