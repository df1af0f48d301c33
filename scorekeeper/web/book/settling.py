"""The end of an evening: its stakes, who pays whom, and its results to print or send."""

from flask import redirect, render_template
from werkzeug import Response
from wtforms import BooleanField, StringField

from scorekeeper.book.documents import evening_sheets
from scorekeeper.book.messages import evening_message, game_message
from scorekeeper.book.settling import also_changed, amount_name
from scorekeeper.faults import BadInput
from scorekeeper.record.stakes import Stakes, typed_stakes
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import games
from scorekeeper.storage import stakes as stored_stakes
from scorekeeper.web.addresses import asked_way_back, own_address
from scorekeeper.web.context import GAME, TABLE, Page, table
from scorekeeper.web.forms import Form
from scorekeeper.web.print import pdf_response

from . import blueprint
from .context import all_games, evening_among, game_in_address, read_evening, records_of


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


@blueprint.route(f"{TABLE}/evenings/<day>/settle", methods=["GET", "POST"])
def settle(day: str) -> Page:
    every, since = all_games(), read_evening(day)
    evening = evening_among(every, since)
    stakes = evening.stakes
    form = StakesForm(
        data={
            "per_game": amount_name(stakes.game) if stakes.game else "",
            "per_bukas": amount_name(stakes.bukas) if stakes.bukas else "",
            "unit": stakes.unit,
        }
    )

    def save() -> Response:
        stored_stakes.change(table(), since, form.stakes())
        return redirect(own_address(), 303)

    played = {game.evening for game in every if game.evening}
    return form.attempt(save) or form.page(
        "book/settle.html",
        table=table(),
        back=asked_way_back(),
        evening=evening,
        also_changed=also_changed(since, stored_stakes.dated(table()), played),
        message=evening_message(evening),
    )


@blueprint.get(f"{TABLE}/evenings/<day>/sheets.pdf")
def evening_pdf(day: str) -> Response:
    evening = evening_among(all_games(), read_evening(day))
    records = {game.number: records_of(game) for game in evening.games}
    return pdf_response(lambda: evening_sheets(evening, records, table().name))


@blueprint.get(f"{GAME}/result")
def result() -> str:
    every = all_games()
    game = game_in_address(every)
    last_sheet = games.find(table(), game.number).record
    message = game_message(game, last_sheet, evening_among(every, game.evening))
    return render_template("book/result.html", message=message, day=game.evening)
