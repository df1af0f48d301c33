"""Saving entries: one from a form, or all that have waited on a phone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from scorekeeper.entry.buttons import ANOTHER_DEAL, SAVES, pressed, verb_of
from scorekeeper.entry.doubts import Asked, deal_to_save
from scorekeeper.entry.draft import Draft
from scorekeeper.entry.fields import Fields, Place
from scorekeeper.entry.finishing import as_played
from scorekeeper.entry.sharing import unseen_melds
from scorekeeper.faults import BadRequest, Stale
from scorekeeper.history import deals
from scorekeeper.record.facts import Kind
from scorekeeper.rules.deal import Counts, Deal, Played
from scorekeeper.rules.errors import Declined, Outage, Refusal
from scorekeeper.sheet.ledger import as_entered
from scorekeeper.storage import changes, facts, listing, versions
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.web import device
from scorekeeper.web.context import table
from scorekeeper.words.shortening import table_names

from . import storing
from .opened import Entry, correction, last_seen, read_entry
from .seats import have_changed

_JUST_NOW = timedelta(minutes=1)


@dataclass
class Saving:
    # The ids of the entries that the server has now.
    saved: list[str] = field(default_factory=list)
    # Set if they wait there in a question.
    question: int | None = None
    # The first entry that was not taken, and why.
    refused: tuple[Entry, Refusal] | None = None


def save(sent: Sequence[Fields], stored: StoredGame, correcting: str | None) -> Saving:
    """New deals are written together, up to the first that is refused."""
    saving, in_turn = Saving(), None
    queue: list[tuple[Entry, Deal]] = []
    for fields in sent:
        entry = read_entry(fields, stored, correcting, in_turn)
        if verb_of(entry.button) not in SAVES:
            raise Refusal(BadRequest.UNREADABLE)
        entry = replace(entry, draft=pressed(entry.draft, entry.button))
        if entry.is_shared:
            # It is the deal on the table, so it comes after any penalty written since it began.
            entry = entry.caught_up()
        try:
            if have_changed(fields, stored):
                raise Refusal(Stale.PLAYERS)
            if entry.is_coming_deal:
                deal = _deal(entry)
                if not queue and verb_of(entry.button) == "save":
                    _ask_about_unseen_melds(entry, deal)
                if not queue and not entry.button.endswith(ANOTHER_DEAL):
                    _ask_if_closed(stored, deal)
                    _ask_if_just_written(stored, fields, deal)
                queue.append((entry, deal))
                in_turn = entry.draft.seating.next()
            else:
                saving.question = _save_in_place(entry)
                saving.saved.append(entry.place.deal_id)
        except Refusal as refusal:
            saving.refused = (_for_another_try(entry, refusal), refusal)
            break
    if queue:
        _append(queue, saving)
    return saving


def _deal(entry: Entry) -> Deal:
    told = entry.sent.get("told") or None
    deal = deal_to_save(entry.draft, verb_of(entry.button), entry.corrected, told)
    deal_id = entry.correcting or entry.place.deal_id
    return replace(deal, id=deal_id, dealer=entry.draft.seating.dealer)


def _ask_about_unseen_melds(entry: Entry, deal: Deal) -> None:
    """They were entered while this deal waited, so they may be its own or the next one's."""
    playing = entry.stored.playing
    if entry.rivals or not (playing and isinstance(deal, Played)):
        return
    # Whole counts have the melds in them already.
    if isinstance(deal.result, Counts) or playing.taker not in (None, deal.taker):
        return
    if unseen := unseen_melds(entry.draft, playing):
        raise Refusal(Asked.MELD_ELSEWHERE, melds=(unseen[0],))


def _ask_if_closed(stored: StoredGame, deal: Deal) -> None:
    """After a change of company, only a deal that was still on its way belongs on the old sheet."""
    later = listing.continuation(table(), stored)
    if later and not versions.that_added(table(), stored.id, deal.id):
        raise Refusal(Asked.SHEET_CLOSED)


def _ask_if_just_written(stored: StoredGame, fields: Fields, deal: Deal) -> None:
    """The deal before has the same taker, and came from another phone a moment ago."""
    seen = last_seen(stored, Place.read(fields))
    last = stored.score.line_of(seen.game.deals[-1].id) if seen.game.deals else None
    taker = deal.taker if isinstance(deal, Played) else None
    if last is None or type(last.outcome.deal) is not type(deal) or last.outcome.taker != taker:
        return
    if device.has_written(last.outcome.deal.id) or versions.that_added(table(), stored.id, deal.id):
        return
    # By this machine's clock, as the phone's may be wrong.
    waited = fields.get("waited", "")[:8]
    entered = datetime.now(UTC) - timedelta(seconds=int(waited) if waited.isdecimal() else 0)
    written = changes.that_added(table(), stored.id, last.outcome.deal.id)
    if written and written.at >= entered - _JUST_NOW:
        words = as_entered(last.outcome.deal, table_names(stored.game.players))
        raise Refusal(Asked.JUST_WRITTEN, found=stored.score.deal_number(last), expected=words)


def _append(queue: list[tuple[Entry, Deal]], saving: Saving) -> None:
    entries, new_deals = zip(*queue, strict=True)
    first: Entry = entries[0]
    try:
        seen = last_seen(first.stored, first.place)
        saving.question = deals.deliver(table(), seen, new_deals, first.stored.people).question
    except Refusal as refusal:
        saving.refused = (first, refusal)
        return
    ids = [entry.place.deal_id for entry in entries]
    saving.saved += ids
    device.note_written(ids)
    _note_habits(entries[-1].draft)


def _note_habits(draft: Draft) -> None:
    # The deal is safe, so failing to note a habit must not look like a refusal.
    with suppress(Declined, Outage):
        before = facts.habits(table())
        habits = dict(before)
        if any(draft.typed):
            habits["counting"] = "card_points" if draft.by_card_points else "counts"
        if draft.tools:
            habits["tools"] = " ".join(draft.tools)
        if habits != before:
            facts.set_now(table(), Kind.HABITS, "", habits)


def _save_in_place(entry: Entry) -> int | None:
    """A forgotten deal, or a correction. Returns the question in which it waits, if it must."""
    stored, place = entry.stored, entry.place
    if not entry.correcting:
        storing.insert(stored, place, _deal(entry))
    elif verb_of(entry.button) == "redeal" or not _is_unchanged(entry):
        move = "move_later_dealers" in entry.sent
        return storing.correct(stored, place.revision, _deal(entry), move_later_dealers=move)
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
