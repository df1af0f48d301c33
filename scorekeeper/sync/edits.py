"""Adding, correcting and removing one deal, for a writer who has seen the present revision.

Nothing is merged here: as the API promises, an old revision is refused. A page that may be out of
date goes through `outbox`.
"""

from dataclasses import replace

from scorekeeper.faults import GameOver, IdTaken
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game
from scorekeeper.rules.reseating import dealers_following_on
from scorekeeper.storage import changes, games
from scorekeeper.storage.changes import Action
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table


def add(
    database: Database,
    table: Table,
    number: int,
    revision: int,
    deal: Deal,
    *,
    before: str | None = None,
) -> tuple[StoredGame, bool]:
    """Add a deal that has its id, at the end or `before` another. False tells of a retry."""
    with database.writing() as db:
        stored = games.select(db, table, number)
        if first := _first_version(db, stored, deal.id):
            if _with_dealer(deal, first.dealer) != first:
                raise Refusal(IdTaken.OTHER_DEAL, found=deal.id)
            return stored, False
        stored.check_revision(revision)
        score = stored.score
        if before is None and score.winner is not None:
            raise Refusal(GameOver.NEW_DEAL, seat=score.winner, players=score.game.players)
        index = len(score.lines) if before is None else stored.index_of(before)
        deal = _with_dealer(deal, score.seating_before(index).dealer)
        game = _spliced(stored.game, index, index, deal)
        return games.commit(db, table, stored, game, Action.ADD, deal.id), True


def correct(
    database: Database,
    table: Table,
    number: int,
    revision: int,
    deal: Deal,
    *,
    move_later_dealers: bool = False,
) -> StoredGame:
    """Replace the deal that has the same id."""
    with database.writing() as db:
        stored = games.select(db, table, number)
        stored.index_of(deal.id or "")
        stored.check_revision(revision)
        game = corrected(stored, deal, move_later_dealers=move_later_dealers)
        return games.commit(db, table, stored, game, Action.CORRECT, deal.id)


def corrected(stored: StoredGame, deal: Deal, *, move_later_dealers: bool = False) -> Game:
    index = stored.index_of(deal.id or "")
    old = stored.game.deals[index]
    deal = _with_dealer(deal, old.dealer)
    game = _spliced(stored.game, index, index + 1, deal)
    if move_later_dealers and deal.dealer != old.dealer:
        return dealers_following_on(game, index + 1)
    return game


def remove(
    database: Database, table: Table, number: int, revision: int, deal_id: str
) -> StoredGame:
    with database.writing() as db:
        stored = games.select(db, table, number)
        index = stored.index_of(deal_id)
        stored.check_revision(revision)
        game = _spliced(stored.game, index, index + 1)
        return games.commit(db, table, stored, game, Action.REMOVE, deal_id)


def _with_dealer(deal: Deal, dealer: int | None) -> Deal:
    return replace(deal, dealer=dealer) if deal.dealer is None else deal


def _spliced(game: Game, start: int, end: int, *deals: Deal) -> Game:
    return replace(game, deals=game.deals[:start] + deals + game.deals[end:])


def _first_version(db: Connection, stored: StoredGame, deal_id: str | None) -> Deal | None:
    """The deal as it was first stored under this id, whatever became of it."""
    change = changes.first_of_deal(db, stored.id, deal_id)
    versions = change.before.deals + change.after.deals if change else stored.game.deals
    return next((deal for deal in versions if deal.id == deal_id), None)
