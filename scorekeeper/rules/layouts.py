"""A search for ways to deal the declared melds from one deck.

A suit holds two runs at most, so the search fills the suits one by one, and notes which sets of
runs have found a place. docs/melds.md carries one example through every step.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations, product

from .cards import RANKS, SUITS, Card, Cards, Rank, Suit
from .melds import RUN_POINTS, Meld, Run, possible_cards, run_strength

_RUNS_IN_A_SUIT = 2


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

    def in_talon(self, trump: Suit) -> Card | None:
        return self.upcard if self.exchange is None else Card(Rank.SEVEN, trump)

    def held(self) -> dict[int, Cards]:
        exchanged = {}
        if self.upcard and self.exchange is not None:
            exchanged[self.exchange] = (self.upcard,)
        return {**exchanged, **self.hands}


@dataclass(frozen=True, slots=True, eq=False)
class Spot:
    """One of the 84 places in the deck where a run can lie."""

    suit: Suit
    top: Rank
    cards: frozenset[Card]
    # The cards just beyond its ends: holding one would make the run longer.
    ends: frozenset[Card]


Spots = frozenset[Spot]
# For a run: its player and the spots left to it.
Choice = tuple[int, Spots]
# Runs, by their places among the choices.
Runs = frozenset[int]
# A number of cards for each crowded hand.
Room = tuple[int, ...]


def _spot(suit: Suit, start: int, stop: int) -> Spot:
    cards = frozenset(Card(rank, suit) for rank in RANKS[start:stop])
    around = frozenset(Card(rank, suit) for rank in RANKS[max(start - 1, 0) : stop + 1])
    return Spot(suit, RANKS[stop - 1], cards, around - cards)


_SPOTS_BY_SUIT = {
    suit: frozenset(
        _spot(suit, stop - length, stop)
        for length in RUN_POINTS
        for stop in range(length, len(RANKS) + 1)
    )
    for suit in SUITS
}


@cache
def spots_of(run: Run, trump: Suit) -> Spots:
    spots = (spot for suit in run.suits(trump) for spot in _SPOTS_BY_SUIT[suit])
    return frozenset(s for s in spots if len(s.cards) == run.length and s.top in run.tops)


@cache
def strength_steps(trump: Suit) -> list[tuple[Spots, Spots]]:
    """For each strength of run, weakest first: the spots just that strong, and all weaker."""
    by_strength: dict[tuple[int, int, bool], Spots] = defaultdict(frozenset)
    for suit, spots in _SPOTS_BY_SUIT.items():
        for spot in spots:
            by_strength[run_strength(len(spot.cards), spot.top, in_trumps=suit is trump)] |= {spot}
    steps, weaker = [], frozenset[Spot]()
    for _, equal in sorted(by_strength.items()):
        steps.append((equal, weaker))
        weaker |= equal
    return steps


def _placings(choices: Sequence[Choice]) -> Iterator[tuple[Runs, frozenset[Card]]]:
    """Each way to put no run, one or two into a suit, with the cards that they take."""
    yield frozenset(), frozenset()
    for index, (_, spots) in enumerate(choices):
        for spot in spots:
            yield frozenset({index}), spot.cards
    for first, second in combinations(range(len(choices)), 2):
        (seat, spots), (other_seat, other_spots) = choices[first], choices[second]
        for spot, other in product(spots, other_spots):
            touch_in_one_hand = seat == other_seat and spot.ends & other.cards
            if spot.cards.isdisjoint(other.cards) and not touch_in_one_hand:
                yield frozenset({first, second}), spot.cards | other.cards


@lru_cache(maxsize=512)
def _fillings(
    choices: tuple[Choice, ...], hands: tuple[frozenset[Card], ...]
) -> dict[Room, set[Runs]]:
    """The sets of runs that fit in a suit, by how many cards of each hand they leave loose."""
    fillings = defaultdict(set)
    for runs, cards in _placings(choices):
        fillings[tuple(len(hand - cards) for hand in hands)].add(runs)
    return fillings


class Layouts:
    """The ways in which the melds could lie, given the trumps."""

    def __init__(self, melds: Sequence[Meld], known: Known, trump: Suit) -> None:
        self.trump = trump
        self._runs = {index: meld for index, meld in enumerate(melds) if isinstance(meld, Run)}
        held: dict[int, set[Card]] = {meld.player: set() for meld in melds}
        held |= {seat: set(cards) for seat, cards in known.held().items()}
        for meld in melds:
            if not isinstance(meld, Run):
                held[meld.player].update(possible_cards(meld, trump)[0])
        certain = [card for hand in held.values() for card in hand]
        certain += filter(None, [known.in_talon(trump)])
        hands_fit = all(len(hand) <= known.hand_size for hand in held.values())
        self._sound = hands_fit and len(set(certain)) == len(certain)

        self.spots: dict[int, Spots] = {}
        room = dict.fromkeys(held, known.hand_size)
        for index, run in self._runs.items():
            own, elsewhere = held[run.player], set(certain) - held[run.player]
            spots = spots_of(run, trump)
            self.spots[index] = frozenset(
                s for s in spots if not (s.cards & elsewhere or s.ends & own)
            )
            room[run.player] -= run.length

        # A crowded hand has room for only so many of its certain cards outside its runs.
        crowded = [seat for seat in held if room[seat] < len(held[seat])]
        self._room = tuple(room[seat] for seat in crowded)
        self._crowded_hands = {
            suit: tuple(frozenset(c for c in held[seat] if c.suit is suit) for seat in crowded)
            for suit in SUITS
        }

    def exist(self, only: Mapping[int, Spots] | None = None) -> bool:
        """Whether any layout keeps the runs, by their index, within the spots in `only`."""
        left = {
            index: spots & (only or {}).get(index, spots) for index, spots in self.spots.items()
        }
        if not (self._sound and all(left.values())):
            return False
        # The sets of runs that can have been placed, by the room that they leave.
        placed: dict[Room, set[Runs]] = {self._room: {frozenset()}}
        for filled, suit in enumerate(SUITS, 1):
            choices = tuple(
                (run.player, left[i] & _SPOTS_BY_SUIT[suit]) for i, run in self._runs.items()
            )
            fewest = len(choices) - _RUNS_IN_A_SUIT * (len(SUITS) - filled)
            if fewest > _RUNS_IN_A_SUIT * filled:
                return False
            placed = _extended(placed, _fillings(choices, self._crowded_hands[suit]), fewest)
        return any(placed.values())


def _extended(
    placed: dict[Room, set[Runs]], fillings: dict[Room, set[Runs]], fewest: int
) -> dict[Room, set[Runs]]:
    """With one more suit. A set of fewer than `fewest` runs could no longer be completed."""
    after = defaultdict(set)
    for (room, earlier), (loose, fitting) in product(placed.items(), fillings.items()):
        left = tuple(free - taken for free, taken in zip(room, loose, strict=True))
        if min(left, default=0) >= 0:
            for runs, more in product(earlier, fitting):
                if len(runs) + len(more) >= fewest and runs.isdisjoint(more):
                    after[left].add(runs | more)
    return after
