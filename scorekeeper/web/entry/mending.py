"""Saving a correction or an insert, when other phones may have written since it was begun."""

from dataclasses import replace

from scorekeeper.entry.fields import Place
from scorekeeper.faults import Stale
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.ledger import as_entered
from scorekeeper.storage import deals, history
from scorekeeper.storage.changes import Action
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.context import database, table


def correct(stored: StoredGame, seen: int, deal: Deal, *, move_later_dealers: bool = False) -> None:
    """Changes to other deals are no obstacle, and an unchanged deal is no change."""
    line = stored.score.line_of(deal.id)
    if line is None:
        raise Refusal(Stale.REMOVED)
    present = line.outcome.deal
    if deal == present:
        return
    unseen = history.unseen(database(), stored, seen, None)
    touched = (change for change in unseen if change.action is not Action.SEATING)
    if any(each.id == deal.id for change in touched for each in change.after.deals):
        raise Refusal(Stale.OTHER_VERSION, found=as_entered(present, stored.game.players))
    where = (database(), table(), stored.number, stored.revision)
    deals.correct(*where, deal, move_later_dealers=move_later_dealers)


def add_regardless(stored: StoredGame, place: Place, deal: Deal) -> None:
    """For an insert or an adjustment, which has no rival."""
    if place.before and stored.score.line_of(place.before) is None:
        raise Refusal(Stale.REMOVED)
    deal = replace(deal, id=place.deal_id)
    deals.add(database(), table(), stored.number, stored.revision, deal, before=place.before)
