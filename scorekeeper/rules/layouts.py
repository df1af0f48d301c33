"""A search for ways to deal the declared melds from one deck.

A *spot* is one of the deck's 84 runs. A suit holds two runs at most, so the search fills the suits
one by one and notes which sets of runs have found a place, with no backtracking. Sets of cards, of
spots and of runs are bit masks. A *crowded* hand has more certain cards than fit beside its runs.

docs/melds.md carries one example through every step. Read it first.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce
from itertools import combinations
from operator import or_, sub

from .cards import DECK, RANKS, SUITS, Card, Cards, Rank, Suit
from .melds import RUN_POINTS, Bela, Meld, Run, SuitRole, possible_cards, run_strength

Strength = tuple[int, int, bool]
# For a run: its player and the spots left to it.
Choice = tuple[int, int]
# A number of cards for each crowded hand.
Room = tuple[int, ...]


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
        roles = (isinstance(meld.suit, SuitRole) for meld in melds if isinstance(meld, Run))
        return self.exchange is not None or any(roles) or any(isinstance(m, Bela) for m in melds)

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
_MOST_RUNS = 2 * len(SUITS)
_RUN_SETS = range(1 << _MOST_RUNS)
# For each set of one or two runs, all the sets that share no run with it: one bit for each.
_APART = {
    runs: sum(1 << other for other in _RUN_SETS if not other & runs)
    for runs in _RUN_SETS
    if runs.bit_count() <= 2
}


@cache
def spots_of(run: Run, trump: Suit) -> int:
    return _union(_SPOT_BIT[cards] for cards in possible_cards(run, trump))


@cache
def strength_steps(trump: Suit) -> tuple[tuple[int, int], ...]:
    """For each strength of run, weakest first: the spots just that strong, and all weaker."""
    by_strength: dict[Strength, int] = {}
    for cards, bit in _SPOT_BIT.items():
        strength = run_strength(len(cards), cards[-1].rank, in_trumps=cards[0].suit is trump)
        by_strength[strength] = by_strength.get(strength, 0) | bit
    ordered = [by_strength[strength] for strength in sorted(by_strength)]
    return tuple((spots, _union(ordered[:index])) for index, spots in enumerate(ordered))


# Within one suit, masks are those of the first suit, so that all four share their answers.
@lru_cache(maxsize=512)
def _fillings(choices: tuple[Choice, ...], hands: tuple[int, ...]) -> dict[Room, set[int]]:
    """The sets of runs that fit in a suit, by how many cards of each hand they leave outside."""
    held = _union(hands)
    runs = [(1 << index, seat, spots) for index, (seat, spots) in enumerate(choices) if spots]
    # The other suits cannot take more than six.
    fewest = len(choices) - (_MOST_RUNS - 2)
    ways: dict[int, list[int]] = defaultdict(list)
    if fewest <= 0:
        ways[held].append(0)
    if fewest <= 1:
        for run, _, spots in runs:
            for loose in {held & ~_CARDS[spot] for spot in _members(spots)}:
                ways[loose].append(run)
    for (run, seat, spots), (other, other_seat, other_spots) in combinations(runs, 2):
        for loose in _left_by_pair(spots, other_spots, seat == other_seat, held):
            ways[loose].append(run | other)
    by_room: dict[Room, set[int]] = defaultdict(set)
    for loose, fitting in ways.items():
        by_room[tuple([(hand & loose).bit_count() for hand in hands])].update(fitting)
    return by_room


@lru_cache(maxsize=2048)
def _left_by_pair(spots: int, other_spots: int, one_hand: bool, held: int) -> set[int]:
    """For each way in which two runs can share a suit, the cards of `held` outside them."""
    clashes = _TOUCHING if one_hand else _OVERLAPPING
    return {
        held & ~(_CARDS[spot] | _CARDS[other])
        for spot in _members(spots)
        for other in _members(other_spots & ~clashes[spot])
    }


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
            index: spots_of(run, trump) & ~closed[run.player] for index, run in self._runs.items()
        }
        spare = dict.fromkeys(self._held, known.hand_size)
        for run in self._runs.values():
            spare[run.player] -= run.length
        # A crowded hand has room for only so many of its known cards outside its runs.
        self._spare = {seat: n for seat, n in spare.items() if n < self._held[seat].bit_count()}
        self._answers: dict[tuple[Choice, ...], bool] = {}

    def under(self, trump: Suit) -> "Layouts":
        """For other trumps that place no cards. What either has found out serves both."""
        other = copy(self)
        other.trump = trump
        return other

    def exist(self, only: Mapping[int, int] | None = None) -> bool:
        """Whether any layout keeps the runs, by their index, within the spots in `only`."""
        only = only or {}
        choices = tuple(
            sorted([(run.player, self.spots[i] & only.get(i, -1)) for i, run in self._runs.items()])
        )
        if choices not in self._answers:
            self._answers[choices] = self._sound and self._search(choices)
        return self._answers[choices]

    def _search(self, choices: tuple[Choice, ...]) -> bool:
        if len(choices) > _MOST_RUNS or not all(spots for _, spots in choices):
            return False
        # By the room left in crowded hands: a bit for each set of runs that can have been placed.
        placed = {tuple(self._spare.values()): 1}
        for suit in range(len(SUITS)):
            placed = self._fill(suit, choices, placed)
            if not placed:
                return False
        all_runs = (1 << len(choices)) - 1
        return bool(_union(placed.values()) >> all_runs)

    def _fill(
        self, suit: int, choices: tuple[Choice, ...], placed: dict[Room, int]
    ) -> dict[Room, int]:
        hands = [self._held[seat] >> suit * len(RANKS) & _SUIT_CARDS for seat in self._spare]
        here = tuple([(seat, spots >> suit * _PER_SUIT & _SUIT_SPOTS) for seat, spots in choices])
        after: dict[Room, int] = {}
        for used, fitting in _fillings(here, tuple(hands)).items():
            for spare, sets in placed.items():
                left = tuple(map(sub, spare, used))
                if min(left, default=0) < 0:
                    continue
                # Shifting moves each set's bit to that of the set with these runs added.
                if grown := _union([(sets & _APART[runs]) << runs for runs in fitting]):
                    after[left] = after.get(left, 0) | grown
        return after
