"""The app's home inside a phone."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape

from flask import Flask, Response, g, redirect, request, url_for
from jinja2 import ModuleLoader

from scorekeeper.faults import NotFound, TooMany, Unavailable
from scorekeeper.resources import TEMPLATES
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import kept, tables, versions
from scorekeeper.storage.database import Connection, Database
from scorekeeper.web.context import database, table

from . import keeping

COMPILED_TEMPLATES = "compiled_templates"
# In the environ of a request that was meant for a server, which is out of reach: the address and
# the title of each board that the worker has stored from there.
SERVED_BOARDS = "scorekeeper.served_boards"

_LIVE_LINKS = ("table.share", "table.replace_link")
# For a table that is kept from a server, the worker tries the server for these.
_SERVERS_OWN = (*_LIVE_LINKS, "table.settings", "table.delete", "table.join")
# Beside a server, tables come only from there.
_OTHER_TABLES = ("table.import_as_new", "start.open_link")
_DELETING = ("table.delete", "table.delete_game", "keeping.stop")


class PhoneDatabase(Database):
    """Lives in memory. The worker stores it after each write, before it lets the answer out."""

    written = False
    # Set while a request is run again, after its write could not be stored.
    full = False

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        if self.full:
            raise Refusal(Unavailable.PHONE_FULL)
        with super().writing() as db:
            changes = db.conn.total_changes
            yield db
            self.written |= db.conn.total_changes != changes


class PocketHome:
    in_phone = True

    def __init__(self, *, compiled: bool = True) -> None:
        self._compiled = compiled

    def wrap(self, app: Flask) -> None:
        if self._compiled:
            app.jinja_env.loader = ModuleLoader(TEMPLATES.parents[1] / COMPILED_TEMPLATES)
        # The installer's own address, which someone may have bookmarked.
        app.add_url_rule("/index.html", "installer", lambda: redirect(url_for("start.page")))
        app.register_blueprint(keeping.blueprint)
        app.before_request(_stand_in_for_the_server)
        app.before_request(_leave_to_the_server)
        app.after_request(_advise_the_worker)

    def typeset(self, html: str, paper: str) -> None:
        """The browser prints."""

    def spend(self, limit: TooMany, address: str | None) -> None:
        """Nobody but its owner can ask."""

    def shareable_root(self, opened_as: str) -> tuple[str, bool]:
        return opened_as.rstrip("/"), False

    def close(self) -> None:
        """It holds nothing open."""


def _stand_in_for_the_server() -> None:
    if (boards := request.environ.get(SERVED_BOARDS)) is None:
        return
    g.served_boards = [(address, unescape(title)) for address, title in boards]
    if "key" in g or request.method == "POST" or request.endpoint in _OTHER_TABLES:
        raise Refusal(NotFound.NEEDS_SERVER)


def _leave_to_the_server() -> None:
    endpoint = request.endpoint or ""
    is_pdf = request.path.endswith(".pdf")
    if "key" not in g or not (endpoint in _SERVERS_OWN or is_pdf):
        return
    g.table = tables.find(database(), g.key)
    is_kept = kept.contact(g.table).server_reach is not None
    if endpoint in (_SERVERS_OWN if is_kept else _LIVE_LINKS):
        g.ask_server = is_kept
        raise Refusal(NotFound.NEEDS_SERVER)
    g.may_print_on_server = is_kept and is_pdf


def _server_would_print_the_same() -> bool:
    """Whether it has this game as the phone shows it, or for the standings every game."""
    differing = {game.number for game in kept.unsettled(table())}
    differing |= {each.game_number for each in versions.waiting(table())}
    return g.number not in differing if "number" in g else not differing


def _advise_the_worker(response: Response) -> Response:
    if g.get("ask_server") or (g.get("may_print_on_server") and _server_would_print_the_same()):
        response.headers["Ask-Server"] = "1"
    is_board = request.endpoint == "game.page" and request.method == "GET" and not request.args
    if is_board or (response.status_code == 201 and request.endpoint == "entry.submit"):
        response.headers["Show-At-Once"] = url_for("game.page")
    if response.status_code == 303 and request.endpoint in _DELETING:
        response.headers["Forget-Boards"] = url_for("table.page") + "/"
    return response
