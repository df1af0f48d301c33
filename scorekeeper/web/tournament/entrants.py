"""The sign-up list, the roll call, and an entrant's name."""

from typing import Any

from flask import flash, redirect, request, url_for
from werkzeug import Response
from wtforms import HiddenField, StringField

from scorekeeper.record.text import read_name, tidy
from scorekeeper.record.values import read_flag
from scorekeeper.rules.errors import Refusal
from scorekeeper.tournament import changes, sign_up
from scorekeeper.tournament.faults import BadTournament, Changed
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.sign_up import Columns, Line
from scorekeeper.web.context import Page
from scorekeeper.web.forms import Form, hidden_number
from scorekeeper.words.voice import _

from .context import PAGES, blueprint, change, tournament


class SignUpForm(Form):
    text = StringField(default="")
    # The start number that was next when the page was drawn.
    next_number = hidden_number()

    rows: sign_up.Rows = ()
    columns = Columns((), joined=False)
    lines: tuple[Line, ...] = ()

    def read(self) -> list[str] | None:
        """The names, if they may be taken. A lone new name needs no second look."""
        sent, text = request.form, self.text.data or ""
        self.rows = sign_up.read_rows(text)
        # Ticked columns are those of the text as it was shown, which may have been edited since.
        if "add" in sent or "by_columns" in sent:
            self.columns = Columns(sent.getlist("column", int), sent.get("joined") == "true")
        else:
            self.columns = sign_up.likely_columns(self.rows)
        if "add" in sent:
            wanted = sent.getlist("wanted", int)
            shown = enumerate(zip(sent.getlist("name"), sent.getlist("source"), strict=False))
            self.lines = tuple(Line(name, n in wanted, source) for n, (name, source) in shown)
        else:
            entered = [each.name for each in tournament().entrants.values()]
            self.lines = tuple(sign_up.read_lines(self.rows, self.columns, entered))
            self.next_number.data = tournament().next_number
            self.next_number.raw_data = None
        names = [line.name for line in self.lines if line.wanted]
        return list(map(read_name, names)) if "add" in sent or names == [tidy(text)] else None


class NameForm(Form):
    name = StringField(default="")
    was = HiddenField()


def _back_to_list(**values: Any) -> Response:
    endpoint = ".entrants" if tournament().drawn else ".page"
    return redirect(url_for(endpoint, **values), 303)


@blueprint.route(f"{PAGES}/players", methods=["GET", "POST"])
def entrants() -> Page:
    form = SignUpForm(next_number=tournament().next_number)

    def add(now: Tournament, names: list[str]) -> Tournament:
        # A second tap, or a second organiser with the same list, enters nobody twice.
        seen = form.next_number.data or 0
        meanwhile = {each.name for number, each in now.entrants.items() if number >= seen}
        return changes.sign_up(now, [name for name in names if name not in meanwhile])

    def save() -> Response | None:
        if (names := form.read()) is None:
            return None
        if not names:
            raise Refusal(BadTournament.NO_NAMES)
        change(lambda now: add(now, names))
        if len(names) > 1:
            flash(_("Names added: %(count)s.", count=len(names)))
            return _back_to_list()
        flash(_("Added: %(name)s.", name=names[0]))
        return _back_to_list(more="1")

    template = "sign_up" if request.method == "POST" else "entrants"
    return form.attempt(save) or form.page(f"tournament/{template}.html")


@blueprint.post(f"{PAGES}/players/<int:number>/<any(present, paid):what>")
def tick(number: int, what: str) -> Response:
    """The button says how it should be, so a second tap or another device changes nothing more."""
    Form().check()
    ticked = {what: read_flag(request.form.get("ticked"), "ticked")}
    change(lambda now: changes.update(now, number, **ticked))
    return _back_to_list(_anchor=f"entrant-{number}")


@blueprint.route(f"{PAGES}/players/<int:number>", methods=["GET", "POST"])
def entrant(number: int) -> Page:
    name = tournament().entrant(number).name
    form = NameForm(data={"name": name, "was": name})

    def apply(now: Tournament) -> Tournament:
        if "remove" in request.form:
            return changes.strike_off(now, number)
        new, present = read_name(form.name.data), now.entrant(number).name
        if present not in (form.was.data, new):
            # The organiser has now been told, so saving again goes through.
            form.was.data = present
            raise Refusal(Changed.NAME, found=present)
        return changes.update(now, number, name=new)

    def save() -> Response:
        change(apply)
        return _back_to_list(_anchor=f"entrant-{number}")

    return form.attempt(save) or form.page("tournament/entrant.html", entrant=number)
