"""Saving entries: one from a form, or all that have waited on a phone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from scorekeeper.entry import read_command
from scorekeeper.entry.draft import Draft
from scorekeeper.entry.fields import Fields, Place, from_first_release, is_live, seat_order
from scorekeeper.entry.finishing import Save, SaveAsMeant, deal_to_save
from scorekeeper.faults import BadRequest, Doubt, Stale
from scorekeeper.rules.deal import Deal, Played, Redeal
from scorekeeper.rules.errors import Declined, Outage, Refusal
from scorekeeper.rules.seating import Seating
from scorekeeper.sheet.ledger import as_entered
from scorekeeper.storage import tables
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.sync import corrections, edits, outbox
from scorekeeper.sync.outbox import QueuedDeal
from scorekeeper.sync.reconcile import Result
from scorekeeper.web import device
from scorekeeper.web.context import database, table

from .opened import Entry, correction, read_entry

_JUST_NOW = timedelta(minutes=3)


@dataclass
class Saving:
    # The ids of the entries that the server has now.
    saved: list[str] = field(default_factory=list)
    # Set if they wait there in a conflict.
    conflict: int | None = None
    # The first entry that was not taken: as it comes back, as it was sent, and why.
    refused: tuple[Entry, Fields, Refusal] | None = None


def save(sent: Sequence[Fields], stored: StoredGame, correcting: str | None) -> Saving:
    saving, ready, in_turn = Saving(), list[tuple[Entry, Fields, QueuedDeal]](), None
    for fields in sent:
        entry, command = _readied(fields, stored, correcting, in_turn)
        try:
            if seat_order(fields, stored.game) is None:
                raise Refusal(Stale.PLAYERS)
            if not entry.is_coming_deal:
                _save_in_place(entry, fields)
                saving.saved.append(entry.place.deal_id)
                continue
            if not ready and (is_live(fields) or not from_first_release(fields)):
                _ask_if_just_written(entry, fields, command)
            ready.append((entry, fields, _queued(entry, fields)))
            in_turn = entry.draft.seating.next()
        except Refusal as refusal:
            saving.refused = (_for_another_try(entry, refusal), fields, refusal)
            break
    if ready:
        _write(ready, saving)
    if saving.saved and not correcting:
        device.note_written(saving.saved)
    return saving


def _readied(
    fields: Fields, stored: StoredGame, correcting: str | None, in_turn: Seating | None
) -> tuple[Entry, Save]:
    entry = read_entry(fields, stored, correcting, in_turn)
    command = read_command(fields.get("do", str(Save())), len(stored.game.players))
    if not isinstance(command, Save):
        raise Refusal(BadRequest.UNREADABLE)
    return replace(entry, draft=command.readied(entry.draft)), command


def _deal(entry: Entry, fields: Fields) -> Deal:
    return deal_to_save(entry.draft, asking=not from_first_release(fields))


def _ask_if_just_written(entry: Entry, fields: Fields, command: Save) -> None:
    """The deal before is the same as this one, and came from another phone a moment ago."""
    stored, rivals = entry.stored, entry.rivals
    if outbox.is_known(database(), stored, entry.place.deal_id):
        return
    seen = stored.score.lines[: rivals[0].number - 1 if rivals else None]
    if not seen or isinstance(command, SaveAsMeant):
        return
    since = _entered(fields) - _JUST_NOW
    twin = outbox.twin_written(database(), stored, seen[-1], entry.draft.finished(), since)
    if twin and not device.has_written(twin.outcome.deal.id):
        raise Refusal(Doubt.JUST_WRITTEN, found=stored.score.deal_number(twin))


def _queued(entry: Entry, fields: Fields) -> QueuedDeal:
    deal = replace(_deal(entry, fields), id=entry.place.deal_id, dealer=entry.draft.seating.dealer)
    return QueuedDeal(deal, _entered(fields), mends="mends" in fields)


def _entered(fields: Fields) -> datetime:
    """By this machine's clock, as the phone's may be wrong."""
    waited = fields.get("waited", "")[:8]
    return datetime.now(UTC) - timedelta(seconds=int(waited) if waited.isdecimal() else 0)


def _write(ready: list[tuple[Entry, Fields, QueuedDeal]], saving: Saving) -> None:
    (first, fields, _), last = ready[0], ready[-1][0]
    place, deals = first.place, [queued for _, _, queued in ready]
    try:
        saving.conflict = outbox.deliver(
            database(), table(), first.stored, place.revision, place.follows, deals
        )
    except Refusal as refusal:
        saving.refused = (first, fields, refusal)
        return
    saving.saved += [entry.place.deal_id for entry, _, _ in ready]
    _note_habits(last.draft)


def _mode_of(draft: Draft) -> str:
    return "card_points" if draft.by_card_points else "counts"


def remember_mode(draft: Draft) -> None:
    tables.choose_mode(database(), table(), _mode_of(draft))


def _note_habits(draft: Draft) -> None:
    # The deal is safe, so failing to note a habit must not look like a refusal.
    with suppress(Declined, Outage):
        if any(draft.typed) and _mode_of(draft) != table().entry_mode:
            remember_mode(draft)
        if draft.tools and draft.tools[0] != tables.entry_tool(database(), table()):
            tables.update(database(), table(), entry_tool=draft.tools[0].value)


def _save_in_place(entry: Entry, fields: Fields) -> None:
    stored, draft = entry.stored, entry.draft
    if not entry.correcting:
        insert(stored, entry.place, _deal(entry, fields))
    elif not _unchanged(entry):
        deal = replace(_deal(entry, fields), id=entry.correcting, dealer=draft.seating.dealer)
        move = "move_later_dealers" in fields
        correct(stored, entry.place.revision, deal, move_later_dealers=move)


def correct(stored: StoredGame, seen: int, deal: Deal, *, move_later_dealers: bool = False) -> None:
    """`seen` is the revision at which the correction was begun."""
    if (line := stored.score.line_of(deal.id)) is None:
        raise Refusal(Stale.REMOVED)
    where = (database(), table(), stored.number, seen)
    outcome = corrections.apply(*where, deal, move_later_dealers=move_later_dealers)
    if outcome.result is Result.CONFLICT:
        raise Refusal(Stale.OTHER_VERSION, found=as_entered(line.outcome.deal, stored.game.players))


def insert(stored: StoredGame, place: Place, deal: Deal) -> None:
    """For a forgotten deal or an adjustment, which no other phone would have written too."""
    if place.before and stored.score.line_of(place.before) is None:
        raise Refusal(Stale.REMOVED)
    deal = replace(deal, id=place.deal_id)
    edits.add(database(), table(), stored.number, stored.revision, deal, before=place.before)


def _unchanged(entry: Entry) -> bool:
    """Compared as drafts, since a draft spells out what a record may leave unsaid."""
    stored: Deal | None = entry.anchor and entry.anchor.outcome.deal
    if not isinstance(stored, Played | Redeal):
        return False
    mine = entry.draft.with_deal(id=stored.id, unchecked=False)
    return mine.finished() == correction(entry.stored, stored).draft.finished()


def _for_another_try(entry: Entry, refusal: Refusal) -> Entry:
    """Having been told what has changed, the user may save again."""
    if refusal.fault is Stale.REMOVED:
        place = replace(entry.place, deal_id=new_id(), before=None)
        entry = replace(entry, correcting=None, place=place)
    told = refusal.fault in (Stale.OTHER_VERSION, Stale.REMOVED)
    return entry.caught_up() if told else entry
