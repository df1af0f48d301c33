"""Who deals, who plays, in what order, and with how many cards."""

from typing import NamedTuple

from .cards import CARD_VALUES, DECK, DECK_POINTS
from .house_rules import HouseRules

PLAYER_COUNTS = range(2, 5)
MOST_IN_PLAY = 3
USUAL_HAND = 9
MOST_IN_TALON = sum(CARD_VALUES[MOST_IN_PLAY * USUAL_HAND :])


class Seating(NamedTuple):
    players: int
    dealer: int

    @property
    def forehand(self) -> int:
        return (self.dealer + 1) % self.players

    @property
    def counting_order(self) -> tuple[int, ...]:
        """Every seat from the forehand on, so the dealer comes last."""
        return tuple((self.forehand + step) % self.players for step in range(self.players))

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that hold cards, from the forehand on."""
        return self.counting_order[:MOST_IN_PLAY]

    @property
    def sitting_out(self) -> int | None:
        return self.dealer if self.players > MOST_IN_PLAY else None

    def next(self) -> "Seating":
        return Seating(self.players, self.forehand)

    def starting_with(self, leader: int) -> tuple[int, ...]:
        active = self.active
        start = active.index(leader)
        return active[start:] + active[:start]

    def hand_size(self, rules: HouseRules) -> int:
        return rules.two_player_hand if self.players == min(PLAYER_COUNTS) else USUAL_HAND

    def talon_size(self, rules: HouseRules) -> int:
        return len(DECK) - len(self.active) * self.hand_size(rules)

    def points_in_play(self, rules: HouseRules) -> tuple[int, int]:
        """The lowest and highest sum of everyone's card points."""
        if self.sitting_out is not None:
            return DECK_POINTS, DECK_POINTS
        talon = self.talon_size(rules)
        return sum(CARD_VALUES[:-talon]), sum(CARD_VALUES[talon:])
