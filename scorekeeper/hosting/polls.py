"""Two short cuts for pages that ask whether their table has changed.

Without them the load benchmark overloads the server: a thousand phones ask 830 times
a second, and every save has each watcher's page drawn anew. The answers' content is the same.
"""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from cachetools import TTLCache
from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.http import parse_cookie

from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import tables
from scorekeeper.web.context import Services

from .gateway import Answer, Gateway, Receive

_KEPT_PAGES, _KEPT_SECONDS = 200, 5
_SHAPING_HEADERS = (
    "QUERY_STRING",
    "HTTP_X_REQUESTED_WITH",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_ACCEPT_ENCODING",
)
# Any other cookie, such as the language or the deck, may change a page.
_NEUTRAL_COOKIES = ("scorekeeper", "table-", "watch-")


class PollingGateway(Gateway):
    def __init__(self, app: Flask) -> None:
        super().__init__(app)
        services: Services = app.extensions["scorekeeper"]
        self._database = services.database
        self._root = urlsplit(services.settings.public_url or "").path.rstrip("/")
        self._routes = app.url_map.bind("")
        self._drawn: TTLCache[object, asyncio.Future[Answer]] = TTLCache(_KEPT_PAGES, _KEPT_SECONDS)

    async def answer(self, environ: WSGIEnvironment, receive: Receive) -> Answer:
        table = self._polled_table(environ)
        if table and environ["HTTP_IF_NONE_MATCH"] == f'"{table.stamp}"':
            etag = environ["HTTP_IF_NONE_MATCH"].encode()
            return 304, [(b"etag", etag), (b"cache-control", b"private, no-cache")], b""
        if not table or table.can_write:
            return await super().answer(environ, receive)
        # A watcher's page has no form, and so no token of one device's own.
        page = (environ["PATH_INFO"], table.stamp, *_preferences(environ))
        if (drawing := self._drawn.get(page)) is None:
            drawing = self._drawn[page] = asyncio.ensure_future(super().answer(environ, receive))
            return await asyncio.shield(drawing)
        status, headers, _ = drawn = await asyncio.shield(drawing)
        shareable = status == 200 and b"Set-Cookie" not in dict(headers)
        return drawn if shareable else await super().answer(environ, receive)

    def _polled_table(self, environ: WSGIEnvironment) -> tables.Table | None:
        if environ["REQUEST_METHOD"] == "GET" and "HTTP_IF_NONE_MATCH" in environ:
            # The app meets the same trouble next, and has the words for it.
            with suppress(HTTPException, Refusal):
                _, values = self._routes.match(environ["PATH_INFO"].removeprefix(self._root))
                return tables.find(self._database, values["key"]) if "key" in values else None
        return None


def _preferences(environ: WSGIEnvironment) -> list[object]:
    cookies = parse_cookie(environ).items()
    chosen = sorted(cookie for cookie in cookies if not cookie[0].startswith(_NEUTRAL_COOKIES))
    return [*map(environ.get, _SHAPING_HEADERS), *chosen]
