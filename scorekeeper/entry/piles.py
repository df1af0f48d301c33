"""Counting a pile of won cards into its player's field."""

from dataclasses import replace

from scorekeeper.rules.cards import points_of
from scorekeeper.rules.counts import count_parts

from .draft import Draft
from .preview import judgement_of


def count_pile(draft: Draft, seat: int) -> Draft:
    if draft.deal.trump is None:
        return draft
    parts = [points_of(draft.piles[seat], draft.deal.trump)]
    if not draft.by_card_points:
        melds = judgement_of(draft)[0].points(seat)
        parts = count_parts(parts[0], melds, last_trick=draft.last_trick == seat)
    typed, counted = list(draft.typed), list(draft.counted)
    typed[seat] = counted[seat] = "+".join(map(str, parts))
    return replace(draft, typed=tuple(typed), counted=tuple(counted))


def recounted(draft: Draft) -> Draft:
    """The melds, the trumps, the last trick or the mode may have changed since the counting."""
    for seat, counted in enumerate(draft.counted):
        if counted and counted == draft.typed[seat]:
            draft = count_pile(draft, seat)
    return draft
