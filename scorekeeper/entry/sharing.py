"""A draft beside the deal being played, which other phones may add to."""

from dataclasses import replace

from scorekeeper.record import decode, encode, write_deal
from scorekeeper.record.deals import DealReader
from scorekeeper.rules.deal import Played

from .draft import Draft

_SETTLED = ("dealer", "note", "taker", "trump", "upcard", "bids", "exchange", "hands", "melds")


def write_shared(playing: Played | None) -> str:
    """The deal being played as a form saw it, to tell later what others have changed."""
    return encode(write_deal(playing)) if playing else ""


def read_shared(text: str, players: int) -> Played:
    return DealReader(players).playing(decode(text.encode())) if text else Played()


def following(draft: Draft, seen: Played, playing: Played) -> Draft:
    """Takes over what has changed since `seen`, unless the draft has changed it too."""
    mine = draft.declared()
    changed = {
        key: getattr(playing, key)
        for key in _SETTLED
        if getattr(mine, key) == getattr(seen, key) != getattr(playing, key)
    }
    deal = replace(draft.deal, **changed)
    return draft.holding(deal) if "melds" in changed else replace(draft, deal=deal).settled()
