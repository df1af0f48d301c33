"""Choosing between two copies of a game."""

from typing import NamedTuple

from flask import flash, redirect, request, url_for
from werkzeug import Response

from scorekeeper.faults import NotFound
from scorekeeper.merge import Choice
from scorekeeper.record.values import read_word
from scorekeeper.rules.errors import Declined
from scorekeeper.rules.game import Score
from scorekeeper.sheet.comparison import comparison_of
from scorekeeper.storage import games
from scorekeeper.sync import conflicts, leftovers
from scorekeeper.sync.conflicts import Conflict
from scorekeeper.web.context import TABLE, Page, back_to_game, database, table, table_blueprint
from scorekeeper.web.forms import RevisionForm
from scorekeeper.words.refusals import explain

blueprint = table_blueprint("conflicts", TABLE, writers_only=True)

_ANSWERS = {word: word for word in (*Choice, "drop", "move")}
_IN_ORDER = (
    Choice.MINE,
    Choice.MINE_AND_FURTHER,
    Choice.THEIRS,
    Choice.THEIRS_AND_FURTHER,
    Choice.BOTH,
)


class Option(NamedTuple):
    answer: str
    score: Score


def _options(conflict: Conflict) -> list[Option]:
    """Each answer that gives another game, with that game."""
    if not conflict.merged().disputed:
        found = [Option("drop", conflict.mine.score)]
        answers = [Choice.THEIRS]
    else:
        found, answers = [], list(_IN_ORDER)
    for answer in answers:
        score = conflict.merged(answer).record.score
        if all(score.game != option.score.game for option in found):
            found.append(Option(answer, score))
    return found


def _answer(choice_id: int, revision: int, answer: str) -> Response:
    with database().writing() as db:
        conflict = conflicts.select(db, table(), choice_id)
        conflict.stored.check_revision(revision)
        if answer == "move":
            number, further = leftovers.move(db, table(), conflict)
            if further:
                return redirect(url_for(".resolve", choice=further), 303)
            return back_to_game(number=number)
        conflicts.resolve(db, table(), conflict, None if answer == "drop" else Choice(answer))
        if answer != "drop" and not games.is_deleted(db, conflict.stored):
            return back_to_game(number=conflict.stored.number)
    return redirect(url_for("table.latest"), 303)


@blueprint.route("/choices/<int:choice>", methods=["GET", "POST"])
def resolve(choice: int) -> Page:
    form = RevisionForm()
    if answered := form.attempt(
        lambda: _answer(
            choice, form.seen, read_word(request.form.get("answer"), "answer", _ANSWERS)
        )
    ):
        return answered
    try:
        with database().writing() as db:
            conflict = conflicts.select(db, table(), choice)
            if conflicts.close_if_agreed(db, table(), conflict):
                return back_to_game(number=conflict.stored.number)
            can_move = leftovers.can_move(db, table(), conflict)
            deleted = games.is_deleted(db, conflict.stored)
    except Declined as settled:
        if form.refusal and form.refusal.fault is not NotFound.CHOICE:
            raise form.refusal from None
        flash(explain(settled))
        return redirect(url_for("table.latest"), 303)
    form.revision.raw_data = [str(conflict.stored.revision)]
    options = _options(conflict)
    return form.page(
        "table/conflict.html",
        stored=conflict.stored,
        comparison=comparison_of(conflict.mine, conflict.theirs),
        disputed=bool(conflict.merged().disputed),
        # Taking deals into a game that is over would leave them uncounted.
        options=options[:1] if can_move and (deleted or options[0].answer == "drop") else options,
        can_move=can_move,
    )
