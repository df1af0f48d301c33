"""Reminding the owner of a phone to send its games somewhere, as nothing else holds them."""

from datetime import timedelta

from flask import request

from scorekeeper.storage import kept, listing
from scorekeeper.storage.games import StoredGame
from scorekeeper.web import device
from scorekeeper.web.context import services, table

_MANY_GAMES = 10
_PAUSE = timedelta(days=31)


def _games() -> int:
    return len(listing.numbers(table()))


def note_sent() -> None:
    device.set_cookie(f"sent-{table().uid}", str(_games()))


def unsent_games(stored: StoredGame) -> int:
    """How many to remind of on this finished game's page, or 0.

    If the browser may delete them, every game reminds. Otherwise one game a month does.
    """
    if not services().home.in_phone or kept.contact(table()).server_reach:
        return 0
    unsent = _games() - request.cookies.get(f"sent-{table().uid}", 0, type=int)
    if request.cookies.get("storage") != "lasting":
        return max(unsent, 0)
    if unsent < _MANY_GAMES:
        return 0
    name, now = f"reminded-{table().uid}", table().now()
    day, _, number = request.cookies.get(name, "").partition("_")
    if day <= f"{now - _PAUSE:%Y%m%d}":
        device.set_cookie(name, f"{now:%Y%m%d}_{stored.number}")
        return unsent
    return unsent if number == str(stored.number) else 0
