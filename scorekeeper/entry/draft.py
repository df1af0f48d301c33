"""A deal while it is being entered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import TypeVar, cast

from scorekeeper.faults import BadInput
from scorekeeper.record.notation import read_sum
from scorekeeper.record.text import quoted, read_note
from scorekeeper.rules.bidding import Bidding, finished_bidding, replay_bids
from scorekeeper.rules.cards import Cards, Suit, in_deck_order
from scorekeeper.rules.deal import CardPoints, Counts, Deal, Played, Redeal, Result, Tricks
from scorekeeper.rules.errors import BadBid, Refusal
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.melds import Meld, could_be, declared_and_shown, find_melds
from scorekeeper.rules.reseating import reorder, reseat_deal, reseat_melds
from scorekeeper.rules.seating import Seating
from scorekeeper.rules.tricks import Play, check_play, lay_out, revokes

from .revoke_note import with_revokes

Item = TypeVar("Item")


class View(StrEnum):
    COUNTS = auto()
    MELDS = auto()
    TOOLS = auto()
    BIDS = auto()
    HANDS = auto()
    TRICKS = auto()
    # The tricks, while a card that was missed is put in.
    MISSED = auto()
    PILE = auto()
    # Runs of more than five cards, on the way from the melds.
    RUNS = auto()


def typed_number(text: str, seat: int) -> int | None:
    """None for an empty field, which is not zero."""
    number = read_sum(text)
    if number is None and text.strip():
        raise Refusal(BadInput.NOT_A_SUM, seat=seat, found=quoted(text))
    return number


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


@dataclass(frozen=True, slots=True)
class Draft:
    rules: HouseRules
    # Whose turn it is to deal. The deal names a dealer only if the table chose another.
    in_turn: Seating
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
    # The taker and trumps as they were before any bid named them.
    unbid: tuple[int | None, Suit | None] = (None, None)
    # The numbers and melds that the table has been asked about, and stands by.
    confirmed: str = ""
    # The draft before something was cleared, until the next change.
    cleared: "Draft | None" = None
    view: View = View.COUNTS
    # The seat that the view is about, or in the tricks the place of the card being corrected.
    subject: int | None = None
    # Melds of a hand that were declared besides a named one which could be taken for them.
    besides: tuple[Meld, ...] = ()
    # Revokes after which the table plays on, and the names for the note about them.
    excused: Cards = ()
    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, deal: Played | Redeal, in_turn: Seating, rules: HouseRules) -> "Draft":
        players = in_turn.players
        blank = cls(rules, in_turn, Played(), ("",) * players, ((),) * players, ("",) * players)
        if isinstance(deal, Redeal):
            shared = {key: getattr(deal, key) for key in ("id", "note", "dealer", "upcard", "bids")}
            return replace(blank, deal=Played(**shared), redeal=True)
        draft = blank.holding(replace(deal, result=None, unchecked=False))
        match deal.result:
            case Counts(counts):
                return replace(draft, typed=tuple(map(str, counts)))
            case CardPoints(points, last_trick):
                typed = tuple("" if number is None else str(number) for number in points)
                return replace(draft, typed=typed, by_card_points=True, last_trick=last_trick)
            case Tricks(tricks):
                return replace(draft, played=tuple(card for trick in tricks for card in trick))
        return draft

    def holding(self, deal: Played) -> "Draft":
        """With a recorded deal, whose melds are all that were declared."""
        draft = replace(self, deal=deal, undeclared=(), besides=()).settled()
        return draft if deal.melds is None else draft.declaring(deal.melds, draft.found_melds)

    def declaring(self, declared: Sequence[Meld], found: Sequence[Meld]) -> "Draft":
        """Of the declared melds, those `found` in a hand go on following it. The rest are named."""
        named = tuple(meld for meld in declared if meld not in found)
        alike = (meld for meld in found if any(could_be(other, meld) for other in named))
        return replace(
            self.with_deal(melds=named),
            undeclared=declared_and_shown(declared, found)[len(declared) :],
            besides=tuple(meld for meld in alike if meld in declared),
        )

    def settled(self) -> "Draft":
        """Bids supply a missing taker and trumps. Where they disagree, the rules will say so."""
        bidding, taker, trump = self.bidding, self.deal.taker, self.deal.trump
        if bidding and bidding.taker is not None:
            taker = bidding.taker if taker is None else taker
            return self.with_deal(taker=taker, trump=trump or bidding.trump)
        return self.with_deal(taker=None) if taker == self.seating.sitting_out else self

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
    def excused_revokes(self) -> list[Refusal]:
        """A card that has been mended since is no longer one."""
        if not (self.excused and (play := self.play)):
            return []
        found = revokes(play, self.whole_hands, self.rules)
        return [revoke for revoke in found if revoke.card in self.excused]

    @property
    def played_out(self) -> bool:
        return len(self.played) >= self.hand_size * len(self.seating.active)

    @property
    def tools(self) -> list[View]:
        """The ways of entering cards that it has used, the most laborious first."""
        used = {
            View.TRICKS: self.played,
            View.PILE: any(self.piles),
            View.HANDS: self.deal.hands,
            View.BIDS: self.deal.upcard,
        }
        return [view for view, cards in used.items() if cards]

    def melds_in_hand(self, seat: int) -> tuple[Meld, ...]:
        return find_melds(seat, self.deal.known_hands.get(seat, ()), self.deal.trump)

    @property
    def found_melds(self) -> tuple[Meld, ...]:
        return tuple(meld for seat in self.deal.known_hands for meld in self.melds_in_hand(seat))

    @property
    def melds(self) -> tuple[Meld, ...]:
        """All that are declared: those given by name, then the others found in the hands."""
        shown = [meld for meld in self.found_melds if meld not in self.undeclared]
        others = (meld for meld in shown if meld not in self.besides)
        melds = declared_and_shown(self.deal.melds or (), others)
        return (*melds, *(meld for meld in shown if meld in self.besides))

    def with_deal(self, **details: object) -> "Draft":
        return replace(self, deal=replace(self.deal, **details))  # type: ignore[arg-type]

    def showing(self, view: View, subject: int | None = None) -> "Draft":
        return replace(self, view=view, subject=subject)

    def reseated(self, order: Sequence[int]) -> "Draft":
        def moved(seat: int | None) -> int | None:
            return None if seat is None else order.index(seat)

        return replace(
            self,
            deal=cast("Played", reseat_deal(self.deal, order)),
            typed=reorder(self.typed, order),
            piles=reorder(self.piles, order),
            counted=reorder(self.counted, order),
            last_trick=moved(self.last_trick),
            undeclared=reseat_melds(self.undeclared, order),
            besides=reseat_melds(self.besides, order),
            unbid=(moved(self.unbid[0]), self.unbid[1]),
            cleared=self.cleared and self.cleared.reseated(order),
        )

    def declared(self) -> Played:
        """What the table has settled so far. A few cards of a hand only show its melds."""
        whole = self.whole_hands
        hands = tuple(map(whole.get, range(self.seating.players))) if whole else None
        melds = self.melds if self.melds or hands else None
        return replace(self.deal, note=read_note(self.deal.note or ""), hands=hands, melds=melds)

    def finished(self) -> Deal:
        """The deal as it would be saved. The rules have yet to see it."""
        deal, bidding = self.declared(), self.bidding
        if self.redeal:
            bids = deal.bids if bidding and bidding.all_passed else None
            return Redeal(
                id=deal.id, dealer=deal.dealer, note=deal.note, upcard=deal.upcard, bids=bids
            )
        # The bids come first, so that a fault in them is told before any number is typed.
        if deal.upcard and deal.bids:
            bidding = finished_bidding(self.seating, deal.upcard, deal.bids)
            if bidding.all_passed:
                raise Refusal(BadBid.ALL_PASSED)
            bidding.check_agrees(deal.taker, deal.trump)
        if deal.taker is None:
            raise Refusal(BadBid.NO_TAKER)
        if excused := self.excused_revokes:
            deal = replace(deal, note=with_revokes(deal.note, excused, self.names))
            if self.played_out and (play := self.play):
                return self._as_they_fell(deal, play)
        return replace(deal, result=self._result())

    def _as_they_fell(self, deal: Played, play: Play) -> Played:
        """A record holds only legal tricks, so it gets the hands and what the tricks came to."""
        check_play(play, self.whole_hands, self.rules)
        held = {seat: in_deck_order(cards) for seat, cards in play.hands.items()}
        hands = tuple(map(held.get, range(self.seating.players)))
        return replace(deal, hands=hands, melds=self.melds, result=play.card_points)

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
