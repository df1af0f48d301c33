"""A draft beside the deal being played, which other phones may add to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar, cast

from scorekeeper.merge.lineage import content_of, digest
from scorekeeper.record import decode, encode, write_deal
from scorekeeper.record.deals import DealReader
from scorekeeper.rules.cards import Cards
from scorekeeper.rules.deal import Played
from scorekeeper.rules.melds import Meld
from scorekeeper.rules.reseating import reseat_deal

from .draft import Draft

Value = TypeVar("Value")

_SETTLED = ("dealer", "note", "taker", "trump", "upcard", "bids", "exchange")


def write_shared(playing: Played | None) -> str:
    """The deal being played as a form saw it, to tell later what others have changed."""
    return encode(write_deal(playing)) if playing else ""


def read_shared(text: str, order: Sequence[int]) -> Played:
    """`order` is the form's seats in the game's present order."""
    seen = DealReader(len(order)).playing(decode(text.encode())) if text else Played()
    return cast("Played", reseat_deal(seen, order))


def signed(deal: Played, entry_id: str) -> Played:
    """Its id tells that this entry wrote it, and that nobody has changed it since."""
    return replace(deal, id=digest([entry_id, content_of(deal)], 16))


def following(draft: Draft, seen: Played, playing: Played) -> Draft:
    """Takes over what has changed since `seen`, unless the draft has changed it too."""
    mine = draft.with_deal(note=draft.deal.note or None)
    old, new = (Draft.of(deal, draft.in_turn, draft.rules) for deal in (seen, playing))
    three = (mine.deal, old.deal, new.deal)
    settled = {key: _newer(*(getattr(deal, key) for deal in three)) for key in _SETTLED}
    seats = range(draft.seating.players)
    hands = tuple(_newer(*(deal.known_hands.get(seat) for deal in three)) for seat in seats)
    draft = draft.with_deal(**settled, hands=hands if any(hands) else None)
    if (old.melds, old.found_melds) == (new.melds, new.found_melds):
        return draft.settled()
    declared = _joined(mine.melds, old.melds, new.melds)
    return draft.settled().declaring(declared, _found_in(hands, mine, new))


def _found_in(hands: Sequence[Cards | None], mine: Draft, theirs: Draft) -> list[Meld]:
    """What either side found in the hands that are kept. A meld named here as well stays named."""
    named = set(mine.deal.melds or ()) & set(mine.found_melds)
    found = dict.fromkeys(
        meld
        for side in (mine, theirs)
        for meld in side.found_melds
        if side.deal.known_hands[meld.player] == hands[meld.player]
    )
    return [meld for meld in found if meld not in named]


def _newer(mine: Value, seen: Value, theirs: Value) -> Value:
    return theirs if mine == seen else mine


def _joined(mine: Sequence[Meld], seen: Sequence[Meld], theirs: Sequence[Meld]) -> tuple[Meld, ...]:
    """Theirs, with what was withdrawn and declared here. One that both have added counts once."""
    here, before, there = Counter(mine), Counter(seen), Counter(theirs)
    withdrawn = (before - here) - (before - there)
    melds = [*theirs, *((here - before) - (there - before)).elements()]
    for meld in withdrawn.elements():
        melds.remove(meld)
    return tuple(melds)
