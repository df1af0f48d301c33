"""Addresses: a game's part of one, this page's own, and where Back leads."""

import re

from flask import request, url_for
from werkzeug.routing import BaseConverter

_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


class Pinned(int):
    """A game's number, and after a tilde the id of the game that had it, as in `2~5f3a`.

    A number is only a label, which a kept phone changes when it meets the server. Where there is
    an id, it decides. It is in the path, so that relative links and forms keep it too.
    """

    game_id: str


def pinned(number: int, game_id: str | None) -> int:
    if not game_id:
        return number
    both = Pinned(number)
    both.game_id = game_id
    return both


class NumberConverter(BaseConverter):
    regex = "[0-9]{1,9}(?:~[A-Za-z0-9_-]+)?"
    weight = 50

    def to_python(self, value: str) -> int:
        number, _, game_id = value.partition("~")
        return pinned(int(number), game_id)

    def to_url(self, value: int) -> str:
        return f"{value:d}~{value.game_id}" if isinstance(value, Pinned) else str(int(value))


def own_address() -> str:
    """This page's, for a form that comes back to it."""
    query = request.query_string.decode(errors="replace")
    return url_for(request.endpoint or "", **request.view_args or {}) + (query and f"?{query}")


def asked_way_back() -> str | None:
    """The address's `back`, unless that leads to another site."""
    back = request.args.get("back", "")
    return back if _OWN_PATH.fullmatch(back) else None


def way_back(part: str | None = None) -> str | None:
    """The address that shows this page again, at its `part` if it has one of that name."""
    if request.endpoint == "entry.submit":
        return _to_the_entry()
    if request.method != "GET":
        return None
    return own_address() + (f"#{part}" if part else "")


def _to_the_entry() -> str:
    """The phone holds what was typed, and puts it back."""
    if deal_id := (request.view_args or {}).get("deal_id"):
        return url_for("entry.correct", deal_id=deal_id)
    if before := request.form.get("before"):
        return url_for("entry.new", before=before)
    return url_for("game.page")
