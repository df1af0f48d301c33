"""Most requests are phones asking whether anything has changed. These never reach Flask."""

import re
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import games, tables
from scorekeeper.storage.database import Database

from .security import PRIVATE

_PAGE = re.compile(r"/t/([\w-]+)", re.ASCII)
_API_GAME = re.compile(r"/api/tables/([\w-]+)/games/([0-9]{1,9})$", re.ASCII)


class AnswerUnchangedPolls:
    """A page asks with its table's stamp, a client of the API with its game's."""

    def __init__(self, app: WSGIApplication, database: Database) -> None:
        self._app, self._database = app, database

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        seen = environ.get("HTTP_IF_NONE_MATCH")
        if seen and environ["REQUEST_METHOD"] == "GET":
            stamp = self._stamp(environ["PATH_INFO"])
            if stamp and f'"{stamp}"' in seen:
                start_response("304 Not Modified", [("ETag", f'"{stamp}"'), *PRIVATE])
                return []
        return self._app(environ, start_response)

    def _stamp(self, path: str) -> str | None:
        # Flask meets the same trouble next, and has the words for it.
        with suppress(Refusal):
            if match := _PAGE.match(path):
                return tables.stamp_of(self._database, match[1])
            if match := _API_GAME.match(path):
                return games.stamp_of(self._database, match[1], int(match[2]))
        return None
