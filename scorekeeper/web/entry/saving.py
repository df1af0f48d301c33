"""Saving a form's deal when other phones may have written since it was begun."""

from dataclasses import dataclass, replace

from scorekeeper.faults import IdTaken, NotFound, Stale
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import deals, history
from scorekeeper.storage.changes import Action
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.web.context import database, game_number, stored_game, table

from .form import WriteForm

_MOST_ATTEMPTS = 5


@dataclass(eq=False)
class Conflict(Exception):
    """Another phone wrote the same deal first, or changed or removed it."""

    mine: Deal
    theirs: Deal | None
    # The game as it was when the two were compared.
    stored: StoredGame


def save(form: WriteForm, deal: Deal, began_with: StoredGame, *, correcting: bool) -> None:
    """Changes to other deals are no obstacle, as long as the seats are those of `began_with`."""
    revision = form.seen
    for _ in range(_MOST_ATTEMPTS):
        try:
            _write(form, deal, revision, correcting=correcting)
        except Refusal as refusal:
            if refusal.fault not in (Stale.REVISION, IdTaken.OTHER_DEAL, NotFound.DEAL):
                raise
            stored = stored_game()
            if stored.game.players != began_with.game.players:
                raise Refusal(Stale.PLAYERS) from None
            if refusal.fault is NotFound.DEAL and not correcting:
                raise
            if correcting and _version(stored, deal.id) == deal:
                return
            if refusal.fault is not Stale.REVISION:
                raise Conflict(deal, _version(stored, deal.id), stored) from None
            _check_rivals(form, deal, stored, correcting=correcting)
            revision = stored.revision
        else:
            return
    raise Refusal(Stale.REVISION)


def replace_theirs(deal: Deal, their_id: str, revision: int) -> None:
    stored = stored_game()
    mine = replace(deal, id=their_id)
    if _version(stored, their_id) == mine:
        return
    if stored.revision != revision:
        raise Conflict(deal, _version(stored, their_id), stored)
    deals.correct(database(), table(), game_number(), revision, mine)


def spare_id(conflict: Conflict) -> str:
    """An id under which the losing deal can still be added."""
    theirs, mine = conflict.theirs, conflict.mine
    return mine.id if mine.id and theirs and theirs.id != mine.id else new_id()


def _write(form: WriteForm, deal: Deal, revision: int, *, correcting: bool) -> None:
    where = (database(), table(), game_number(), revision)
    if correcting:
        deals.correct(*where, deal, move_later_dealers=form.move_later_dealers.data)
    else:
        deals.add(*where, deal, before=form.before.data or None)


def _version(stored: StoredGame, deal_id: str | None) -> Deal | None:
    line = stored.score.line_of(deal_id)
    return line.outcome.deal if line else None


def _check_rivals(form: WriteForm, deal: Deal, stored: StoredGame, *, correcting: bool) -> None:
    unseen = history.unseen(database(), stored, form.seen, form.follows.data)
    if correcting:
        touched = (c for c in unseen if c.action is not Action.SEATING)
        rivals = {d.id for change in touched for d in change.after.deals if d.id == deal.id}
    else:
        added = (c for c in unseen if c.action in (Action.ADD, Action.IMPORT))
        rivals = {d.id for change in added for d in change.after.deals}
    if theirs := next((other for other in stored.game.deals if other.id in rivals), None):
        raise Conflict(deal, theirs, stored)
