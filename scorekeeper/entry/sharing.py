"""A draft beside the deal being played, which other phones may add to."""

from collections import Counter
from dataclasses import replace
from zlib import crc32

from scorekeeper.record import encode, write_deal
from scorekeeper.rules.deal import Played
from scorekeeper.rules.melds import Meld, could_be

from .draft import Draft
from .fields import read_steps, write_steps
from .steps import holding, with_steps

_SETTLED = ("dealer", "taker", "trump", "upcard", "bids", "exchange")


def write_shared(draft: Draft, playing: Played | None) -> str:
    """The deal being played as a form saw it, to tell later what others have changed."""
    return write_steps(holding(draft, playing).steps) if playing else ""


def signed(deal: Played, entry_id: str) -> Played:
    """Its id tells that this entry wrote it, and that nobody has changed it since."""
    content = encode(write_deal(replace(deal, id=entry_id)))
    return replace(deal, id=f"{crc32(content.encode()):08x}")


def following(draft: Draft, shared: str, playing: Played | None) -> Draft:
    """Takes over what others have changed since the form saw `shared`, unless it has too."""
    if playing and playing.note and not draft.note:
        draft = replace(draft, note=playing.note)
    if shared == write_shared(draft, playing):
        return draft
    seen = with_steps(draft.without_steps(), read_steps(shared))
    now = holding(draft, playing or Played())
    settled = {
        key: getattr(now.deal, key)
        for key in _SETTLED
        if getattr(draft.deal, key) == getattr(seen.deal, key)
    }
    hands = []
    for seat in range(len(draft.people)):
        mine, before, theirs = (each.deal.known_hands.get(seat) for each in (draft, seen, now))
        hands.append(theirs if mine == before else mine)
    not_yet_shared = Counter(draft.melds) - Counter(seen.melds) - Counter(now.melds)
    melds = (*now.melds, *not_yet_shared.elements())
    joined = holding(draft, replace(draft.deal, **settled, hands=tuple(hands), melds=melds))
    return with_steps(joined, _private_steps(draft))


def unseen_melds(draft: Draft, playing: Played | None) -> list[Meld]:
    """Those of the deal being played that the draft lacks, however much is known of each."""
    unseen = list(playing.melds or ()) if playing else []
    for own in draft.melds:
        if same := next((meld for meld in unseen if could_be(own, meld, draft.deal.trump)), None):
            unseen.remove(same)
    return unseen


def _private_steps(draft: Draft) -> list[str]:
    """Tricks and piles stay on their phone until the deal is saved."""
    steps = [f"play {card}" for card in draft.played]
    steps += [f"excuse {card}" for card in draft.excused]
    for person, pile in zip(draft.people, draft.piles, strict=True):
        steps += [f"pile {person} {card}" for card in pile]
    return steps
