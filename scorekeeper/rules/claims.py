"""Whether declared melds can be true, and if not, why not."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, combinations, permutations

from .cards import DECK, RANKS, Card, Cards, Suit
from .errors import BadMeld, Refusal
from .layouts import Known, Layouts
from .melds import (
    RUN_POINTS,
    Bela,
    Meld,
    Run,
    SuitRole,
    bela_suits,
    could_be,
    find_melds,
    possible_cards,
)


def check_claims(melds: Sequence[Meld], known: Known) -> tuple[Meld, ...]:
    """Refuse impossible melds. Returns them with the details that known hands supply."""
    _check_each(melds, known.hand_size)
    filled = list(melds)
    for seat, hand in known.hands.items():
        places = [index for index, meld in enumerate(melds) if meld.player == seat]
        fitted = _fit_to_hand([melds[index] for index in places], hand, known.trump)
        for index, meld in zip(places, fitted, strict=True):
            filled[index] = meld
    if not _can_be_dealt(filled, known):
        raise _explain(_culprits(filled, known), known)
    return tuple(filled)


def _check_each(melds: Sequence[Meld], hand_size: int) -> None:
    seen: list[Meld] = []
    for meld in melds:
        if not isinstance(meld, Run):
            if meld in seen:
                raise Refusal(BadMeld.TWICE, seat=meld.player, melds=(meld,))
        elif meld.length not in RUN_POINTS:
            raise Refusal(BadMeld.LENGTH, seat=meld.player, found=meld.length)
        elif not meld.tops:
            raise Refusal(BadMeld.TOP, seat=meld.player, melds=(meld,), rank=RANKS[meld.length - 1])
        seen.append(meld)
        runs = tuple(run for run in seen if isinstance(run, Run) and run.player == meld.player)
        if sum(run.length for run in runs) > hand_size:
            raise Refusal(BadMeld.HAND_TOO_SMALL, seat=meld.player, melds=runs, expected=hand_size)


def _fit_to_hand(declared: list[Meld], hand: Cards, trump: Suit | None) -> list[Meld]:
    if not declared:
        return []
    seat = declared[0].player
    held = find_melds(seat, hand, trump)
    if trump is None and bela_suits(hand):
        held += (Bela(seat),)
    runs = [meld for meld in declared if isinstance(meld, Run)]
    held_runs = [meld for meld in held if isinstance(meld, Run)]
    fits = [
        order
        for order in permutations(range(len(held_runs)), len(runs))
        if all(could_be(run, held_runs[i], trump) for run, i in zip(runs, order, strict=True))
    ]
    missing = [meld for meld in declared if not any(could_be(meld, real, trump) for real in held)]
    if missing or not fits:
        raise Refusal(BadMeld.NOT_IN_HAND, seat=seat, melds=tuple(missing[:1] or runs))
    # Held runs come strongest first, so the lowest places are the strongest fit.
    strongest = iter(min(fits, key=sorted))
    return [
        _filled_in(meld, held_runs[next(strongest)], trump) if isinstance(meld, Run) else meld
        for meld in declared
    ]


def _filled_in(declared: Run, held: Run, trump: Suit | None) -> Run:
    # While the trumps are unknown, "not in trumps" says more than the suit would.
    if trump is None and isinstance(declared.suit, SuitRole):
        return replace(held, suit=declared.suit)
    return held


def _can_be_dealt(melds: Sequence[Meld], known: Known) -> bool:
    groups = known.alike_trumps(melds)
    return not melds or any(Layouts(melds, known, alike[0]).exist() for alike in groups)


def _culprits(melds: list[Meld], known: Known) -> tuple[Meld, ...]:
    """A small part of the melds that is still impossible, if there is one."""
    seats = dict.fromkeys(meld.player for meld in melds)
    hands = ([meld for meld in melds if meld.player == seat] for seat in seats)
    pairs = ([a, b] for a, b in combinations(dict.fromkeys(melds), 2) if a.player != b.player)
    part = next((part for part in chain(hands, pairs) if not _can_be_dealt(part, known)), None)
    if part is None:
        return tuple(melds)
    for index in reversed(range(len(part))):
        fewer = part[:index] + part[index + 1 :]
        if not _can_be_dealt(fewer, known):
            part = fewer
    return tuple(part)


def _explain(melds: tuple[Meld, ...], known: Known) -> Refusal:
    seat = melds[0].player
    if all(meld.player == seat for meld in melds):
        return _explain_one_hand(melds, known)
    match melds:
        case (first, second):
            clashes = [
                set(mine) & set(theirs)
                for trump in known.possible_trumps
                for mine in possible_cards(first, trump)
                for theirs in possible_cards(second, trump)
            ]
            if cards := set.intersection(*clashes):
                return Refusal(BadMeld.SHARED_CARD, melds=melds, card=max(cards, key=DECK.index))
            if ranks := set.intersection(*({card.rank for card in clash} for clash in clashes)):
                return Refusal(BadMeld.SHARED_RANK, melds=melds, rank=max(ranks, key=RANKS.index))
    return Refusal(BadMeld.NOT_IN_ONE_DECK, melds=melds)


def _explain_one_hand(melds: tuple[Meld, ...], known: Known) -> Refusal:
    seat = melds[0].player
    if _can_be_dealt(melds, replace(known, hand_size=len(DECK))):
        return Refusal(BadMeld.HAND_TOO_SMALL, seat=seat, melds=melds, expected=known.hand_size)
    own = {seat: known.held().get(seat, ())}
    if not _can_be_dealt(melds, Known(len(DECK), known.trump, own)):
        return Refusal(BadMeld.SPLIT_RUN, seat=seat, melds=melds)
    owners = {card: other for other, hand in known.held().items() for card in hand if other != seat}
    blocked: list[set[Card]] = [
        {card for card in cards if card in owners or card == known.in_talon(trump)}
        for trump in known.possible_trumps
        for cards in possible_cards(melds[0], trump)
    ]
    if cards := set.intersection(*blocked):
        card = max(cards, key=DECK.index)
        fault = BadMeld.CARD_IN_OTHER_HAND if card in owners else BadMeld.CARD_IN_TALON
        return Refusal(fault, seat=seat, other_seat=owners.get(card), melds=melds[:1], card=card)
    return Refusal(BadMeld.NOT_IN_ONE_DECK, melds=melds)
