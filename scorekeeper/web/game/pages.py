"""A game's page, its deals' pages and its history."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from flask import render_template, request
from werkzeug import Response

from scorekeeper.entry.draft import Draft
from scorekeeper.history import deals, new_games, undo
from scorekeeper.rules.deal import Adjustment, Played
from scorekeeper.rules.playing import declared_so_far, seating_of
from scorekeeper.rules.seating import Seating
from scorekeeper.storage import changes, games, joins, listing
from scorekeeper.storage.changes import Role
from scorekeeper.storage.games import StoredGame
from scorekeeper.web import device
from scorekeeper.web.book.evening import evening_of_game, is_tonight, wins_that_evening
from scorekeeper.web.context import (
    GAME,
    after_saving,
    back_to_game,
    for_scorers,
    game_number,
    seen_game,
    stored_game,
    table,
)
from scorekeeper.web.entry.opened import new_entry
from scorekeeper.web.entry.panel import panel
from scorekeeper.web.entry.seats import people_of
from scorekeeper.web.entry.storing import has_ended, telling_of_the_ending
from scorekeeper.web.forms import Form, RevisionForm

from . import blueprint

_CHANGES_PER_PAGE = 100


@blueprint.get(GAME)
def page() -> str:
    device.remember(table())
    stored = stored_game()
    if not table().can_write:
        return page_with(stored)
    entry = new_entry(stored)
    return page_with(stored, panel(entry), entry.draft)


def page_with(stored: StoredGame, form: str = "", draft: Draft | None = None) -> str:
    """A scorer's page has the `form` of the coming deal."""
    ended, is_latest = has_ended(stored), stored.number == table().latest_game
    playing = None if ended else stored.playing
    # With no connection, the deal after this one begins from a blank form.
    blank = form and playing and panel(new_entry(replace(stored, playing=None)))
    seating, people = seating_of(playing or Played(), stored.score), people_of(stored)
    dealt = (deal.id for deal in reversed(stored.game.deals) if not isinstance(deal, Adjustment))
    return render_template(
        "game/page.html",
        table=table(),
        stored=stored,
        score=stored.score,
        people=people,
        form=form,
        draft=draft,
        blank_form=blank,
        declared=not form and playing and declared_so_far(playing, stored.score),
        ended=ended,
        last_dealt=next(dealt, ""),
        continued=not is_latest and new_games.successor(table(), stored) is not None,
        reopened=new_games.reopened_before(table(), stored),
        wins=wins_that_evening(stored),
        tonight=is_tonight(evening_of_game(stored)),
        seating=seating,
        seatings=json.dumps(list(_round_of_seatings(seating, people)), separators=(",", ":")),
        former_places=joins.former_places(table(), stored.id) if form else (),
    )


def _round_of_seatings(seating: Seating, people: Sequence[str]) -> Iterator[dict[str, object]]:
    """One for each dealer, so that scripts need no rule to know who deals next."""
    for _ in people:
        yield {
            "dealer": people[seating.dealer],
            "forehand": people[seating.forehand],
            "out": None if seating.sitting_out is None else people[seating.sitting_out],
            "order": [people[seat] for seat in seating.counting_order],
        }
        seating = seating.next()


@blueprint.get(f"{GAME}/next")
def follow() -> Response:
    stored = games.find(table(), game_number(), even_deleted=True)
    later = new_games.last_successor(table(), stored)
    return back_to_game(number=later.number if later else _instead_of_deleted() or stored.number)


@blueprint.app_template_global("instead_of_deleted")
def _instead_of_deleted() -> int | None:
    """For a deleted game, the table's latest, unless that is some older game from a file."""
    stored, latest = games.find(table(), game_number(), even_deleted=True), listing.current(table())
    if not (latest and stored.content.deleted):
        return None
    own, other = evening_of_game(stored), evening_of_game(latest)
    is_older = own and other and other < own and stored.record.follows != latest.uid
    return None if is_older else latest.number


@blueprint.get(f"{GAME}/deals/<deal_id>")
def deal(deal_id: str) -> str:
    stored = stored_game()
    line = stored.score.lines[stored.index_of(deal_id)]
    return render_template(
        "game/deal.html", table=table(), stored=stored, line=line, players=stored.game.players
    )


@blueprint.post(f"{GAME}/deals/<deal_id>/remove")
@for_scorers
def remove_deal(deal_id: str) -> Response:
    form, before = RevisionForm(), stored_game()

    def remove() -> None:
        before.index_of(deal_id)
        with telling_of_the_ending():
            deals.remove(table(), seen_game(form.seen), deal_id)

    return form.attempt_or_tell(remove, back_to_game())


@blueprint.post(f"{GAME}/<any(undo, redo):direction>")
@for_scorers
def revert(direction: str) -> Response:
    form = RevisionForm()
    return form.attempt_or_tell(
        lambda: undo.revert(table(), game_number(), form.seen, Role(direction)),
        back_to_game(),
    )


@blueprint.get(f"{GAME}/more")
def more() -> str:
    stored = stored_game()
    return render_template("game/more.html", table=table(), stored=stored, score=stored.score)


@blueprint.get(f"{GAME}/guide")
def guide() -> str:
    stored_game()
    return render_template("game/guide.html", table=table())


@blueprint.get(f"{GAME}/history")
def history() -> str:
    stored = stored_game()
    before = max(request.args.get("before", stored.revision + 1, type=int), 0)
    found = changes.before(table(), stored.id, min(before, stored.revision + 1), _CHANGES_PER_PAGE)
    return render_template("game/history.html", table=table(), stored=stored, changes=found)


@blueprint.post(f"{GAME}/again")
def play_again() -> Response:
    Form().check()
    return back_to_game(number=new_games.play_again(table(), stored_game()).number)


@blueprint.post(f"{GAME}/move-on")
def move_on() -> Response:
    """The deals after the game's end go to the next game. A second tap finds none, and follows."""
    Form().check()
    with table().writing():
        stored = stored_game()
        if all(line.counted for line in stored.score.lines):
            return follow()
        saved = new_games.move_uncounted(table(), stored)
    return after_saving(saved)
