"""Lets only a few requests work at once.

Threads share one interpreter. With dozens at work, a save that holds the database waits for the
interpreter at each step, and all other saves wait behind it.
"""

import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_AT_ONCE = 2
# A slow upload or a long import must not keep the others out.
_LONGEST_WAIT = 0.25


class TakeTurns:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._turns = threading.Semaphore(_AT_ONCE)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # A request for a PDF mostly waits for another process.
        needs_turn = not environ["PATH_INFO"].endswith(".pdf")
        has_turn = needs_turn and self._turns.acquire(timeout=_LONGEST_WAIT)
        try:
            return self._app(environ, start_response)
        finally:
            if has_turn:
                self._turns.release()
