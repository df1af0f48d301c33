"""A deal while it is being entered."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import TypeVar

from scorekeeper.faults import BadRequest
from scorekeeper.record.text import read_note
from scorekeeper.rules.bidding import Bidding, replay_bids
from scorekeeper.rules.cards import Cards, points_of
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.melds import Meld, Run, declared_and_shown, find_melds
from scorekeeper.rules.seating import Seating
from scorekeeper.rules.tricks import Play, lay_out

Item = TypeVar("Item")


class View(StrEnum):
    BOARD = auto()
    COUNTS = auto()
    MORE = auto()
    BIDS = auto()
    HANDS = auto()
    TRICKS = auto()
    # The tricks, while a card that was missed is put in.
    MISSED = auto()
    PILE = auto()


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def is_same_meld(found: Meld, earlier: Meld) -> bool:
    """Both were found in a hand. A run stays the same one when a changed card alters its length."""
    if isinstance(found, Run) and isinstance(earlier, Run) and found.top and earlier.top:
        shared = set(found.ranks_to(found.top)) & set(earlier.ranks_to(earlier.top))
        return bool(shared) and (found.player, found.suit) == (earlier.player, earlier.suit)
    return found == earlier


@dataclass(frozen=True, slots=True)
class Draft:
    rules: HouseRules
    # Whose turn it is to deal. The deal names a dealer only if the table chose another.
    in_turn: Seating
    # By seat, the key by which fields and steps name each player.
    people: tuple[str, ...]

    # What was tapped, in order. The deal and the cards below are replayed from these.
    steps: tuple[str, ...] = ()
    # Has no result. Its hands may be unfinished, and its melds are those given by name.
    deal: Played = Played()  # noqa: RUF009
    # Melds that are in a hand, but were not declared.
    undeclared: tuple[Meld, ...] = ()
    played: Cards = ()
    # Revokes after which the table plays on.
    excused: Cards = ()
    piles: tuple[Cards, ...] = ()

    # What was typed or chosen.
    typed: tuple[str, ...] = ()
    note: str = ""
    # None until the table has said who adds the melds and the last trick.
    by_card_points: bool | None = None
    last_trick: int | None = None

    view: View = View.BOARD
    # The seat that the view is about, or in the tricks the place of the card being corrected.
    subject: int | None = None

    @classmethod
    def blank(cls, rules: HouseRules, in_turn: Seating, people: tuple[str, ...]) -> "Draft":
        return cls(rules, in_turn, people, piles=((),) * len(people), typed=("",) * len(people))

    def without_steps(self) -> "Draft":
        piles = ((),) * len(self.people)
        return replace(
            self, steps=(), deal=Played(), undeclared=(), played=(), excused=(), piles=piles
        )

    def with_deal(self, **details: object) -> "Draft":
        return replace(self, deal=replace(self.deal, **details))  # type: ignore[arg-type]

    def showing(self, view: View, subject: int | None = None) -> "Draft":
        return replace(self, view=view, subject=subject)

    def seat_of(self, person: str) -> int:
        if person not in self.people:
            raise Refusal(BadRequest.UNREADABLE)
        return self.people.index(person)

    def person_at(self, seat: int | None) -> str:
        return "" if seat is None else self.people[seat]

    @property
    def seating(self) -> Seating:
        dealer = self.deal.dealer
        return self.in_turn if dealer is None else Seating(self.in_turn.players, dealer)

    @property
    def hand_size(self) -> int:
        return self.seating.hand_size(self.rules)

    @property
    def bidding(self) -> Bidding | None:
        upcard = self.deal.upcard
        return replay_bids(self.seating, upcard, self.deal.bids or ()) if upcard else None

    @property
    def whole_hands(self) -> dict[int, Cards]:
        hands = self.deal.known_hands.items()
        return {seat: hand for seat, hand in hands if len(hand) == self.hand_size}

    @property
    def play(self) -> Play | None:
        trump = self.deal.trump
        return lay_out(self.played, self.seating, trump, self.excused) if trump else None

    @property
    def played_out(self) -> bool:
        return len(self.played) >= self.hand_size * len(self.seating.active)

    @property
    def is_being_counted(self) -> bool:
        """Whether it holds numbers or cards that no other phone has."""
        return bool(any(self.typed) or self.played or any(self.piles))

    @property
    def tools(self) -> list[View]:
        """The ways of entering cards that it has used."""
        used = {
            View.BIDS: self.deal.upcard,
            View.HANDS: self.deal.hands,
            View.TRICKS: self.played,
            View.PILE: any(self.piles),
        }
        return [view for view, cards in used.items() if cards]

    def pile_points(self, seat: int) -> int:
        return points_of(self.piles[seat], self.deal.trump) if self.deal.trump else 0

    def melds_in_hand(self, seat: int) -> tuple[Meld, ...]:
        return find_melds(seat, self.deal.known_hands.get(seat, ()), self.deal.trump)

    @property
    def found_melds(self) -> tuple[Meld, ...]:
        return tuple(meld for seat in self.deal.known_hands for meld in self.melds_in_hand(seat))

    def is_undeclared(self, found: Meld) -> bool:
        return any(is_same_meld(found, earlier) for earlier in self.undeclared)

    @property
    def melds(self) -> tuple[Meld, ...]:
        """All that are declared: those given by name, then the others found in the hands."""
        shown = (meld for meld in self.found_melds if not self.is_undeclared(meld))
        return declared_and_shown(self.deal.melds or (), shown, self.deal.trump)

    def declared(self) -> Played:
        """What the table has settled so far. A few cards of a hand only show its melds."""
        whole = self.whole_hands
        hands = tuple(map(whole.get, range(self.seating.players))) if whole else None
        melds = self.melds if self.melds or hands else None
        return replace(self.deal, note=read_note(self.note), hands=hands, melds=melds)
