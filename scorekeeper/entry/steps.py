"""The steps that make a deal. Each is a few words, such as "meld p-anna run.3", held by a button.

A draft is its steps, replayed. So Undo only has to leave out the last one.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from scorekeeper.faults import BadInput, BadRequest
from scorekeeper.record.notation import meld_code, read_bid, read_card, read_meld_code, read_suit
from scorekeeper.record.values import read_within
from scorekeeper.rules.bidding import Bid
from scorekeeper.rules.cards import DECK, Card, Cards, in_deck_order
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.hands import exchanged
from scorekeeper.rules.melds import Meld, Run, could_be, declared_and_shown

from .draft import Draft, is_same_meld, put

# Several times what a deal takes with every card entered.
MOST_STEPS = 500
_MOST_MELDS = 40


def with_step(draft: Draft, step: str) -> Draft:
    """A step that changes nothing is not kept, so that Undo always takes something back."""
    changed = _taken(draft, step.split())
    return draft if changed == draft else replace(changed, steps=(*draft.steps, step))


def with_steps(draft: Draft, steps: Iterable[str]) -> Draft:
    """Leaves out a step that no longer fits, such as one of a player who has left."""
    for step in steps:
        with suppress(Refusal):
            draft = with_step(draft, step)
    return draft


def undone(draft: Draft) -> Draft:
    return with_steps(draft.without_steps(), draft.steps[:-1])


def meld_step(verb: str, meld: Meld, people: Sequence[str]) -> str:
    return f"{verb} {people[meld.player]} {meld_code(meld)}"


def steps_before_melds(deal: Played, people: Sequence[str]) -> list[str]:
    """In the order in which a table takes them."""
    steps = [] if deal.dealer is None else [f"dealer {people[deal.dealer]}"]
    if deal.upcard:
        steps += [f"upcard {deal.upcard}", *(f"bid {bid}" for bid in deal.bids or ())]
    if deal.exchange is not None:
        steps.append(f"exchange {people[deal.exchange]}")
    if deal.taker is not None:
        steps.append(f"taker {people[deal.taker]}")
    if deal.trump:
        steps.append(f"trump {deal.trump}")
    for seat, hand in deal.known_hands.items():
        steps += [f"hand {people[seat]} {card}" for card in hand]
    return steps


def holding(draft: Draft, deal: Played) -> Draft:
    """With the steps that give this deal, in place of its own."""
    people = draft.people
    draft = with_steps(draft.without_steps(), steps_before_melds(deal, people))
    if deal.melds is None:
        return draft
    # A meld that is found in a hand is not named, so that it goes on following that hand.
    found = draft.found_melds
    kept_back = declared_and_shown(deal.melds, found, draft.deal.trump)[len(deal.melds) :]
    steps = [meld_step("meld", meld, people) for meld in deal.melds if meld not in found]
    return with_steps(draft, steps + [meld_step("withhold", meld, people) for meld in kept_back])


def read_place(value: object, key: str = "index") -> int:
    return read_within(value, key, range(2 * len(DECK)))


def _taken(draft: Draft, words: list[str]) -> Draft:
    played = draft.played
    match words:
        case ["dealer", *person]:
            return _with_dealer(draft, draft.seat_of(person[0]) if person else None)
        case ["taker", person]:
            seat = draft.seat_of(person)
            return draft.with_deal(taker=seat) if seat in draft.seating.active else draft
        case ["trump", suit]:
            return draft.with_deal(trump=read_suit(suit, "trump"))
        case ["meld", person, code]:
            return _declaring(draft, read_meld_code(code, draft.seat_of(person)))
        case ["withdraw", person, code]:
            return _withdrawing(draft, read_meld_code(code, draft.seat_of(person)))
        case ["withhold", person, code]:
            meld = read_meld_code(code, draft.seat_of(person))
            return replace(draft, undeclared=(*draft.undeclared, meld))
        case ["detail", *runs]:
            return _detailing(draft, runs)
        case ["upcard", card]:
            return _without_bids(draft).with_deal(upcard=read_card(card, "upcard"))
        case ["bid", bid]:
            return _with_bid(draft, read_bid(bid, "bids"))
        case ["exchange", *person]:
            return _with_exchange(draft, draft.seat_of(person[0]) if person else None)
        case ["hand", person, card]:
            seat = draft.seat_of(person)
            hand = _toggled(draft.deal.known_hands.get(seat, ()), read_card(card, "card"))
            return _with_hand(draft, seat, hand)
        case ["pile", person, card]:
            seat = draft.seat_of(person)
            pile = _toggled(draft.piles[seat], read_card(card, "card"))
            return replace(draft, piles=put(draft.piles, seat, pile))
        case ["play", card]:
            return _playing(draft, read_card(card, "card"), len(played))
        case ["missed", place, card]:
            return _playing(draft, read_card(card, "card"), read_place(place))
        case ["mend", place, card]:
            return _mending(draft, read_card(card, "card"), read_place(place))
        case ["unplay", place]:
            index = read_place(place)
            return _with_played(draft, played[:index] + played[index + 1 :])
        case ["excuse", card]:
            return replace(draft, excused=in_deck_order({*draft.excused, read_card(card, "card")}))
        case ["clear", "bids"]:
            return _without_bids(draft)
        case ["clear", "hand", person]:
            return _with_hand(draft, draft.seat_of(person), ())
        case ["clear", "tricks"]:
            return _with_played(draft, ())
    raise Refusal(BadRequest.UNREADABLE)


def _with_dealer(draft: Draft, dealer: int | None) -> Draft:
    draft = draft.with_deal(dealer=dealer)
    return draft if draft.deal.taker in draft.seating.active else draft.with_deal(taker=None)


def _declaring(draft: Draft, meld: Meld) -> Draft:
    for held in draft.found_melds:
        if draft.is_undeclared(held) and could_be(meld, held, draft.deal.trump):
            others = tuple(other for other in draft.undeclared if not is_same_meld(held, other))
            return replace(draft, undeclared=others)
    named = draft.deal.melds or ()
    # Only a run can be held twice.
    if (meld in draft.melds and not isinstance(meld, Run)) or len(named) >= _MOST_MELDS:
        return draft
    return draft.with_deal(melds=(*named, meld))


def _withdrawing(draft: Draft, meld: Meld) -> Draft:
    """`meld` is as it was shown, which may be with details that a known hand supplied."""
    named = list(draft.deal.melds or ())
    if meld in named:
        named.remove(meld)
    elif vague := next((each for each in named if could_be(each, meld, draft.deal.trump)), None):
        named.remove(vague)
    draft = draft.with_deal(melds=tuple(named) or None)
    # Or else the hand would declare it in the named one's place.
    found = reversed(draft.melds[len(named) :])
    held = next((each for each in found if could_be(meld, each, draft.deal.trump)), None)
    return replace(draft, undeclared=(*draft.undeclared, held)) if held else draft


def _detailing(draft: Draft, runs: list[str]) -> Draft:
    """An answer to a question. Each run that it concerns is a player, a code and a place."""
    named = draft.deal.melds or ()
    for person, code, index in zip(runs[::3], runs[1::3], runs[2::3], strict=False):
        run, place = read_meld_code(code, draft.seat_of(person)), read_place(index)
        # Another phone may have changed the list since the question was drawn.
        if place < len(named) and could_be(named[place], run, draft.deal.trump):
            named = put(named, place, run)
    return draft.with_deal(melds=named or None)


def _with_bid(draft: Draft, bid: Bid) -> Draft:
    if (before := draft.bidding) is None:
        return draft
    after = before.after(bid)
    draft = draft.with_deal(bids=(*(draft.deal.bids or ()), bid))
    return draft if after.taker is None else draft.with_deal(taker=after.taker, trump=after.trump)


def _without_bids(draft: Draft) -> Draft:
    """The taker and the trumps stay, as the table may only want to be rid of wrong bids."""
    return _with_exchange(draft, None).with_deal(upcard=None, bids=None)


def _with_exchange(draft: Draft, seat: int | None) -> Draft:
    """A known hand follows the exchange, and goes back if that is withdrawn."""
    upcard, before = draft.deal.upcard, draft.deal.exchange
    if upcard and before is not None and (hand := draft.deal.known_hands.get(before)):
        draft = _with_hand(draft, before, exchanged(hand, upcard, back=True))
    if upcard and seat is not None and (hand := draft.deal.known_hands.get(seat)):
        draft = _with_hand(draft, seat, exchanged(hand, upcard, back=False))
    return draft.with_deal(exchange=seat)


def _toggled(cards: Cards, card: Card) -> Cards:
    return in_deck_order(set(cards) ^ {card})


def _with_hand(draft: Draft, seat: int, hand: Cards) -> Draft:
    if len(hand) > draft.hand_size:
        raise Refusal(BadInput.HAND_FULL, expected=draft.hand_size)
    if not hand:
        draft = replace(draft, undeclared=tuple(m for m in draft.undeclared if m.player != seat))
    nobodys = (None,) * draft.seating.players
    hands = put(draft.deal.hands or nobodys, seat, in_deck_order(hand) or None)
    return draft.with_deal(hands=hands if any(hands) else None)


def _playing(draft: Draft, card: Card, place: int) -> Draft:
    if card in draft.played or draft.played_out or not draft.deal.trump:
        return draft
    return _with_played(draft, (*draft.played[:place], card, *draft.played[place:]))


def _mending(draft: Draft, card: Card, place: int) -> Draft:
    played = draft.played
    if place >= len(played):
        return draft
    # Two cards that were entered in each other's place are mended in one go.
    if card in played:
        played = put(played, played.index(card), played[place])
    return _with_played(draft, put(played, place, card))


def _with_played(draft: Draft, played: Cards) -> Draft:
    """A card that is taken out is judged anew if it comes again."""
    excused = tuple(card for card in draft.excused if card in played)
    return replace(draft, played=played, excused=excused)
