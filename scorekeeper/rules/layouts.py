"""A search for ways to deal the declared melds from one deck.

A *spot* is one of the deck's 84 runs. Sets of cards and sets of spots are bit masks, which keeps
even nine tercs within a few milliseconds.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cache, reduce
from operator import or_

from .cards import DECK, RANKS, SUITS, Card, Cards, Rank, Suit
from .melds import RUN_POINTS, Bela, Meld, Run, possible_cards, run_strength

Strength = tuple[int, int, bool]
# For a run still to be placed: its player and the spots left to it.
Choice = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Known:
    """What is known of a deal's cards, apart from its melds."""

    hand_size: int
    trump: Suit | None = None
    hands: Mapping[int, Cards] = field(default_factory=dict)
    upcard: Card | None = None
    exchange: int | None = None

    @property
    def possible_trumps(self) -> tuple[Suit, ...]:
        return (self.trump,) if self.trump else SUITS

    def alike_trumps(self, melds: Sequence[Meld]) -> list[list[Suit]]:
        """The possible trumps in groups: suits that nobody has named all play the same part."""
        named = {meld.suit for meld in melds if isinstance(meld, Run)}
        named |= {card.suit for cards in self.hands.values() for card in cards}
        named.add(self.upcard and self.upcard.suit)
        groups: dict[Suit | None, list[Suit]] = {}
        for suit in self.possible_trumps:
            groups.setdefault(suit if suit in named else None, []).append(suit)
        return list(groups.values())

    def trumps_place_cards(self, melds: Sequence[Meld]) -> bool:
        """Whether other trumps would put other cards in a hand or in the talon."""
        return self.exchange is not None or any(isinstance(meld, Bela) for meld in melds)

    def in_talon(self, trump: Suit) -> Card | None:
        return self.upcard if self.exchange is None else Card(Rank.SEVEN, trump)

    def held(self) -> dict[int, Cards]:
        exchanged = {}
        if self.upcard and self.exchange is not None:
            exchanged[self.exchange] = (self.upcard,)
        return {**exchanged, **self.hands}


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


_CARD_BIT = {card: 1 << index for index, card in enumerate(DECK)}


def _bits(cards: Iterable[Card]) -> int:
    return _union(_CARD_BIT[card] for card in cards)


_SPOTS = [
    cards
    for suit in SUITS
    for length in RUN_POINTS
    for cards in possible_cards(Run(0, length, suit=suit), suit)
]
_PER_SUIT = len(_SPOTS) // len(SUITS)
_SUIT_SPOTS, _SUIT_CARDS = (1 << _PER_SUIT) - 1, (1 << len(RANKS)) - 1
_SPOT_BIT = {cards: 1 << index for index, cards in enumerate(_SPOTS)}
_CARDS = [_bits(cards) for cards in _SPOTS]
_LOWEST, _HIGHEST = (_bits(Card(rank, suit) for suit in SUITS) for rank in (RANKS[0], RANKS[-1]))
# The cards just beyond each spot's ends: holding one would make the run longer.
_ENDS = [((cards & ~_HIGHEST) << 1 | (cards & ~_LOWEST) >> 1) & ~cards for cards in _CARDS]


def _spots_by_card(masks: Sequence[int]) -> list[int]:
    spots = [0] * len(DECK)
    for spot, cards in enumerate(masks):
        for card in _members(cards):
            spots[card] |= 1 << spot
    return spots


_USING, _ENDING_AT = _spots_by_card(_CARDS), _spots_by_card(_ENDS)


def _spots_with(by_card: Sequence[int], cards: int) -> int:
    return _union(by_card[card] for card in _members(cards))


_OVERLAPPING = [_spots_with(_USING, cards) for cards in _CARDS]
_TOUCHING = [_spots_with(_USING, cards | ends) for cards, ends in zip(_CARDS, _ENDS, strict=True)]
# Every run holds a IX or a felső, so no more runs fit than such cards are free.
_ANCHORS = [
    [_USING[index] for index, card in enumerate(DECK) if card.rank in ranks]
    for ranks in ([Rank.NINE], [Rank.OVER], [Rank.NINE, Rank.OVER])
]
_UNANCHORED = [~_union(anchors) for anchors in _ANCHORS]


@cache
def spots_of(length: int, top: Rank | None, suit: Suit | None) -> int:
    run = Run(0, length, top, suit)
    return _union(_SPOT_BIT[cards] for cards in possible_cards(run, Suit.HEARTS))


@cache
def strength_steps(trump: Suit | None) -> tuple[tuple[int, int], ...]:
    """For each strength of run, weakest first: the spots just that strong, and all weaker."""
    by_strength: dict[Strength, int] = {}
    for cards, bit in _SPOT_BIT.items():
        strength = run_strength(len(cards), cards[-1].rank, in_trumps=cards[0].suit is trump)
        by_strength[strength] = by_strength.get(strength, 0) | bit
    ordered = [by_strength[strength] for strength in sorted(by_strength)]
    return tuple((spots, _union(ordered[:index])) for index, spots in enumerate(ordered))


@cache
def step_without_trumps(spots: int) -> tuple[int, int]:
    return next(step for step in strength_steps(None) if step[0] & spots)


def _enough_anchors(choices: list[Choice]) -> bool:
    for anchors, unanchored in zip(_ANCHORS, _UNANCHORED, strict=True):
        bound = [spots for _, spots in choices if not spots & unanchored]
        free = _union(bound)
        if len(bound) > 1 and len(bound) > len([1 for anchor in anchors if anchor & free]):
            return False
    return True


