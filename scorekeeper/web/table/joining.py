"""Joining another table to this one."""

from flask import flash, make_response, redirect, request, url_for
from werkzeug import Response
from wtforms import StringField

from scorekeeper.faults import BadInput, NotFound
from scorekeeper.history import joining
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage.tables import Table
from scorekeeper.web.context import TABLE, Page, for_managers, table
from scorekeeper.web.forms import Form
from scorekeeper.web.start import own_tables
from scorekeeper.words.voice import _

from . import blueprint


class JoinForm(Form):
    # The key of one of the device's tables. A pasted link goes before it.
    other = StringField(default="")
    link = StringField(default="")

    def other_table(self) -> Table:
        if not (named := (self.link.data or "").strip() or self.other.data):
            raise Refusal(BadInput.NO_TABLE)
        if (found := own_tables.from_link(named)) is None:
            raise Refusal(NotFound.TABLE)
        found.check_writer()
        return found


@blueprint.route(f"{TABLE}/join", methods=["GET", "POST"])
@for_managers
def join() -> Page:
    form = JoinForm()

    def submitted() -> Response:
        left, other = table(), form.other_table()
        if not request.form.get("confirmed"):
            if other.id == left.id:
                raise Refusal(BadInput.JOIN_ITSELF)
            pair = own_tables.known([own_tables.with_current_game(each) for each in (left, other)])
            return make_response(form.page("table/join_confirm.html", pair=pair))
        # After a second tap, both links lead to the same table already.
        if other.id != left.id:
            left = joining.join(left, other)
            flash(_("The two tables are one now. The links of both lead here."))
        return redirect(url_for("table.page", key=left.key), 303)

    if done := form.attempt(submitted):
        return done
    others = [each for each in own_tables.listed() if each.table.id != table().id]
    return form.page("table/join.html", others=own_tables.known(others))
