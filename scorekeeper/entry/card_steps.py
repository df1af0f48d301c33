"""The steps that enter cards: bids, hands, tricks and piles."""

from dataclasses import dataclass, replace

from scorekeeper.faults import BadInput
from scorekeeper.rules.bidding import Bid
from scorekeeper.rules.cards import LAST_TRICK_POINTS, Card, Cards, in_deck_order
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.hands import exchanged

from .commands import Step
from .draft import Draft, View, put
from .piles import count_pile
from .preview import play_fault


def _toggled(cards: Cards, card: Card) -> Cards:
    return in_deck_order(set(cards) ^ {card})


def _with_hand(draft: Draft, seat: int, hand: Cards) -> Draft:
    hands = put(draft.deal.hands or (None,) * draft.seating.players, seat, hand or None)
    return draft.with_deal(hands=hands if any(hands) else None)


def _with_exchange(draft: Draft, seat: int | None) -> Draft:
    """A known hand follows the exchange, and goes back if that is withdrawn."""
    for holder, back in ((draft.deal.exchange, True), (seat, False)):
        hands, upcard = draft.deal.known_hands, draft.deal.upcard
        if upcard and holder is not None and holder in hands:
            draft = _with_hand(draft, holder, exchanged(hands[holder], upcard, back=back))
    return draft.with_deal(exchange=seat)


def _with_bids(draft: Draft, upcard: Card | None, bids: tuple[Bid, ...]) -> Draft:
    """Bids that name no taker leave the taker and trumps as they were last chosen by hand."""
    taker, trump = draft.deal.taker, draft.deal.trump
    if (before := draft.bidding) and before.taker is not None:
        taker = draft.unbid[0] if taker == before.taker else taker
        trump = draft.unbid[1] if trump == before.trump else trump
    draft = replace(_with_exchange(draft, None), redeal=False, unbid=(taker, trump))
    draft = draft.with_deal(upcard=upcard, bids=bids or None)
    if (after := draft.bidding) and after.taker is not None:
        taker, trump = after.taker, after.trump
    return draft.with_deal(taker=taker, trump=trump).settled()


def _with_played(draft: Draft, played: Cards) -> Draft:
    """A card that is taken out is judged anew if it comes again."""
    excused = tuple(card for card in draft.excused if card in played)
    return replace(draft, played=played, excused=excused)


def _playing_on(draft: Draft) -> Draft:
    done = draft.played_out and not play_fault(draft)
    return draft.showing(View.COUNTS if done else View.TRICKS)


@dataclass(frozen=True)
class TurnUp(Step, form="upcard {card}"):
    card: Card

    def apply(self, draft: Draft) -> Draft:
        return _with_bids(draft, self.card, ())


@dataclass(frozen=True)
class MakeBid(Step, form="bid {bid}"):
    bid: Bid

    def apply(self, draft: Draft) -> Draft:
        return _with_bids(draft, draft.deal.upcard, (*(draft.deal.bids or ()), self.bid))


class Unbid(Step, form="unbid"):
    def apply(self, draft: Draft) -> Draft:
        bids = draft.deal.bids or ()
        return _with_bids(draft, draft.deal.upcard if bids else None, bids[:-1])


class FollowBids(Step, form="follow bids"):
    """The taker and trumps become those that the bids name."""

    def apply(self, draft: Draft) -> Draft:
        return draft.with_deal(taker=None, trump=None).settled()


class ClearBids(Step, form="clear bids"):
    def apply(self, draft: Draft) -> Draft:
        return replace(_with_bids(draft, None, ()), cleared=draft)


@dataclass(frozen=True)
class Exchange(Step, form="exchange {seat}"):
    seat: int | None = None

    def apply(self, draft: Draft) -> Draft:
        return _with_exchange(draft, self.seat).showing(View.COUNTS)


@dataclass(frozen=True)
class ToggleInHand(Step, form="hand {seat} {card}"):
    seat: int
    card: Card

    def apply(self, draft: Draft) -> Draft:
        hand = _toggled(draft.deal.known_hands.get(self.seat, ()), self.card)
        if len(hand) > draft.hand_size:
            raise Refusal(BadInput.HAND_FULL, expected=draft.hand_size)
        return _with_hand(draft, self.seat, hand)


@dataclass(frozen=True)
class ClearHand(Step, form="clear hand {seat}"):
    seat: int

    def apply(self, draft: Draft) -> Draft:
        return replace(_with_hand(draft, self.seat, ()), cleared=draft)


@dataclass(frozen=True)
class PlayCard(Step, form="play {card}"):
    card: Card

    def apply(self, draft: Draft) -> Draft:
        card, played = self.card, draft.played
        place = len(played) if draft.subject is None else min(draft.subject, len(played))
        if draft.view is not View.MISSED and place < len(played):
            # Two cards entered in each other's place are mended in one go.
            if card in played:
                played = put(played, played.index(card), played[place])
            played = put(played, place, card)
        elif card not in played and not draft.played_out:
            played = (*played[:place], card, *played[place:])
        return _playing_on(_with_played(draft, played))


@dataclass(frozen=True)
class Excuse(Step, form="excuse {card}"):
    """The card was a revoke, and the table plays on."""

    card: Card

    def apply(self, draft: Draft) -> Draft:
        return _playing_on(replace(draft, excused=in_deck_order({*draft.excused, self.card})))


@dataclass(frozen=True)
class Unplay(Step, form="unplay {index}"):
    """Takes out the card at that place, or else the last one."""

    index: int | None = None

    def apply(self, draft: Draft) -> Draft:
        place = len(draft.played) - 1 if self.index is None else self.index
        played = tuple(card for index, card in enumerate(draft.played) if index != place)
        return _with_played(draft, played).showing(View.TRICKS)


class ClearTricks(Step, form="clear tricks"):
    def apply(self, draft: Draft) -> Draft:
        return replace(_with_played(draft, ()), subject=None, cleared=draft)


@dataclass(frozen=True)
class ToggleInPile(Step, form="pile {seat} {card}"):
    seat: int
    card: Card

    def apply(self, draft: Draft) -> Draft:
        piles = put(draft.piles, self.seat, _toggled(draft.piles[self.seat], self.card))
        return count_pile(replace(draft, piles=piles), self.seat)


@dataclass(frozen=True)
class ToggleLastTrick(Step, form="pile {seat} last"):
    seat: int

    def apply(self, draft: Draft) -> Draft:
        """A whole count that was typed keeps its number, and gains or loses the ten."""
        winner = None if draft.last_trick == self.seat else self.seat
        typed, ten = list(draft.typed), f"+{LAST_TRICK_POINTS}"
        for seat, text in enumerate(draft.typed):
            if draft.by_card_points or text in ("", draft.counted[seat]):
                continue
            if seat == draft.last_trick:
                typed[seat] = text.removesuffix(ten)
            elif seat == winner:
                typed[seat] = text.rstrip("+ ") + ten
        draft = replace(draft, typed=tuple(typed), last_trick=winner)
        return draft if typed[self.seat] else count_pile(draft, self.seat)
