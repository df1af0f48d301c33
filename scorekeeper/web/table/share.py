"""A table's two links, and the pocket edition's own, as text and as QR codes."""

from typing import Any

from flask import abort, flash, g, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response
from werkzeug.urls import iri_to_uri

from scorekeeper.rules.errors import Outage
from scorekeeper.storage import kept, tables
from scorekeeper.web import device
from scorekeeper.web.context import TABLE, database, for_managers, services, table
from scorekeeper.web.forms import Form
from scorekeeper.words.voice import DECKS, _, current

from . import blueprint


def qr_code(link: str, title: str | None = None) -> Markup:
    import segno

    return Markup(segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title=title))


def link(root: str, endpoint: str, **values: Any) -> str:
    """A page's address under `root`, which is the app's as other phones reach it."""
    return root + url_for(endpoint, **values).removeprefix(url_for("start.page").rstrip("/"))


def can_be_given() -> bool:
    """A phone that keeps a server's table has that server's address, which installs nothing."""
    try:
        return services().home.in_phone and not kept.keys(database())
    except Outage:
        return False


@blueprint.get("/friend")
def friend() -> str:
    if not can_be_given():
        abort(404)
    address = iri_to_uri(request.root_url)
    return render_template("table/friend.html", address=address, qr_code=qr_code(address))


@blueprint.get(f"{TABLE}/share")
@for_managers
def share() -> str:
    device.remember(table())
    keys = tables.keys_of(table())._asdict()
    deck = None if current.get().deck == DECKS[0] else current.get().deck
    root, reachable = services().home.shareable_root(request.root_url)
    links = {kind: link(root, "table.latest", key=key, deck=deck) for kind, key in keys.items()}
    return render_template(
        "table/share.html", links=links, qr_code=qr_code, unreachable=not reachable
    )


@blueprint.post(f"{TABLE}/share/<any(key, watch_key):kind>")
def replace_link(kind: tables.KeyKind) -> Response:
    Form().check()
    g.key = tables.replace_key(table(), kind).key
    flash(_("The link was replaced. The old one no longer works."))
    return redirect(url_for("table.share"), 303)
