"""A deal while it is being entered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import cast

from scorekeeper.faults import BadInput
from scorekeeper.record.notation import read_sum
from scorekeeper.record.text import quoted, read_note
from scorekeeper.record.values import read_word
from scorekeeper.rules.bidding import Bidding, replay_bids
from scorekeeper.rules.cards import Cards
from scorekeeper.rules.deal import CardPoints, Counts, Deal, Played, Redeal, Result, Tricks
from scorekeeper.rules.errors import BadBid, Refusal
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.melds import Meld, Run, could_be, find_melds
from scorekeeper.rules.mending import reorder, reseat_deal, reseat_melds
from scorekeeper.rules.seating import Seating
from scorekeeper.rules.tricks import Play, lay_out


class View(StrEnum):
    COUNTS = auto()
    MELDS = auto()
    FOURS = auto()
    LONG_RUNS = auto()
    BIDS = auto()
    HANDS = auto()
    TRICKS = auto()
    PILE = auto()


def read_view(value: object) -> View:
    return read_word(value, "view", {view.value: view for view in View})


def typed_number(text: str, seat: int) -> int | None:
    """None for an empty field, which is not zero."""
    number = read_sum(text)
    if number is None and text.strip():
        raise Refusal(BadInput.NOT_A_SUM, seat=seat, found=quoted(text))
    return number


@dataclass(frozen=True, slots=True)
class Draft:
    rules: HouseRules
    # Has no result yet. Its hands may be unfinished, and its melds are those given by name.
    deal: Played
    typed: tuple[str, ...]
    piles: tuple[Cards, ...]
    # What counting each pile last put in its field. A field typed over is left alone.
    counted: tuple[str, ...]
    by_card_points: bool = False
    last_trick: int | None = None
    # Melds that are in a hand, but were not declared.
    undeclared: tuple[Meld, ...] = ()
    played: Cards = ()
    redeal: bool = False
    view: View = View.COUNTS
    # The seat that the view is about, or in the tricks the card that is being mended.
    subject: int | None = None

    @classmethod
    def of(cls, deal: Played | Redeal, players: int, rules: HouseRules) -> "Draft":
        blank = cls(rules, Played(), ("",) * players, ((),) * players, ("",) * players)
        if isinstance(deal, Redeal):
            shared = {key: getattr(deal, key) for key in ("id", "note", "dealer", "upcard", "bids")}
            return replace(blank, deal=Played(**shared), redeal=True)
        draft = replace(blank, deal=replace(deal, result=None, unchecked=False))
        if deal.melds is not None:
            draft = replace(draft, undeclared=draft.melds[len(deal.melds) :])
        match deal.result:
            case Counts(counts):
                return replace(draft, typed=tuple(map(str, counts)))
            case CardPoints(points, last_trick):
                typed = tuple("" if number is None else str(number) for number in points)
                return replace(draft, typed=typed, by_card_points=True, last_trick=last_trick)
            case Tricks(tricks):
                return replace(draft, played=tuple(card for trick in tricks for card in trick))
        return draft

    @property
    def seating(self) -> Seating:
        return Seating(len(self.typed), self.deal.dealer or 0)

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
        return lay_out(self.played, self.seating, self.deal.trump) if self.deal.trump else None

    @property
    def played_out(self) -> bool:
        return len(self.played) >= self.hand_size * len(self.seating.active)

    def melds_in_hand(self, seat: int) -> tuple[Meld, ...]:
        return find_melds(seat, self.deal.known_hands.get(seat, ()), self.deal.trump)

    @property
    def melds(self) -> tuple[Meld, ...]:
        """All that are declared: those given by name, then the others found in the hands."""
        named = self.deal.melds or ()
        found = [meld for seat in self.deal.known_hands for meld in self.melds_in_hand(seat)]
        found = [meld for meld in found if meld not in self.undeclared]
        for meld in sorted(named, key=_vagueness):
            if same := next((held for held in found if could_be(meld, held)), None):
                found.remove(same)
        return (*named, *found)

    def with_deal(self, **details: object) -> "Draft":
        return replace(self, deal=replace(self.deal, **details))  # type: ignore[arg-type]

    def reseated(self, order: Sequence[int]) -> "Draft":
        return replace(
            self,
            deal=cast("Played", reseat_deal(self.deal, order)),
            typed=reorder(self.typed, order),
            piles=reorder(self.piles, order),
            counted=reorder(self.counted, order),
            last_trick=None if self.last_trick is None else order.index(self.last_trick),
            undeclared=reseat_melds(self.undeclared, order),
        )

    def finished(self) -> Deal:
        """The deal as it would be saved. The rules have yet to see it."""
        deal, bidding = self.deal, self.bidding
        note = read_note(deal.note or "")
        if self.redeal:
            bids = deal.bids if bidding and bidding.all_passed else None
            return Redeal(id=deal.id, dealer=deal.dealer, note=note, upcard=deal.upcard, bids=bids)
        if deal.taker is None:
            raise Refusal(BadBid.NO_TAKER)
        melds = self.melds if self.melds or deal.hands else None
        return replace(deal, note=note, melds=melds, result=self._result())

    def _result(self) -> Result:
        if self.played_out and (play := self.play):
            return Tricks(tuple(trick.cards for trick in play.tricks))
        numbers = tuple(typed_number(text, seat) for seat, text in enumerate(self.typed))
        empty = [seat for seat in self.seating.counting_order if numbers[seat] is None]
        # One player's card points may follow from the others'. The rules know when.
        if len(empty) > self.by_card_points:
            raise Refusal(BadInput.NOTHING_TYPED, seat=empty[0])
        if not self.by_card_points:
            return Counts(tuple(number or 0 for number in numbers))
        if self.last_trick is None:
            raise Refusal(BadInput.NO_LAST_TRICK)
        return CardPoints(numbers, self.last_trick)


def _vagueness(meld: Meld) -> int:
    return (meld.top is None) + (meld.suit is None) if isinstance(meld, Run) else 0
