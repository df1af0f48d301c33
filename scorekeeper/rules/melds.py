"""The melds, their points, and finding them in a hand."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from .cards import RANKS, SUITS, Card, Cards, Rank, Suit

RUN_POINTS = {3: 20, 4: 50, 5: 100, 6: 100, 7: 100, 8: 100}
FOUR_POINTS = dict(zip(RANKS, (80, 80, 150, 100, 200, 100, 100, 100), strict=True))
# Strongest first, by the house rule `four_order`. Its value `points` needs no order.
FOUR_ORDERS = {"natural": tuple(map(Rank, "U9AKOX87")), "trick": tuple(map(Rank, "U9AXKO87"))}
BELA_POINTS = 20
BELA_RANKS = (Rank.OVER, Rank.KING)


class SuitRole(StrEnum):
    """All that a verdict needs to know of a run's suit. It gives away no cards before play."""

    TRUMP = "trump"
    PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Run:
    """A run as declared: its top card and suit may be left unsaid."""

    player: int
    length: int
    top: Rank | None = None
    suit: Suit | SuitRole | None = None

    @property
    def points(self) -> int:
        return RUN_POINTS[self.length]

    @property
    def tops(self) -> tuple[Rank, ...]:
        """The top cards that it could have, lowest first."""
        return tuple(top for top in RANKS[self.length - 1 :] if self.top in (None, top))

    def suits(self, trump: Suit | None) -> tuple[Suit, ...]:
        """The suits that it could be in."""
        if isinstance(self.suit, Suit):
            return (self.suit,)
        if self.suit is None or trump is None:
            return SUITS
        if self.suit is SuitRole.TRUMP:
            return (trump,)
        return tuple(suit for suit in SUITS if suit is not trump)

    def in_trumps(self, trump: Suit | None) -> bool | None:
        """None if what was said leaves that open."""
        if isinstance(self.suit, SuitRole):
            return self.suit is SuitRole.TRUMP
        return self.suit is trump if self.suit and trump else None

    def ranks_to(self, top: Rank) -> tuple[Rank, ...]:
        end = RANKS.index(top) + 1
        return RANKS[end - self.length : end]


@dataclass(frozen=True, slots=True)
class Four:
    player: int
    rank: Rank

    @property
    def points(self) -> int:
        return FOUR_POINTS[self.rank]


@dataclass(frozen=True, slots=True)
class Bela:
    player: int

    @property
    def points(self) -> int:
        return BELA_POINTS


Meld = Run | Four | Bela
# A number is a run of that length.
_COMMONEST_FIRST = (3, Bela, 4, 5, Four, 6, 7, 8)


def run_strength(length: int, top: Rank, *, in_trumps: bool) -> tuple[int, int, bool]:
    return length, RANKS.index(top), in_trumps


def four_strength(rank: Rank, four_order: str) -> int:
    return FOUR_POINTS[rank] if four_order == "points" else -FOUR_ORDERS[four_order].index(rank)


def rarity(meld: Meld) -> tuple[int, int]:
    """Higher for a meld that is dealt less often. All fours are as rare, so points decide."""
    kind = meld.length if isinstance(meld, Run) else type(meld)
    return _COMMONEST_FIRST.index(kind), meld.points


def possible_cards(meld: Meld, trump: Suit) -> list[Cards]:
    """Each set of cards that the meld could stand for."""
    match meld:
        case Run():
            return [
                tuple(Card(rank, suit) for rank in meld.ranks_to(top))
                for suit in meld.suits(trump)
                for top in meld.tops
            ]
        case Four():
            return [tuple(Card(meld.rank, suit) for suit in SUITS)]
        case Bela():
            return [tuple(Card(rank, trump) for rank in BELA_RANKS)]


def faces(meld: Meld, trump: Suit | None) -> list[tuple[Rank | None, Suit | None]]:
    """The meld's cards, as far as they are known."""
    match meld:
        case Run():
            suits, tops = meld.suits(trump), meld.tops
            suit = suits[0] if len(suits) == 1 else None
            ranks = meld.ranks_to(tops[0]) if len(tops) == 1 else (None,) * meld.length
            return [(rank, suit) for rank in ranks]
        case Four():
            return [(meld.rank, suit) for suit in SUITS]
        case Bela():
            return [(rank, trump) for rank in BELA_RANKS]


def could_be(declared: Meld, held: Meld, trump: Suit | None) -> bool:
    """Whether filling in what `declared` leaves unsaid can give `held`."""
    if isinstance(declared, Run) and isinstance(held, Run):
        return (
            (declared.player, declared.length) == (held.player, held.length)
            and declared.top in (None, held.top)
            and (declared.suit in (None, held.suit) or held.suit in declared.suits(trump))
        )
    return declared == held


def shown_as(named: Sequence[Meld], shown: Iterable[Meld], trump: Suit | None) -> tuple[Meld, ...]:
    """The named melds with the details that their cards show, and then the other melds shown."""
    melds, others = list(named), list(shown)
    # The most exact choose first, so that a vague one cannot take their only match.
    for index, meld in sorted(enumerate(named), key=lambda entry: _readings(entry[1], trump)):
        if same := next((held for held in others if could_be(meld, held, trump)), None):
            others.remove(same)
            melds[index] = same
    return (*melds, *others)


def declared_and_shown(
    named: Sequence[Meld], shown: Iterable[Meld], trump: Suit | None
) -> tuple[Meld, ...]:
    """The named melds, then those shown in cards that no named one stands for."""
    return (*named, *shown_as(named, shown, trump)[len(named) :])


def _readings(meld: Meld, trump: Suit | None) -> int:
    return len(meld.tops) * len(meld.suits(trump)) if isinstance(meld, Run) else 1


def bela_suits(hand: Collection[Card]) -> tuple[Suit, ...]:
    """The suits which, as trumps, would give this hand the Béla."""
    return tuple(suit for suit in SUITS if all(Card(rank, suit) in hand for rank in BELA_RANKS))


def find_melds(player: int, hand: Collection[Card], trump: Suit | None) -> tuple[Meld, ...]:
    """Every whole meld in the cards: runs from the strongest down, then fours, then the Béla."""
    runs = []
    for suit in SUITS:
        in_suit = {card.rank for card in hand if card.suit is suit}
        for held, touching in groupby(RANKS, key=in_suit.__contains__):
            ranks = list(touching)
            if held and len(ranks) in RUN_POINTS:
                strength = run_strength(len(ranks), ranks[-1], in_trumps=suit is trump)
                runs.append((strength, Run(player, len(ranks), ranks[-1], suit)))
    runs.sort(key=lambda ranked: ranked[0], reverse=True)
    fours = [Four(player, r) for r in RANKS if all(Card(r, suit) in hand for suit in SUITS)]
    bela = [Bela(player)] if trump in bela_suits(hand) else []
    return (*(run for _, run in runs), *fours, *bela)
