"""A game's page, its deals' pages and its history."""

from flask import render_template, request
from werkzeug import Response

from scorekeeper.record.values import evening_of
from scorekeeper.rules.deal import Adjustment, Played
from scorekeeper.rules.errors import Declined
from scorekeeper.rules.game import Score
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
from scorekeeper.web.entry.panel import blank_shape, coming_seatings, ready_panel
from scorekeeper.web.forms import Form, RevisionForm

blueprint = table_blueprint("game", GAME, scoring=True)


def _column_letters(score: Score, names: list[str]) -> int:
    """How wide a player's column must be, so that the styles can turn columns into rows."""
    digits = max(len(str(total)) for total in score.totals)
    letters = max(2 * digits + 1, *map(len, names))
    return next((step for step in (7, 9, 10) if letters <= step), 12)


def _is_continued(stored: StoredGame) -> bool:
    if stored.number == table().latest_game:
        return False
    with database().reading() as db:
        return matching.successor(db, table(), stored) is not None


@blueprint.get("")
def page() -> str:
    device.remember(table())
    stored = stored_game()
    return render_template(
        "game/page.html",
        table=table(),
        stored=stored,
        score=stored.score,
        players=stored.game.players,
        declared=stored.playing and declared_so_far(stored.playing, stored.score),
        last_dealt=next(
            (d.id for d in stored.game.deals[::-1] if not isinstance(d, Adjustment)), ""
        ),
        ready_panel=ready_panel,
        blank_shape=blank_shape,
        continued=_is_continued(stored),
        wins=wins_that_evening(stored),
        tonight=is_tonight(evening_of_game(stored)),
        seating=seating_of(stored.playing or Played(), stored.score),
        column_letters=_column_letters,
        coming_seatings=coming_seatings,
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
    form = RevisionForm()
    return form.attempt_or_tell(
        lambda: edits.remove(database(), table(), game_number(), form.seen, deal_id), back_to_game()
    )


@blueprint.post("/<any(undo, redo):direction>")
def revert(direction: str) -> Response:
    form, redo = RevisionForm(), direction == "redo"
    return form.attempt_or_tell(
        lambda: history.revert(database(), table(), game_number(), form.seen, redo=redo),
        back_to_game(),
    )


@blueprint.get("/more")
def more() -> str:
    return render_template("game/more.html", table=table(), score=stored_game().score)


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
