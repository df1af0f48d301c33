"""Taking a step, and sharing what it settles with the table."""

from contextlib import suppress
from dataclasses import replace

from scorekeeper.entry.answers import ChooseMode
from scorekeeper.entry.commands import Step
from scorekeeper.entry.draft import View
from scorekeeper.entry.sharing import signed
from scorekeeper.entry.steps import Look, take_step
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule, Declined, Unreadable
from scorekeeper.storage import playing
from scorekeeper.web.context import database, table

from .opened import Entry, new_entry
from .saving import remember_mode


def stepped(entry: Entry, step: Step) -> Entry:
    if entry.rivals and not (any(entry.draft.typed) or entry.draft.played):
        # Its deal was counted on another phone, and nothing here would be lost.
        fresh = new_entry(entry.stored, entry.stored.playing)
        entry = replace(fresh, draft=fresh.draft.showing(entry.draft.view))
    entry = replace(entry, draft=take_step(entry.draft, step))
    if isinstance(step, ChooseMode):
        remember_mode(entry.draft)
    if entry.rivals or not entry.is_coming_deal:
        return entry
    return entry if isinstance(step, Look) else _shared(entry)


def _shared(entry: Entry) -> Entry:
    """Melds found in a hand wait until it is put down, since they may stay undeclared."""
    stored = entry.stored
    if entry.draft.view is View.HANDS:
        return entry
    # What cannot be true stays on this phone, where the preview names it.
    with suppress(BrokenRule, Unreadable, Declined):
        declared = replace(entry.draft.declared(), id=None)
        if declared != replace(stored.playing or Played(), id=None):
            deal = None if declared == Played() else signed(declared, entry.place.deal_id)
            stored = playing.put(database(), table(), stored.number, deal, stored.revision)
    return replace(entry, stored=stored)
