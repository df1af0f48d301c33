"""Resolving a conflict between two copies of a game, on a sheet with ticks."""

from flask import flash, redirect, request, url_for
from werkzeug import Response

from scorekeeper.faults import NotFound, Stale
from scorekeeper.merge import Choice, declining
from scorekeeper.merge.lineage import digest
from scorekeeper.merge.questions import Chooser, Pick, Question, likeliest
from scorekeeper.record.values import read_word
from scorekeeper.rules.errors import Declined, Refusal
from scorekeeper.sheet.conflict import ticked_sheet
from scorekeeper.storage import games
from scorekeeper.sync import answers, conflicts
from scorekeeper.sync.conflicts import Conflict
from scorekeeper.sync.reconcile import Source
from scorekeeper.web import device
from scorekeeper.web.context import (
    TABLE,
    Page,
    back_to_game,
    database,
    localised,
    table,
    table_blueprint,
)
from scorekeeper.web.forms import RevisionForm
from scorekeeper.words.refusals import explain
from scorekeeper.words.voice import _

blueprint = table_blueprint("conflicts", TABLE, writers_only=True, scoring=True)

# One answer for the whole sheet, as the page of version 2 sends it.
_WHOLE: dict[str, Chooser] = {**{choice: choice for choice in Choice}, "move": likeliest}
_ANSWERS = {word: word for word in ("write", "preview", "separate", "drop", *_WHOLE)}


def _ticked(question: Question) -> Pick:
    """A question that the form did not have gets its likeliest answer."""
    if f"asked-{question.key}" not in request.form:
        return question.likeliest
    # A box that is not ticked sends nothing.
    picked = request.form.get(f"pick-{question.key}", Pick.NEITHER)
    return Pick(picked) if picked in question.picks else question.likeliest


def _digest(conflict: Conflict) -> str:
    """Of what is asked. Unlike the revision, it outlasts a deal that is written meanwhile."""
    questions = conflict.merged(likeliest).questions
    sides = [repr(each.picked(Pick.BOTH)) for each in questions]
    setup = [
        repr((r.game.players, r.game.rules, r.started, r.note))
        for r in (conflict.mine, conflict.theirs)
    ]
    return digest([[each.key for each in questions], sides, setup], 16)


def _answer(conflict_id: int, revision: int) -> Response | None:
    answer = read_word(request.form.get("answer", "write"), "answer", _ANSWERS)
    if answer == "preview":
        return None
    with database().writing() as db:
        conflict, further = conflicts.select(db, table(), conflict_id), None
        if answer in _WHOLE or "shown" not in request.form:
            conflict.stored.check_revision(revision)
        elif request.form["shown"] != _digest(conflict):
            raise Refusal(Stale.REVISION)
        if answer == "separate" and conflict.may_be_two_games:
            answers.separate(db, table(), conflict)
            flash(_("They are kept as two games."))
            number = conflict.stored.number
        elif answer == "drop":
            declined = declining(conflict.mine, conflict.theirs)
            number = conflicts.close(db, table(), conflict, declined).number
        else:
            number, further = answers.write(db, table(), conflict, _WHOLE.get(answer, _ticked))
        if further:
            return redirect(url_for(".resolve", choice=further), 303)
        if games.is_deleted(db, games.select(db, table(), number, even_deleted=True)):
            return redirect(url_for("table.latest"), 303)
    return back_to_game(number=number)


def _places(conflict: Conflict) -> tuple[str, str]:
    """Where each copy's versions were written."""
    if conflict.source == Source.SERVER:
        return _("On this phone"), _("On the other phones")
    if conflict.source == Source.CLIENT:
        return _("Already on the sheet"), _("Came later from a phone")
    if conflict.source == Source.FILE:
        return _("On the sheet here"), _("In the file")
    if conflict.source != Source.OUTBOX:
        return _("On the sheet here"), _("In the other copy")
    own = any(device.has_written(deal.id) for deal in conflict.merged().offered)
    return _("Already on the sheet"), _("Typed on this phone") if own else _(
        "Came later from a phone"
    )


@blueprint.route("/choices/<int:choice>", methods=["GET", "POST"])
def resolve(choice: int) -> Page:
    form = RevisionForm()
    if answered := form.attempt(lambda: _answer(choice, form.seen)):
        return answered
    try:
        with database().reading() as db, db.atomic():
            conflict = conflicts.select(db, table(), choice)
            preview = answers.preview(db, table(), conflict, _ticked)
        if not preview.merge.disputed:
            with database().writing() as db:
                if conflicts.close_if_agreed(db, table(), conflicts.select(db, table(), choice)):
                    return back_to_game(number=conflict.stored.number)
    except Declined as settled:
        if form.refusal and form.refusal.fault is not NotFound.CHOICE:
            raise form.refusal from None
        flash(explain(settled))
        return redirect(url_for("table.latest"), 303)
    form.revision.raw_data = [str(conflict.stored.revision)]
    copies = localised(conflict.mine), localised(conflict.theirs)
    return form.page(
        "table/conflict.html",
        stored=conflict.stored,
        preview=preview,
        lines=ticked_sheet(copies, _places(conflict), preview.merge, _ticked),
        later=sum(bool(conflict.stored.score.line_of(each)) for each in conflict.later),
        shown=_digest(conflict),
        may_be_two=conflict.may_be_two_games,
    )
