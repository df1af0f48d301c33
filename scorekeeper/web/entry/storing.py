"""All that the entry asks of the stored game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from flask import flash

from scorekeeper.entry.doubts import Asked
from scorekeeper.entry.draft import Draft, View
from scorekeeper.entry.fields import MODES, Fields, Place
from scorekeeper.faults import Stale
from scorekeeper.rules.deal import Deal, Played
from scorekeeper.rules.errors import Declined, Outage, Refusal
from scorekeeper.rules.game import Line
from scorekeeper.rules.reseating import with_inserted
from scorekeeper.sheet.ledger import as_entered
from scorekeeper.storage import games, playing, tables
from scorekeeper.storage.changes import Action
from scorekeeper.storage.games import StoredGame
from scorekeeper.sync import corrections, edits, outbox
from scorekeeper.sync.reconcile import Result
from scorekeeper.web import device
from scorekeeper.web.change_words import change_name
from scorekeeper.web.context import database, game_number, stored_game, table
from scorekeeper.words.outcomes import changed_ending
from scorekeeper.words.voice import _

_JUST_NOW = timedelta(minutes=3)


def game_even_if_deleted() -> StoredGame:
    """Deals for a game that was deleted meanwhile must still get somewhere."""
    with database().reading() as db:
        return games.select(db, table(), game_number(), even_deleted=True)


def written_since(stored: StoredGame, place: Place) -> tuple[Line, ...]:
    """The deals at the end of the game that the form's writer has not seen."""
    return outbox.rivals(database(), stored, place.revision, place.follows)


def share(stored: StoredGame, deal: Played | None) -> StoredGame:
    """Makes it the deal being played. None ends that."""
    return playing.put(database(), table(), stored.number, deal, stored.revision)


def ask_if_just_written(stored: StoredGame, fields: Fields, deal: Deal) -> None:
    """The deal before is the same as this one, and came from another phone a moment ago."""
    place = Place.read(fields)
    unseen = written_since(stored, place)
    seen = stored.score.lines[: unseen[0].number - 1 if unseen else None]
    if not seen or outbox.is_known(database(), stored, place.deal_id):
        return
    twin = outbox.twin_written(database(), stored, seen[-1], deal, _entered(fields) - _JUST_NOW)
    if twin and not device.has_written(twin.outcome.deal.id):
        raise Refusal(Asked.JUST_WRITTEN, found=stored.score.deal_number(twin))


def append(stored: StoredGame, deals: Sequence[tuple[Fields, Deal]]) -> int | None:
    """Writes one phone's new deals. Returns the conflict in which some of them wait, if any."""
    place = Place.read(deals[0][0])
    queue = [outbox.QueuedDeal(deal, _entered(f), mends=bool(f.get("mends"))) for f, deal in deals]
    conflict = outbox.deliver(database(), table(), stored, place.revision, place.follows, queue)
    device.note_written(fields["deal_id"] for fields, _deal in deals)
    return conflict


def _entered(fields: Fields) -> datetime:
    """By this machine's clock, as the phone's may be wrong."""
    waited = fields.get("waited", "")[:8]
    return datetime.now(UTC) - timedelta(seconds=int(waited) if waited.isdecimal() else 0)


def correct(stored: StoredGame, seen: int, deal: Deal, *, move_later_dealers: bool = False) -> None:
    """`seen` is the revision at which the correction was begun."""
    if (line := stored.score.line_of(deal.id)) is None:
        raise Refusal(Stale.REMOVED)
    where = (database(), table(), stored.number, seen)
    outcome = corrections.apply(*where, deal, move_later_dealers=move_later_dealers)
    if outcome.result is Result.CONFLICT:
        raise Refusal(Stale.OTHER_VERSION, found=as_entered(line.outcome.deal, stored.game.players))
    tell_of_the_ending(stored)


def insert(stored: StoredGame, place: Place, deal: Deal) -> None:
    """For a forgotten deal or an adjustment, which no other phone would have written too."""
    deal = replace(deal, id=place.deal_id)
    if place.before is None:
        edits.add(database(), table(), stored.number, stored.revision, deal)
    elif stored.score.line_of(place.before) is None:
        raise Refusal(Stale.REMOVED)
    elif stored.score.line_of(deal.id) is None:
        game = with_inserted(stored.score, stored.index_of(place.before), deal)
        with games.changing(database(), table(), stored.number, stored.revision) as (db, now):
            games.commit(db, table(), now, game, Action.ADD, deal.id)
        tell_of_the_ending(stored)


def tell_of_the_ending(before: StoredGame) -> None:
    """After a change to what was written: the next page says if the game now ends otherwise."""
    if news := changed_ending(before.score, stored_game().score):
        flash(news, "ending")


def last_change(stored: StoredGame) -> str | None:
    """The name of what Undo would take back between two deals."""
    change, score = stored.to_undo, stored.score
    # At a tournament's table, it was the organiser who changed a name.
    if change is None or (table().tournament and change.action is Action.RENAME):
        return None
    line = score.line_of(change.deal_id) if change.action is Action.ADD else None
    if number := line and score.deal_number(line):
        return _("Deal %(number)s", number=number)
    return change_name(change, stored.game)


def counts_card_points() -> bool | None:
    """None until the table has written a deal."""
    return MODES[table().entry_mode] if tables.has_chosen_mode(database(), table()) else None


def tools_in_use() -> list[View]:
    """The ways of entering cards that the table used in its last deal with any."""
    used = (tables.entry_tool(database(), table()) or "").split()
    return [view for view in View if view in used]


def note_habits(draft: Draft) -> None:
    # The deal is safe, so failing to note a habit must not look like a refusal.
    with suppress(Declined, Outage):
        if any(draft.typed) and bool(draft.by_card_points) != counts_card_points():
            mode = "card_points" if draft.by_card_points else "counts"
            tables.choose_mode(database(), table(), mode)
        if draft.tools and draft.tools != tools_in_use():
            tables.update(database(), table(), entry_tool=" ".join(draft.tools))
