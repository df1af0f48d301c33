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
from scorekeeper.history import deals, undo
from scorekeeper.history.saving import as_seen
from scorekeeper.history.sentences import change_name
from scorekeeper.record.facts import Kind
from scorekeeper.rules.deal import Deal, Played
from scorekeeper.rules.errors import Declined, Outage, Refusal
from scorekeeper.rules.game import Line
from scorekeeper.rules.reseating import order_by_name, reseat_deal
from scorekeeper.sheet.ledger import as_entered
from scorekeeper.storage import changes, facts, games, listing, versions
from scorekeeper.storage.changes import Action
from scorekeeper.storage.games import StoredGame
from scorekeeper.web import device
from scorekeeper.web.book.evening import gone_on_in
from scorekeeper.web.context import game_number, stored_game, table
from scorekeeper.words.outcomes import changed_ending
from scorekeeper.words.shortening import table_names
from scorekeeper.words.voice import _

_JUST_NOW = timedelta(minutes=1)


def game_even_if_deleted() -> StoredGame:
    """Deals for a game that was deleted meanwhile must still get somewhere."""
    return games.find(table(), game_number(), even_deleted=True)


def has_ended(stored: StoredGame) -> bool:
    """Whether no further deal is begun on this sheet."""
    return table().closed or stored.score.winner is not None or gone_on_in(stored) is not None


def _seen(stored: StoredGame, place: Place) -> StoredGame:
    return deals.last_seen(table(), stored, place.revision, place.follows)


def written_since(stored: StoredGame, place: Place) -> tuple[Line, ...]:
    """The deals at the end of the game that the form's writer has not seen."""
    return deals.unseen(stored, _seen(stored, place))


def share(stored: StoredGame, deal: Played | None) -> StoredGame:
    """Makes it the deal being played. None ends that."""
    return deals.set_playing(table(), stored.number, deal, stored.revision)


def ask_if_closed(stored: StoredGame, deal: Deal) -> None:
    """After a change of company, only a deal that was still on its way belongs on the old sheet."""
    later = listing.continuation(table(), stored)
    if later and not versions.that_added(table(), stored.id, deal.id):
        raise Refusal(Asked.SHEET_CLOSED, found=later.number)


def ask_if_just_written(stored: StoredGame, fields: Fields, deal: Deal, taker: int | None) -> None:
    """The deal before has the same taker, and came from another phone a moment ago."""
    seen = _seen(stored, Place.read(fields))
    last = stored.score.line_of(seen.game.deals[-1].id) if seen.game.deals else None
    if last is None or type(last.outcome.deal) is not type(deal) or last.outcome.taker != taker:
        return
    if device.has_written(last.outcome.deal.id) or versions.that_added(table(), stored.id, deal.id):
        return
    written = changes.that_added(table(), stored.id, last.outcome.deal.id)
    if written and written.at >= _entered(fields) - _JUST_NOW:
        words = as_entered(last.outcome.deal, table_names(stored.game.players))
        raise Refusal(Asked.JUST_WRITTEN, found=stored.score.deal_number(last), expected=words)


def _entered(fields: Fields) -> datetime:
    """By this machine's clock, as the phone's may be wrong."""
    waited = fields.get("waited", "")[:8]
    return datetime.now(UTC) - timedelta(seconds=int(waited) if waited.isdecimal() else 0)


def append(stored: StoredGame, place: Place, queue: Sequence[Deal]) -> int | None:
    """Writes one phone's new deals. Returns the question in which they wait, if they must."""
    saved = deals.deliver(table(), _seen(stored, place), queue, stored.people)
    device.note_written(deal.id or "" for deal in queue)
    return saved.question


def correct(
    stored: StoredGame, revision: int, deal: Deal, *, move_later_dealers: bool = False
) -> int | None:
    """It was begun at `revision`. Returns the question, if another phone has corrected it too."""
    if stored.score.line_of(deal.id) is None:
        raise Refusal(Stale.REMOVED)
    seen = as_seen(table(), stored, revision)
    deal = reseat_deal(deal, order_by_name(stored.people, seen.people))
    saved = deals.correct(table(), seen, deal, move_later_dealers=move_later_dealers)
    tell_of_the_ending(stored)
    return saved.question


def insert(stored: StoredGame, place: Place, deal: Deal) -> None:
    """For a forgotten deal or an adjustment, which goes onto the sheet as it is now."""
    deal = replace(deal, id=place.deal_id)
    with table().writing():
        now = stored_game()
        if deals.is_repeat(table(), now, deal):
            return
        if place.before is None:
            deals.check_not_over(now)
            deals.add(table(), stored, deal)
        elif stored.score.line_of(place.before) is None:
            raise Refusal(Stale.REMOVED)
        else:
            deals.insert(table(), stored, deal, place.before)
            tell_of_the_ending(stored)


def tell_of_the_ending(before: StoredGame) -> None:
    """After a change to what was written: the next page says if the game now ends otherwise."""
    if news := changed_ending(before.score, stored_game().score):
        flash(news, "ending")


def last_change(stored: StoredGame) -> str | None:
    """The name of what Undo would take back between two deals."""
    change, score = stored.to_undo, stored.score
    # At a tournament's table, it was the organiser who changed a name.
    if change is None or (table().tournament and change.action is Action.PLAYER):
        return None
    line = score.line_of(change.deal_id) if change.action is Action.ADD else None
    if number := line and score.deal_number(line):
        return _("Deal %(number)s", number=number)
    return change_name(table(), stored, change)


def change_is_newest(stored: StoredGame) -> bool:
    """Within a deal, Undo then takes back that change before any of the deal's steps."""
    return undo.is_after_last_step(table(), stored)


def counts_card_points() -> bool | None:
    """None until the table has written a deal."""
    return MODES.get(facts.habits(table())["counting"])


def tools_in_use() -> list[View]:
    """The ways of entering cards that the table used in its last deal with any."""
    used = facts.habits(table())["tools"].split()
    return [view for view in View if view in used]


def note_habits(draft: Draft) -> None:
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
