"""A table's two links, as text and as QR codes."""

from flask import flash, g, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from scorekeeper.storage import tables
from scorekeeper.web import device
from scorekeeper.web.context import TABLE, database, services, table, table_blueprint
from scorekeeper.web.forms import Form
from scorekeeper.words.voice import DECKS, _, current

blueprint = table_blueprint("share", TABLE, writers_only=True)


def _qr_code(link: str) -> Markup:
    import segno

    return Markup(segno.make(link, error="m").svg_inline(omitsize=True, light="#fff"))


@blueprint.get("/share")
def page() -> str:
    device.remember(table())
    root, reachable = services().home.shareable_root(request.root_url)
    keys = tables.keys_of(database(), table())._asdict()
    deck = None if current.get().deck == DECKS[0] else current.get().deck
    paths = {kind: url_for("table.latest", key=key, deck=deck) for kind, key in keys.items()}
    app_path = url_for("start.page").rstrip("/")
    links = {kind: root + path.removeprefix(app_path) for kind, path in paths.items()}
    return render_template(
        "table/share.html", links=links, qr_code=_qr_code, unreachable=not reachable
    )


@blueprint.post("/share/<any(key, watch_key):kind>")
def replace(kind: tables.KeyKind) -> Response:
    Form().check()
    g.key = tables.replace_key(database(), table(), kind).key
    flash(_("The link was replaced. The old one no longer works."))
    return redirect(url_for("share.page"), 303)
