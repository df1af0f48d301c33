"""What the players see: on their phones, on the hall's screen, and at a table that is done."""

from typing import Any

from flask import redirect, render_template, request, url_for

from scorekeeper.faults import NotFound
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import tournaments
from scorekeeper.storage.tables import Table
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.ranking import ranking, table_points
from scorekeeper.web.context import Page, database, services
from scorekeeper.web.views.share import link, qr_code

from .context import PAGES, blueprint, for_watchers, stored, tournament


def _page(name: str, **values: Any) -> Page:
    """The organiser's key must not stay in an address that the whole hall may see."""
    if stored().can_write:
        return redirect(url_for(f"tournament.{name}", key=stored().watch_key), 303)
    return render_template(
        f"tournament/{'watch' if name == 'watch' else 'hall'}.html",
        ranking=ranking,
        table_points=table_points,
        **values,
    )


@blueprint.get(f"{PAGES}/watch")
@for_watchers
def watch() -> Page:
    return _page("watch")


@blueprint.get(f"{PAGES}/screen")
@for_watchers
def screen() -> Page:
    root, reachable = services().home.shareable_root(request.root_url)
    return _page("screen", code=reachable and qr_code(link(root, "tournament.watch")))


def _table_result(night: Tournament, uid: str) -> str:
    for round_number, tables in enumerate(night.rounds, 1):
        for table in tables:
            if table.uid == uid:
                return render_template(
                    "tournament/table_result.html",
                    night=night,
                    round_number=round_number,
                    table=table,
                    ranking=ranking,
                    table_points=table_points,
                )
    raise Refusal(NotFound.TABLE)


@blueprint.get(f"{PAGES}/watch/<uid>")
@for_watchers
def table_result(uid: str) -> str:
    """A table's own stamp stays the same while other tables finish, so its phone asks here."""
    return render_template("tournament/table_poll.html", result=_table_result(tournament(), uid))


@blueprint.app_template_global()
def result_at(table: Table) -> str:
    return _table_result(tournaments.find(database(), table.tournament or "").tournament, table.uid)
