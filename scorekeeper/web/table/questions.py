"""Answering a merge's questions, on a sheet with ticks."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import flash, redirect, request, url_for
from werkzeug import Response

from scorekeeper.faults import NotFound, Stale
from scorekeeper.history import questions
from scorekeeper.history.lines import Line
from scorekeeper.history.merge import Answers, Merged
from scorekeeper.history.merge_deals import Pick, Place, Question
from scorekeeper.history.questions import OpenQuestion
from scorekeeper.history.saving import Source, settle
from scorekeeper.history.sentences import subject_of
from scorekeeper.record import Record
from scorekeeper.record.content import Version, digest
from scorekeeper.rules.deal import Adjustment, Played
from scorekeeper.rules.errors import Declined, Refusal
from scorekeeper.rules.game import Score
from scorekeeper.sheet.ledger import is_bare_ending, kind_name
from scorekeeper.storage import facts, games
from scorekeeper.web import device
from scorekeeper.web.context import TABLE, Page, back_to_game, for_scorers, local, table
from scorekeeper.web.forms import Form
from scorekeeper.words.house_rules import length_of_game, rule_words
from scorekeeper.words.names import date_name, meld_name, signed, suit_name
from scorekeeper.words.refusals import explain
from scorekeeper.words.shortening import table_names
from scorekeeper.words.voice import _

from . import blueprint


class Side(NamedTuple):
    """One thing that can be ticked."""

    pick: Pick
    title: str
    # Where it was written, and what else tells it from its rival.
    hints: list[str]
    cells: tuple[str, ...] = ()


class Row(NamedTuple):
    question: Question
    picked: Pick
    # Empty for a deal, which has the numbers that the ticks give it on the sheet.
    subject: str
    numbers: list[int]
    sides: list[Side]
    # Whether the deal above it is the other side's, so that only a person knows their order.
    can_move_up: bool


@blueprint.route(f"{TABLE}/choices/<int:choice>", endpoint="question", methods=["GET", "POST"])
@for_scorers
def page(choice: int) -> Page:
    form, answers = Form(), _answers()
    if answered := form.attempt(lambda: _answer(choice, answers)):
        return answered
    try:
        question = questions.find(table(), choice)
    except Declined as settled:
        if form.refusal and form.refusal.fault is not NotFound.CHOICE:
            raise form.refusal from None
        flash(explain(settled))
        return redirect(url_for("table.latest"), 303)
    merged = question.merged(answers)
    if merged.content and not merged.questions and not form.refusal:
        # An Undo has taken back what was in its way.
        with table().writing():
            settle(table(), games.reloaded(table(), question.stored))
        return back_to_game(number=question.stored.number)
    outcome = merged.content and games.as_of(table(), question.stored, Version("", merged.content))
    score = outcome.score if outcome else None
    names = tuple(table_names(facts.people(table()).names_of(merged.players)))
    return form.page(
        "table/question.html",
        question=question,
        names=names,
        score=score,
        rows=list(_rows(question, merged, answers, names, score)),
        moved_up=answers.moved_up,
        shown=_digest(question),
    )


def _answers() -> Answers:
    """A box that is not ticked sends nothing, so the form also lists what it asked."""
    fields, known = request.form, {pick.value: pick for pick in Pick}
    asked = fields.getlist("asked")
    picks = {key: known.get(fields.get(f"pick-{key}", ""), Pick.NEITHER) for key in asked}
    return Answers(picks, [*fields.getlist("moved_up"), *fields.getlist("move_up")])


def _digest(question: OpenQuestion) -> str:
    """Of what is asked. Unlike the revision, it outlasts a change elsewhere in the game."""
    return digest(repr(question.merged().questions))


def _answer(question_id: int, answers: Answers) -> Response | None:
    button = request.form.get("answer", "write")
    if button == "preview" or "move_up" in request.form:
        return None
    with table().writing():
        question = questions.find(table(), question_id)
        if request.form.get("shown") != _digest(question):
            raise Refusal(Stale.REVISION)
        if button == "separate" and question.may_be_two_games:
            questions.separate(table(), question)
            flash(_("They are kept as two games."))
            stored = question.stored
        else:
            stored = questions.answer(table(), question, answers)
    if stored.content.deleted:
        return redirect(url_for("table.latest"), 303)
    return back_to_game(number=stored.number)


def _origins(question: OpenQuestion) -> dict[Pick, str]:
    """Where each side was written."""
    ours, theirs = _("Already on the sheet"), _("Came later from a phone")
    if question.source is Source.SERVER:
        ours, theirs = _("On this phone"), _("On the other phones")
    elif question.source is Source.FILE:
        ours, theirs = _("On the sheet here"), _("In the file")
    elif question.source is Source.UNDO:
        theirs = _("In the other copy")
    elif any(device.has_written(deal.id) for deal in question.theirs.content.game.deals[-1:]):
        theirs = _("Typed on this phone")
    return {Pick.OURS: ours, Pick.THEIRS: theirs}


def _rows(
    question: OpenQuestion,
    merged: Merged,
    answers: Answers,
    players: tuple[str, ...],
    score: Score | None,
) -> Iterator[Row]:
    origins, theirs = _origins(question), games.as_of(table(), question.stored, question.theirs)
    records = {Pick.OURS: question.stored.record, Pick.THEIRS: theirs.record}
    for asked in merged.questions:
        picked, sides = answers.pick(asked), []
        for pick, value in ((Pick.OURS, asked.ours), (Pick.THEIRS, asked.theirs)):
            if not asked.is_about_a_deal:
                title = _setup_words(asked.key, value, records[pick])
                sides.append(Side(pick, title, [origins[pick]]))
            elif value:
                number = _number(records[pick].score, value)
                hints = [origins[pick], *_details(asked, value, number, players)]
                sides.append(_deal_side(pick, value, players, hints))
        if asked.is_about_a_deal:
            ticked = Place(asked.ours, asked.theirs).lines(picked)
            numbers = sorted({_number(score, line) for line in ticked} - {0}) if score else []
            yield Row(asked, picked, "", numbers, sides, _can_move_up(asked, merged))
        else:
            yield Row(asked, picked, subject_of(asked.key), [], sides, can_move_up=False)


def _number(score: Score, line: Line) -> int:
    """0 for a line that has none on that sheet."""
    found = score.line_of(line.deal.id)
    return (score.deal_number(found) or 0) if found else 0


def _can_move_up(asked: Question, merged: Merged) -> bool:
    index = [place.question for place in merged.places].index(asked)
    above = merged.places[index - 1].question if index else None
    return bool(above and above.picks != asked.picks)


def _details(asked: Question, line: Line, number: int, players: tuple[str, ...]) -> Iterator[str]:
    deal = line.deal
    if number:
        yield _("Deal %(number)s", number=number)
    if isinstance(deal, Played):
        if deal.trump:
            yield suit_name(deal.trump)
        yield from (f"{meld_name(meld)} ({players[meld.player]})" for meld in deal.melds or ())
    if deal.note:
        yield deal.note
    if asked.ours and asked.theirs and asked.ours.result == asked.theirs.result:
        yield f"{_('Dealer')}: {players[deal.dealer or 0]}"


def _deal_side(pick: Pick, line: Line, players: tuple[str, ...], hints: list[str]) -> Side:
    deal = line.deal
    cells = map(signed, deal.amounts) if isinstance(deal, Adjustment) else map(str, line.counts)
    taker = None if line.taker is None else players[line.taker]
    title = _("Taker: %(name)s", name=taker) if taker else kind_name(deal)
    return Side(pick, title, hints, () if is_bare_ending(deal) else tuple(cells))


def _setup_words(key: str, value: object, record: Record) -> str:
    game = record.game
    if key.startswith("player-"):
        return facts.people(table()).name_of(str(value))
    if key == "seating":
        return ", ".join(game.players)
    if key == "first_dealer":
        return game.players[game.first_dealer]
    if key == "note":
        return record.note or _("No note")
    if key == "started" and record.started:
        return date_name(local(record.started), with_time=True)
    if key in ("target", "most_deals"):
        return length_of_game(game.rules)
    return rule_words(key).choices[getattr(game.rules, key)]
