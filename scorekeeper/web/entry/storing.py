"""Changes to the stored game that the entry shares with other pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from flask import flash

from scorekeeper.entry.fields import Place
from scorekeeper.faults import Stale
from scorekeeper.history import deals
from scorekeeper.history.saving import as_seen
from scorekeeper.rules.deal import Deal, Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Score
from scorekeeper.rules.reseating import order_by_name, reseat_deal
from scorekeeper.storage import listing
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.book.evening import gone_on_in
from scorekeeper.web.context import stored_game, table
from scorekeeper.words.outcomes import changed_ending


def has_ended(stored: StoredGame) -> bool:
    """Whether no further deal is begun on this sheet."""
    return table().closed or stored.score.winner is not None or gone_on_in(stored) is not None


def share(stored: StoredGame, deal: Played | None) -> StoredGame:
    """Makes it the deal being played. None ends that."""
    return deals.set_playing(table(), stored.number, deal, stored.revision)


def correct(
    stored: StoredGame, revision: int, deal: Deal, *, move_later_dealers: bool = False
) -> int | None:
    """It was begun at `revision`. Returns the question, if another phone has corrected it too."""
    if stored.score.line_of(deal.id) is None:
        raise Refusal(Stale.REMOVED)
    seen = as_seen(table(), stored, revision)
    deal = reseat_deal(deal, order_by_name(stored.people, seen.people))
    with telling_of_the_ending():
        return deals.correct(table(), seen, deal, move_later_dealers=move_later_dealers).question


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
            with telling_of_the_ending():
                deals.insert(table(), stored, deal, place.before)


@contextmanager
def telling_of_the_ending() -> Iterator[None]:
    """Around a change to what was written: the next page says if the game now ends otherwise."""
    before = _deciding_score()
    yield
    if news := changed_ending(before, _deciding_score()):
        flash(news, "ending")


def _deciding_score() -> Score:
    """Of a game's several sheets, the first that was won decides."""
    stored = stored_game()
    sheets = listing.sheets_from(table(), listing.sheets_up_to(table(), stored)[0])
    return next((each.score for each in sheets if each.score.winner is not None), stored.score)
