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
from scorekeeper.storage import choices, games, moving
from scorekeeper.storage.choices import Waiting
from scorekeeper.web.context import TABLE, Page, back_to_game, database, table, table_blueprint
from scorekeeper.web.forms import RevisionForm
from scorekeeper.words.refusals import explain

blueprint = table_blueprint("merging", TABLE, writers_only=True)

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


def _options(waiting: Waiting) -> list[Option]:
    """Each answer that gives another game, with that game."""
    if not waiting.merged().disputed:
        found = [Option("drop", waiting.mine.score)]
        answers = [Choice.THEIRS]
    else:
        found, answers = [], list(_IN_ORDER)
    for answer in answers:
        score = waiting.merged(answer).record.score
        if all(score.game != option.score.game for option in found):
            found.append(Option(answer, score))
    return found


def _answer(choice_id: int, revision: int, answer: str) -> Response:
    with database().writing() as db:
        waiting = choices.select(db, table(), choice_id)
        waiting.stored.check_revision(revision)
        if answer == "move":
            number, further = moving.move(db, table(), waiting)
            if further:
                return redirect(url_for(".choose", choice=further), 303)
            return back_to_game(number=number)
        choices.settle(db, table(), waiting, None if answer == "drop" else Choice(answer))
        if answer != "drop" and not games.is_deleted(db, waiting.stored):
            return back_to_game(number=waiting.stored.number)
    return redirect(url_for("table.latest"), 303)


@blueprint.route("/choices/<int:choice>", methods=["GET", "POST"])
def choose(choice: int) -> Page:
    form = RevisionForm()
    if answered := form.attempt(
        lambda: _answer(
            choice, form.seen, read_word(request.form.get("answer"), "answer", _ANSWERS)
        )
    ):
        return answered
    try:
        with database().writing() as db:
            waiting = choices.select(db, table(), choice)
            if choices.close_if_agreed(db, table(), waiting):
                return back_to_game(number=waiting.stored.number)
            can_move = moving.can_move(db, table(), waiting)
            deleted = games.is_deleted(db, waiting.stored)
    except Declined as settled:
        if form.refusal and form.refusal.fault is not NotFound.CHOICE:
            raise form.refusal from None
        flash(explain(settled))
        return redirect(url_for("table.latest"), 303)
    form.revision.raw_data = [str(waiting.stored.revision)]
    options = _options(waiting)
    return form.page(
        "table/choice.html",
        stored=waiting.stored,
        comparison=comparison_of(waiting.mine, waiting.theirs),
        disputed=bool(waiting.merged().disputed),
        # Taking deals into a game that is over would leave them uncounted.
        options=options[:1] if can_move and (deleted or options[0].answer == "drop") else options,
        can_move=can_move,
    )