class Layouts:
    """The ways in which the melds could lie, given the trumps."""

    def __init__(self, melds: Sequence[Meld], known: Known, trump: Suit) -> None:
        self.trump = trump
        self._runs = {i: meld for i, meld in enumerate(melds) if isinstance(meld, Run)}
        self._held = {meld.player: 0 for meld in melds}
        self._held |= {seat: _bits(cards) for seat, cards in known.held().items()}
        for meld in melds:
            if not isinstance(meld, Run):
                self._held[meld.player] |= _bits(possible_cards(meld, trump)[0])
        talon = known.in_talon(trump)
        piles = [*self._held.values(), _CARD_BIT[talon] if talon else 0]
        taken = _union(piles)
        self._sound = taken == sum(piles) and all(p.bit_count() <= known.hand_size for p in piles)
        closed = {
            seat: _spots_with(_USING, taken & ~held) | _spots_with(_ENDING_AT, held)
            for seat, held in self._held.items()
        }
        self.spots = {
            index: spots_of(run.length, run.top, run.suit) & ~closed[run.player]
            for index, run in self._runs.items()
        }
        self._room = {
            seat: room
            for seat, held in self._held.items()
            if (room := known.hand_size - held.bit_count())
            < sum(run.length for run in self._runs.values() if run.player == seat)
        }
        self._by_cost = {seat: self._spots_by_cost(seat) for seat in self._room}
        self._answers: dict[tuple[tuple[Choice, ...], tuple[int, ...]], bool] = {}

    def under(self, trump: Suit) -> "Layouts":
        """For other trumps that place no cards. What either has found out serves both."""
        other = copy(self)
        other.trump = trump
        return other

    def exist(self, only: Mapping[int, int] | None = None) -> bool:
        """Whether any layout keeps the runs, by their index, within the spots in `only`."""
        only = only or {}
        choices = [(run.player, self.spots[i] & only.get(i, -1)) for i, run in self._runs.items()]
        return self._sound and self._search(choices, self._room)

    def _search(self, choices: list[Choice], room: dict[int, int]) -> bool:
        if room and all(spots for _, spots in choices):
            choices = self._within(room, choices)
        if not all(spots for _, spots in choices):
            return False
        # Hardest first: the runs with the fewest spots, then hands that may overflow.
        choices.sort(key=lambda choice: (choice[1].bit_count(), choice[0] not in room, choice))
        state = (tuple(choices), tuple(room.values()))
        if state not in self._answers:
            # A last run fits wherever it still has a spot.
            self._answers[state] = len(choices) <= 1 or (
                _enough_anchors(choices) and self._place_first(choices, room)
            )
        return self._answers[state]

    def _cost(self, seat: int, spot: int) -> int:
        return (_CARDS[spot] & ~self._held[seat]).bit_count()

    def _spots_by_cost(self, seat: int) -> list[tuple[int, int]]:
        """The seat's spots by the number of cards that they add to its hand, cheapest first."""
        own = _union(self.spots[i] for i, run in self._runs.items() if run.player == seat)
        by_cost: dict[int, int] = {}
        for spot in _members(own):
            cost = self._cost(seat, spot)
            by_cost[cost] = by_cost.get(cost, 0) | 1 << spot
        return sorted(by_cost.items())

    def _within(self, room: dict[int, int], choices: list[Choice]) -> list[Choice]:
        """Without the spots that would overfill a hand, even if its other runs took their least."""
        least = [
            next(cost for cost, some in self._by_cost[seat] if some & spots) if seat in room else 0
            for seat, spots in choices
        ]
        spare = dict(room)
        for (seat, _), cost in zip(choices, least, strict=True):
            if cost:
                spare[seat] -= cost
        return [
            (seat, spots & sum(some for c, some in self._by_cost[seat] if c <= cost + spare[seat]))
            if seat in room
            else (seat, spots)
            for (seat, spots), cost in zip(choices, least, strict=True)
        ]

    def _unlike_suits(self, choices: list[Choice], room: dict[int, int]) -> int:
        """The spots of the first suit from each set of suits that offer the very same choices."""
        suits: dict[tuple[int, ...], int] = {}
        for suit in range(len(SUITS)):
            offers = [spots >> suit * _PER_SUIT & _SUIT_SPOTS for _, spots in choices]
            held = [self._held[seat] >> suit * len(RANKS) & _SUIT_CARDS for seat in room]
            suits.setdefault((*offers, *held), _SUIT_SPOTS << suit * _PER_SUIT)
        return sum(suits.values())

    def _place_first(self, choices: list[Choice], room: dict[int, int]) -> bool:
        first, *rest = choices
        seat, spots = first[0], first[1] & self._unlike_suits(choices, room)
        own = _union(left for player, left in rest if player == seat)
        others = _union(left for player, left in rest if player != seat)
        failed: list[tuple[int, int, int]] = []
        for spot in _members(spots):
            mine, theirs = _TOUCHING[spot] & own, _OVERLAPPING[spot] & others
            cost = self._cost(seat, spot) if seat in room else 0
            # A spot that is more in the way than one that failed must fail too.
            if any(not (m & ~mine or t & ~theirs) and c <= cost for m, t, c in failed):
                continue
            # Runs with the same choices could swap places, so they take their spots in order.
            twin = (seat, first[1] & ~mine & -(1 << spot))
            after = [
                twin if (p, left) == first else (p, left & ~(mine if p == seat else theirs))
                for p, left in rest
            ]
            if self._search(after, room | {seat: room[seat] - cost} if cost else room):
                return True
            failed.append((mine, theirs, cost))
        return False
