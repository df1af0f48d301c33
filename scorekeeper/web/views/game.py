"""A game's page, its deals' pages and its history."""

from dataclasses import replace

from flask import render_template, request
from werkzeug import Response

from scorekeeper.entry.draft import Draft
from scorekeeper.record.values import evening_of
from scorekeeper.rules.deal import Adjustment, Played
from scorekeeper.rules.errors import Declined
from scorekeeper.rules.playing import declared_so_far, seating_of
from scorekeeper.storage import games, listing
from scorekeeper.storage.games import StoredGame
from scorekeeper.sync import edits, history, matching, new_games
from scorekeeper.web import device
from scorekeeper.web.book.evening import evening_of_game, is_tonight, wins_that_evening
from scorekeeper.web.context import (
    GAME,
    back_to_game,
    database,
    game_number,
    localised,
    stored_game,
    table,
    table_blueprint,
)
from scorekeeper.web.entry.opened import new_entry
from scorekeeper.web.entry.panel import coming_seatings, panel
from scorekeeper.web.entry.storing import tell_of_the_ending
from scorekeeper.web.forms import Form, RevisionForm
from scorekeeper.web.seats import people_of

blueprint = table_blueprint("game", GAME, scoring=True)


def _is_continued(stored: StoredGame) -> bool:
    if stored.number == table().latest_game:
        return False
    with database().reading() as db:
        return matching.successor(db, table(), stored) is not None


@blueprint.get("")
def page() -> str:
    device.remember(table())
    stored = stored_game()
    if not table().can_write:
        return page_with(stored)
    entry = new_entry(stored)
    return page_with(stored, panel(entry), entry.draft)


def page_with(stored: StoredGame, form: str = "", draft: Draft | None = None) -> str:
    """A scorer's page has the `form` of the coming deal."""
    # With no connection, the deal after this one begins from a blank form.
    blank = form and stored.playing and panel(new_entry(replace(stored, playing=None)))
    seating, people = seating_of(stored.playing or Played(), stored.score), people_of(stored)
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
        declared=not form and stored.playing and declared_so_far(stored.playing, stored.score),
        last_dealt=next(dealt, ""),
        continued=_is_continued(stored),
        wins=wins_that_evening(stored),
        tonight=is_tonight(evening_of_game(stored)),
        seating=seating,
        seatings=coming_seatings(seating, people),
    )


def page_after_saving() -> str:
    try:
        return page()
    except Declined as deleted:
        return render_template("error.html", refusal=deleted)


@blueprint.get("/next")
def follow() -> Response:
    with database().reading() as db:
        stored = games.select(db, table(), game_number(), even_deleted=True)
        later = matching.last_successor(db, table(), stored)
    return back_to_game(number=later.number if later else _instead_of_deleted() or stored.number)


@blueprint.app_template_global("instead_of_deleted")
def _instead_of_deleted() -> int | None:
    """For a deleted game, the table's latest, unless that is some older game from a file."""
    with database().reading() as db:
        stored = games.select(db, table(), game_number(), even_deleted=True)
        if not ((number := table().latest_game) and games.is_deleted(db, stored)):
            return None
        if listing.current_after(db, table(), stored.number):
            return number
        own, latest = stored.record, games.select(db, table(), number).record
    same_evening = evening_of(localised(own).started) == evening_of(localised(latest).started)
    came_next = matching.stem_of(own.id or "") == matching.next_stem(latest.id or "")
    return number if same_evening or came_next else None


@blueprint.get("/deals/<deal_id>")
def deal(deal_id: str) -> str:
    stored = stored_game()
    line = stored.score.lines[stored.index_of(deal_id)]
    return render_template(
        "game/deal.html", table=table(), stored=stored, line=line, players=stored.game.players
    )


@blueprint.post("/deals/<deal_id>/remove")
def remove_deal(deal_id: str) -> Response:
    form, before = RevisionForm(), stored_game()

    def remove() -> None:
        edits.remove(database(), table(), game_number(), form.seen, deal_id)
        tell_of_the_ending(before)

    return form.attempt_or_tell(remove, back_to_game())


@blueprint.post("/<any(undo, redo):direction>")
def revert(direction: str) -> Response:
    form, redo = RevisionForm(), direction == "redo"
    return form.attempt_or_tell(
        lambda: history.revert(database(), table(), game_number(), form.seen, redo=redo),
        back_to_game(),
    )


@blueprint.get("/more")
def more() -> str:
    stored = stored_game()
    return render_template("game/more.html", table=table(), stored=stored, score=stored.score)


@blueprint.get("/guide")
def guide() -> str:
    stored_game()
    return render_template("game/guide.html", table=table())


@blueprint.get("/history")
def changes() -> str:
    stored = stored_game()
    before = max(request.args.get("before", stored.revision + 1, type=int), 0)
    found = history.page_before(database(), stored, before)
    return render_template("game/history.html", table=table(), stored=stored, changes=found)


@blueprint.post("/again")
def play_again() -> Response:
    table().check_writer()
    Form().check()
    game = new_games.next_game(database(), table(), game_number())
    return back_to_game(number=new_games.start(database(), table(), game, after=game_number()))
