"""What a device remembers. These are cookies: Safari clears a script's storage after a week."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from flask import Flask, after_this_request, current_app, g, request
from werkzeug import Response

from scorekeeper.record.content import digest
from scorekeeper.record.values import read_zone
from scorekeeper.rules.errors import Unreadable
from scorekeeper.storage import joins, tables
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import Table
from scorekeeper.words.voice import DECKS, LANGUAGES, Voice, current

TEXT_SIZES = ("usual", "large")

_COOKIE_MAX_AGE = timedelta(days=400)
MOST_TABLES = 40
# More than Undo can take back in the minutes for which a deal counts as just written.
_MAX_DEALS = 60
# One cookie for each key, so that a response to a watcher never contains the write key.
_FOR_WRITING, _FOR_WATCHING = "table-", "watch-"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def cookie_path() -> str:
    """The app's own, so that other sites on this host get no keys."""
    return request.script_root or "/"


def is_on_https() -> bool:
    """A proxy that is not trusted cannot say so, but then the public address does.

    A proxy asks for that address or for loopback. Any other address, or the server's own port,
    is plain http on the home network.
    """
    settings = current_app.extensions["scorekeeper"].settings
    public, asked = urlsplit(settings.public_url or ""), urlsplit(request.host_url)
    if request.is_secure or public.scheme != "https":
        return request.is_secure
    is_public = asked.hostname == public.hostname and asked.port != settings.port
    return is_public or asked.hostname in _LOOPBACK


def set_cookie(name: str, value: str | None) -> None:
    @after_this_request
    def send(response: Response) -> Response:
        if value is None:
            response.delete_cookie(name, cookie_path())
        else:
            response.set_cookie(
                name,
                value,
                _COOKIE_MAX_AGE,
                path=cookie_path(),
                secure=is_on_https(),
                httponly=True,
                samesite="Lax",
            )
        return response


def device_zone() -> ZoneInfo | None:
    with suppress(Unreadable):
        return read_zone(request.cookies.get("zone"))
    return None


def _own_deals() -> list[str]:
    return [mark for mark in request.cookies.get("wrote", "").split(".") if mark.isalnum()]


def note_written(deal_ids: Iterable[str]) -> None:
    """Not only the last one, since Undo makes an earlier deal the last again."""
    marks = dict.fromkeys([*_own_deals(), *map(digest, deal_ids)])
    set_cookie("wrote", ".".join(list(marks)[-_MAX_DEALS:]))


def has_written(deal_id: str | None) -> bool:
    return digest(deal_id) in _own_deals()


def _table_cookies() -> list[tuple[str, str]]:
    """Oldest first, as browsers send them."""
    prefixes = (_FOR_WRITING, _FOR_WATCHING)
    return [
        (name, key)
        for name, key in request.cookies.items()
        if name.startswith(prefixes) and name.isascii() and name.replace("-", "").isalnum()
    ]


def remember(table: Table) -> None:
    """A tournament's tables share one cookie, so that they cannot crowd out the family's."""
    if table.tournament and not table.can_score:
        return
    prefix = _FOR_WRITING if table.can_write else _FOR_WATCHING
    name = prefix + ("round" if table.tournament else table.uid)
    if request.cookies.get(name) != table.key:
        set_cookie(name, table.key)
        for oldest, _ in _table_cookies()[:-MOST_TABLES]:
            set_cookie(oldest, None)


def opened_by(database: Database, key: str) -> Table | None:
    """The key may be that of a table which has been joined to this one."""
    if tables.stamp_of(database, key):
        return tables.find(database, key)
    former = joins.former(database, key)
    return former.table if former else None


def remembered(database: Database) -> list[Table]:
    """Newest first. Listing the tables renews their cookies."""
    found: dict[str, Table] = {}
    for name, key in reversed(_table_cookies()[-MOST_TABLES:]):
        if table := opened_by(database, key):
            set_cookie(name, key)
            if table.can_write or table.uid not in found:
                found[table.uid] = table
    return list(found.values())


def _browser_language() -> str:
    # Not `best_match`, which prefers an exact "en" to a "hu-HU" that is listed before it.
    wanted = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((language for language in wanted if language in LANGUAGES), Voice().language)


def _chosen(name: str, allowed: tuple[str, ...]) -> str | None:
    given = (request.args.get(name), request.cookies.get(name))
    return next((choice for choice in given if choice in allowed), None)


def large_text() -> bool:
    return _chosen("text", TEXT_SIZES) == "large"


def install(app: Flask) -> None:
    """Each request is answered in its reader's language and deck."""

    @app.before_request
    def set_voice() -> None:
        voice = Voice(
            _chosen("lang", tuple(LANGUAGES)) or _browser_language(),
            _chosen("deck", DECKS) or DECKS[0],
        )
        g.voice_token = current.set(voice)

    @app.teardown_request
    def reset_voice(_error: BaseException | None) -> None:
        if token := g.pop("voice_token", None):
            current.reset(token)
