"""Settling up after an evening, and the stakes that a table plays for."""

from contextlib import suppress
from datetime import date

from flask import redirect, render_template, request
from werkzeug import Response
from wtforms import BooleanField, StringField

from scorekeeper.book.messages import day_name, evening_message, game_message
from scorekeeper.book.settling import accounts_of, settle
from scorekeeper.book.stakes import amount_name, stakes_name
from scorekeeper.faults import BadInput, NotFound
from scorekeeper.record.stakes import Stakes, typed_stakes
from scorekeeper.record.values import YEARS
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import stakes as stored_stakes
from scorekeeper.web.book.evening import evening_of_game, scores_of
from scorekeeper.web.context import (
    Page,
    database,
    localised,
    own_address,
    stored_game,
    table,
)
from scorekeeper.web.forms import Form
from scorekeeper.web.way_back import asked_way_back

from .context import blueprint


class StakesForm(Form):
    per_game = StringField(default="")
    per_bukas = StringField(default="")
    unit = StringField(default="")
    clear = BooleanField()

    def stakes(self) -> Stakes:
        if self.clear.data:
            return Stakes()
        typed = (field.data or "" for field in (self.per_game, self.per_bukas, self.unit))
        if not (stakes := typed_stakes(*typed)).are_set:
            raise Refusal(BadInput.NO_STAKE)
        return stakes


def _read_day(text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).year in YEARS:
            return day
    raise Refusal(NotFound.PAGE)


@blueprint.route("/evenings/<day>/settle", methods=["GET", "POST"], endpoint="settle")
def settle_up(day: str) -> Page:
    if request.method == "POST":
        table().check_writer()
    evening, stakes = _read_day(day), stored_stakes.find(database(), table())
    form = StakesForm(
        data={
            "per_game": amount_name(stakes.game) if stakes.game else "",
            "per_bukas": amount_name(stakes.bukas) if stakes.bukas else "",
            "unit": stakes.unit,
        }
    )

    def save() -> Response:
        stored_stakes.change(database(), table(), form.stakes())
        return redirect(own_address(), 303)

    if saved := form.attempt(save):
        return saved
    scores = scores_of(evening)
    accounts = accounts_of(scores.values())
    return form.page(
        "book/settle.html",
        table=table(),
        back=asked_way_back(),
        day=day_name(evening),
        scores=scores,
        accounts=accounts,
        stakes=stakes,
        stakes_name=stakes_name(stakes),
        settlement=settle(accounts, stakes),
        amount=lambda value: amount_name(value, stakes.unit),
        message=evening_message(evening, scores, stakes),
    )


@blueprint.get("/games/<int:number>/result")
def result() -> str:
    stored = stored_game()
    record, day = localised(stored.record), evening_of_game(stored)
    message = game_message(
        record, stored.number, scores_of(day), stored_stakes.find(database(), table())
    )
    return render_template("book/result.html", message=message, day=day)
