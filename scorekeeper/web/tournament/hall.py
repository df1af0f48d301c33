"""What the players see: on their phones, on the hall's screen, and at a table that is done."""

from flask import redirect, render_template, request, url_for

from scorekeeper.storage.tables import Table
from scorekeeper.tournament import rows
from scorekeeper.tournament.model import Tournament
from scorekeeper.web.context import Page, database, services
from scorekeeper.web.table.share import link, qr_code

from .context import PAGES, blueprint, for_watchers, stored, tournament


def _page(endpoint: str, template: str, **values: object) -> Page:
    """The organiser's key must not stay in an address that the whole hall may see."""
    if stored().can_write:
        return redirect(url_for(endpoint, key=stored().watch_key), 303)
    return render_template(template, **values)


@blueprint.get(f"{PAGES}/watch")
@for_watchers
def watch() -> Page:
    return _page(".watch", "tournament/watch.html")


@blueprint.get(f"{PAGES}/screen")
@for_watchers
def screen() -> Page:
    root, reachable = services().home.shareable_root(request.root_url)
    code = reachable and qr_code(link(root, "tournament.watch"))
    return _page(".screen", "tournament/hall.html", code=code)


def _table_result(night: Tournament, uid: str) -> str:
    table = next((table for table in night.tables if table.uid == uid), None)
    return render_template("tournament/table_result.html", night=night, table=table)


@blueprint.get(f"{PAGES}/watch/<uid>")
@for_watchers
def table_result(uid: str) -> str:
    """A table's own stamp stays the same while other tables finish, so its phone asks here."""
    return render_template("tournament/table_poll.html", result=_table_result(tournament(), uid))


@blueprint.app_template_global()
def result_at(table: Table) -> str:
    return _table_result(rows.find(database(), table.tournament or "").tournament, table.uid)
