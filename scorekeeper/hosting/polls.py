"""Two short cuts for pages that poll to see whether their table or tournament has changed.

An unchanged table gets its 304 without entering Flask, and watchers of one table share one rendered
page. Without these the load benchmark overloads the server: a thousand phones poll 830 times a
second. The responses are the same as the app's own, but that a page from before an upgrade
gets no 304.
"""

import asyncio
import re
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from cachetools import TTLCache
from flask import Flask
from werkzeug.http import parse_cookie

from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import tables
from scorekeeper.tournament import rows
from scorekeeper.web import assets
from scorekeeper.web.context import Services

from .gateway import Answer, Gateway, Receive

_CACHED_PAGES, _CACHE_SECONDS = 200, 5
_VARY_HEADERS = (
    "QUERY_STRING",
    "HTTP_HOST",
    "HTTP_X_REQUESTED_WITH",
    "HTTP_RELEASE",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_ACCEPT_ENCODING",
)
# Any other cookie, such as the language or the deck, may change a page.
_IGNORED_COOKIES = ("scorekeeper", "table-", "watch-")


class PollingGateway(Gateway):
    def __init__(self, app: Flask) -> None:
        super().__init__(app)
        services: Services = app.extensions["scorekeeper"]
        self._database = services.database
        root = urlsplit(services.settings.public_url or "").path.rstrip("/")
        # Only the key is needed, and Werkzeug's router would cost as much as the rest of the poll.
        self._polled_path = re.compile(rf"{re.escape(root)}/(t|tournaments)/([^/]+)")
        self._pages: TTLCache[object, asyncio.Future[Answer]] = TTLCache(
            _CACHED_PAGES, _CACHE_SECONDS
        )

    async def answer(self, environ: WSGIEnvironment, receive: Receive) -> Answer:
        if assets.is_other_release(environ.get("HTTP_RELEASE")):
            # A page of another release reloads once it sees one of this release.
            environ.pop("HTTP_IF_NONE_MATCH", None)
        polling = environ["REQUEST_METHOD"] == "GET" and "HTTP_IF_NONE_MATCH" in environ
        stamp, watching = None, False
        if polling and (found := self._polled_path.match(environ["PATH_INFO"])):
            etag, key, at_table = environ["HTTP_IF_NONE_MATCH"], found[2], found[1] == "t"
            stamp_of = tables.stamp_of if at_table else partial(rows.stamp_of, watching=True)
            # If it cannot be read, the app fails in the same way and explains it.
            with suppress(Refusal):
                if (stamp := stamp_of(self._database, key)) and etag == f'"{stamp}"':
                    headers = [(b"etag", etag.encode()), (b"cache-control", b"private, no-cache")]
                    return 304, headers, b""
                watching = not (at_table and tables.find(self._database, key).can_write)
        if stamp and watching:
            return await self._shared_page(stamp, environ, receive)
        return await super().answer(environ, receive)

    async def _shared_page(self, stamp: str, environ: WSGIEnvironment, receive: Receive) -> Answer:
        """A watcher's page can be shared because it has no form, and so no CSRF token."""
        variant = (environ["PATH_INFO"], stamp, *_preferences(environ))
        if (page := self._pages.get(variant)) is None:
            page = self._pages[variant] = asyncio.ensure_future(super().answer(environ, receive))
            return await asyncio.shield(page)
        status, headers, _ = response = await asyncio.shield(page)
        shareable = status == 200 and b"Set-Cookie" not in dict(headers)
        return response if shareable else await super().answer(environ, receive)


def _preferences(environ: WSGIEnvironment) -> list[object]:
    cookies = parse_cookie(environ).items()
    chosen = sorted(cookie for cookie in cookies if not cookie[0].startswith(_IGNORED_COOKIES))
    return [*map(environ.get, _VARY_HEADERS), *chosen]
