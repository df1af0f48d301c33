"""The pages that only a phone beside a server has. See docs/keeping-a-table.md."""

from flask import flash, redirect, render_template, request, url_for
from werkzeug import Response

from scorekeeper.faults import NotFound
from scorekeeper.history import keeping
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import games, kept, tables
from scorekeeper.storage.tables import Table
from scorekeeper.web.context import TABLE, Page, database, for_managers, subject, table
from scorekeeper.web.forms import Form
from scorekeeper.words.voice import _

blueprint = subject("keeping")


def _name_of(own: Table) -> str:
    if own.name or not own.latest_game:
        return own.name or _("No games")
    return ", ".join(games.find(own, own.latest_game).game.players)


@blueprint.app_template_global()
def tables_out_of_step() -> list[tuple[Table, str, keeping.Status]]:
    """The kept tables of which the server's start page cannot tell the whole truth."""
    found = []
    for key in kept.keys(database()):
        own = tables.find(database(), key)
        status = keeping.status(own)
        if status and (status.needs_telling or key in request.args.getlist("unlisted")):
            found.append((own, _name_of(own), status))
    return found


@blueprint.get("/kept")
def for_start_page() -> str:
    """The worker puts this into the server's start page."""
    return render_template("pocket/kept_tables.html")


@blueprint.route(f"{TABLE}/stop-keeping", methods=["GET", "POST"])
@for_managers
def stop() -> Page:
    if (status := keeping.status(table(), on_its_way=True)) is None:
        raise Refusal(NotFound.PAGE)
    form, at_stake = Form(), str(status.unsent)

    def confirmed() -> Response | None:
        # Deals may have been written in another tab since the warning was read.
        if status.unsent and request.form.get("warned_of") != at_stake:
            return None
        tables.remove(table())
        flash(_("This phone no longer keeps the table."))
        return redirect(url_for("start.page"), 303)

    return form.attempt(confirmed) or form.page(
        "pocket/stop_keeping.html", status=status, at_stake=at_stake
    )
