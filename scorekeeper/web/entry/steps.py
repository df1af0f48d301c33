"""What each button of the entry does to the draft. A button's value is a step and its arguments."""

from dataclasses import replace
from typing import TypeVar

from scorekeeper.faults import BadRequest
from scorekeeper.record.notation import read_bid, read_card, read_meld_code, read_suit, read_sum
from scorekeeper.record.values import read_within
from scorekeeper.rules.bidding import Bid
from scorekeeper.rules.cards import DECK, Card, Cards, in_deck_order
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.melds import Meld, could_be

from .draft import Draft, View, read_view
from .piles import count_pile
from .preview import play_fault

Item = TypeVar("Item")


def take_step(draft: Draft, step: str) -> Draft:
    def seat_of(word: str) -> int:
        return read_within(word, "seat", range(draft.seating.players))

    def index_of(word: str) -> int:
        return read_within(word, "index", range(2 * len(DECK)))

    match step.split(maxsplit=4):
        case ["show"]:
            return draft
        case ["view", name, *subject]:
            return _show(draft, read_view(name), index_of(subject[0]) if subject else None)
        case ["trump", suit]:
            return draft.with_deal(trump=read_suit(suit, "trump"))
        case ["played"]:
            return replace(draft, redeal=False)
        case ["meld", seat, code]:
            return _show(_declare(draft, read_meld_code(code, seat_of(seat))), View.COUNTS)
        case ["detail", index, seat, code]:
            melds, at = draft.deal.melds or (), index_of(index)
            meld = read_meld_code(code, seat_of(seat))
            return draft.with_deal(melds=_put(melds, at, meld)) if at < len(melds) else draft
        case ["withdraw", seat, code]:
            return _withdraw(draft, read_meld_code(code, seat_of(seat)))
        case ["declare", seat, code]:
            return _declare(draft, read_meld_code(code, seat_of(seat)))
        case ["upcard", card]:
            return _with_bids(draft.with_deal(upcard=read_card(card, "upcard")), ())
        case ["bid", bid]:
            return _with_bids(draft, (*(draft.deal.bids or ()), read_bid(bid, "bids")))
        case ["unbid"] if draft.deal.bids:
            return _with_bids(draft, draft.deal.bids[:-1])
        case ["unbid"] | ["clear", "bids"]:
            return draft.with_deal(upcard=None, bids=None, exchange=None)
        case ["exchange", *seat_or_nobody]:
            exchange = seat_of(seat_or_nobody[0]) if seat_or_nobody else None
            return _show(draft.with_deal(exchange=exchange), View.COUNTS)
        case ["hand", seat, card]:
            return _toggle_in_hand(draft, seat_of(seat), read_card(card, "hands"))
        case ["clear", "hand", seat]:
            return _with_hand(draft, seat_of(seat), ())
        case ["play", card]:
            return _play(draft, read_card(card, "tricks"))
        case ["unplay"]:
            return replace(draft, played=draft.played[:-1], subject=None)
        case ["clear", "tricks"]:
            return _show(replace(draft, played=()), View.COUNTS)
        case ["pile", seat, "last"]:
            at = seat_of(seat)
            return count_pile(replace(draft, last_trick=None if draft.last_trick == at else at), at)
        case ["pile", seat, card]:
            return _toggle_in_pile(draft, seat_of(seat), read_card(card, "piles"))
    raise Refusal(BadRequest.UNREADABLE)


def _put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _toggled(cards: Cards, card: Card) -> Cards:
    return in_deck_order(set(cards) ^ {card})


def _show(draft: Draft, view: View, subject: int | None = None) -> Draft:
    if view is View.PILE and subject is None:
        order = draft.seating.counting_order
        subject = next((seat for seat in order if read_sum(draft.typed[seat]) is None), None)
    return replace(draft.with_deal(unchecked=False), view=view, subject=subject)


def _declare(draft: Draft, meld: Meld) -> Draft:
    if hidden := next((held for held in draft.undeclared if could_be(meld, held)), None):
        return replace(draft, undeclared=tuple(m for m in draft.undeclared if m != hidden))
    return draft.with_deal(melds=(*(draft.deal.melds or ()), meld))


def _withdraw(draft: Draft, meld: Meld) -> Draft:
    """`meld` is as it was shown, which may be with details that a known hand supplied."""
    named = list(draft.deal.melds or ())
    if same := meld if meld in named else next((m for m in named if could_be(m, meld)), None):
        named.remove(same)
    without = draft.with_deal(melds=tuple(named))
    found = without.melds[len(named) :]
    held = next((each for each in reversed(found) if could_be(meld, each)), None)
    return replace(without, undeclared=(*draft.undeclared, held)) if held else without


def _with_bids(draft: Draft, bids: tuple[Bid, ...]) -> Draft:
    draft = draft.with_deal(bids=bids or None, exchange=None)
    bidding = draft.bidding
    if bidding and bidding.taker is not None:
        return replace(draft.with_deal(taker=bidding.taker, trump=bidding.trump), redeal=False)
    return draft


def _with_hand(draft: Draft, seat: int, hand: Cards) -> Draft:
    hands = _put(draft.deal.hands or (None,) * draft.seating.players, seat, hand or None)
    return draft.with_deal(hands=hands if any(hands) else None)


def _toggle_in_hand(draft: Draft, seat: int, card: Card) -> Draft:
    hand = _toggled(draft.deal.known_hands.get(seat, ()), card)
    return _with_hand(draft, seat, hand) if len(hand) <= draft.hand_size else draft


def _play(draft: Draft, card: Card) -> Draft:
    played, mending = draft.played, draft.subject
    if mending is not None and mending < len(played):
        # Two cards entered in each other's place are mended in one go.
        if card in played:
            played = _put(played, played.index(card), played[mending])
        played = _put(played, mending, card)
    elif card not in played and not draft.played_out:
        played = (*played, card)
    draft = replace(draft, played=played, subject=None)
    return _show(draft, View.COUNTS) if draft.played_out and not play_fault(draft) else draft


def _toggle_in_pile(draft: Draft, seat: int, card: Card) -> Draft:
    piles = _put(draft.piles, seat, _toggled(draft.piles[seat], card))
    return count_pile(replace(draft, piles=piles), seat)
