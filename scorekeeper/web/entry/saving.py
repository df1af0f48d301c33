"""Saving entries: one from a form, or all that have waited on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.entry.buttons import ANOTHER_DEAL, SAVES, pressed, verb_of
from scorekeeper.entry.doubts import deal_to_save
from scorekeeper.entry.fields import Fields
from scorekeeper.entry.finishing import as_played
from scorekeeper.faults import BadRequest, Stale
from scorekeeper.rules.deal import Deal, Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id

from . import storing
from .opened import Entry, correction, read_entry
from .seats import have_changed


@dataclass
class Saving:
    # The ids of the entries that the server has now.
    saved: list[str] = field(default_factory=list)
    # Set if they wait there in a conflict.
    conflict: int | None = None
    # The first entry that was not taken: as it comes back, as it was sent, and why.
    refused: tuple[Entry, Fields, Refusal] | None = None


def save(sent: Sequence[Fields], stored: StoredGame, correcting: str | None) -> Saving:
    saving, ready, in_turn = Saving(), list[tuple[Entry, Fields, Deal]](), None
    for fields in sent:
        button = fields.get("do", "save")
        if (verb := verb_of(button)) not in SAVES:
            raise Refusal(BadRequest.UNREADABLE)
        entry = read_entry(fields, stored, correcting, in_turn)
        entry = replace(entry, draft=pressed(entry.draft, button))
        if entry.is_shared:
            # It is the deal on the table, so it comes after any penalty written since it began.
            entry = entry.caught_up()
        try:
            if have_changed(fields, stored):
                raise Refusal(Stale.PLAYERS)
            if not entry.is_coming_deal:
                saving.conflict = _save_in_place(entry, verb, fields)
                saving.saved.append(entry.place.deal_id)
                continue
            deal = _deal(entry, verb, fields)
            if not ready and not button.endswith(ANOTHER_DEAL):
                taker = entry.draft.deal.taker if isinstance(deal, Played) else None
                storing.ask_if_closed(stored, deal)
                storing.ask_if_just_written(stored, fields, deal, taker)
            ready.append((entry, fields, deal))
            in_turn = entry.draft.seating.next()
        except Refusal as refusal:
            saving.refused = (_for_another_try(entry, refusal), fields, refusal)
            break
    if ready:
        _append(ready, saving)
    return saving


def _deal(entry: Entry, verb: str, fields: Fields) -> Deal:
    deal = deal_to_save(entry.draft, verb, entry.corrected, fields.get("told") or None)
    return replace(deal, id=entry.place.deal_id, dealer=entry.draft.seating.dealer)


def _append(ready: list[tuple[Entry, Fields, Deal]], saving: Saving) -> None:
    first, first_fields, _ = ready[0]
    try:
        saving.conflict = storing.append(first.stored, first.place, [deal for _, _, deal in ready])
    except Refusal as refusal:
        saving.refused = (first, first_fields, refusal)
        return
    saving.saved += [entry.place.deal_id for entry, _, _ in ready]
    storing.note_habits(ready[-1][0].draft)


def _save_in_place(entry: Entry, verb: str, fields: Fields) -> int | None:
    if not entry.correcting:
        storing.insert(entry.stored, entry.place, _deal(entry, verb, fields))
    elif verb == "redeal" or not _is_unchanged(entry):
        deal = replace(_deal(entry, verb, fields), id=entry.correcting)
        move = "move_later_dealers" in fields
        return storing.correct(entry.stored, entry.place.revision, deal, move_later_dealers=move)
    return None


def _is_unchanged(entry: Entry) -> bool:
    """Compared as drafts, since a draft spells out what a record may leave unsaid."""
    written = entry.corrected and entry.corrected.deal
    if not isinstance(written, Played):
        return False
    return as_played(entry.draft) == as_played(correction(entry.stored, written).draft)


def _for_another_try(entry: Entry, refusal: Refusal) -> Entry:
    """Having been told what has changed, the user may save again."""
    if refusal.fault is not Stale.REMOVED:
        return entry
    place = replace(entry.place, deal_id=new_id(), before=None)
    return replace(entry, correcting=None, place=place).caught_up()
