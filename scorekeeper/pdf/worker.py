"""Typesetting in a process of its own, so that a PDF never holds up a save."""

import multiprocessing
import os
import signal
import threading
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection

from scorekeeper import limits
from scorekeeper.faults import TooMany, Unavailable
from scorekeeper.processes import exit_with_parent
from scorekeeper.rules.errors import Outage, Refusal

from .engine import typeset

# Each waiting PDF holds one of the server's threads.
MOST_WAITING = 24


def _serve(pipe: Connection) -> None:
    exit_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                pipe.send(typeset(*pipe.recv()))
            except Outage as outage:
                pipe.send(outage)


class _Typesetter:
    """One process. A pool will not do, as it cannot cancel a running job."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(other_end,), daemon=True)
        with other_end:
            self._process.start()

    def typeset(self, html: str, paper: str, seconds: float) -> bytes | Refusal | None:
        """None if the process has died."""
        timed_out = threading.Event()

        def give_up() -> None:
            timed_out.set()
            self._process.kill()

        deadline = threading.Timer(seconds, give_up)
        deadline.daemon = True
        deadline.start()
        try:
            self._pipe.send((html, paper))
            result: bytes | Refusal = self._pipe.recv()
        except (EOFError, OSError):
            too_slow = Refusal(Unavailable.PDF_TOO_SLOW, expected=int(seconds))
            return too_slow if timed_out.is_set() else None
        finally:
            deadline.cancel()
        return result

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


class PdfWorker:
    def __init__(self, seconds: float = limits.PDF_SECONDS) -> None:
        """A PDF may wait this long for its turn, and then take this long."""
        self._seconds = seconds
        self._queue_slots = threading.BoundedSemaphore(MOST_WAITING)
        self._turn = threading.Lock()
        self._typesetter: _Typesetter | None = None

    def typeset(self, html: str, paper: str) -> bytes:
        with ExitStack() as stack:
            for lock, timeout in ((self._queue_slots, 0), (self._turn, self._seconds)):
                if not lock.acquire(timeout=timeout):
                    raise Refusal(TooMany.PDFS_AT_ONCE)
                stack.callback(lock.release)
            return self._typeset_in_turn(html, paper)

    def close(self) -> None:
        typesetter, self._typesetter = self._typesetter, None
        if typesetter:
            typesetter.kill()

    def _typeset_in_turn(self, html: str, paper: str) -> bytes:
        existing = self._typesetter
        typesetter = self._typesetter = existing or _Typesetter()
        result = typesetter.typeset(html, paper, self._seconds)
        if isinstance(result, bytes):
            return result
        # Retry if an existing process died, perhaps while idle, but not if `close` killed it.
        try_again = result is None and self._typesetter is existing
        # The next attempt starts afresh, and finds Pango if it was installed meanwhile.
        self.close()
        if try_again:
            return self._typeset_in_turn(html, paper)
        raise result or Refusal(Unavailable.PDF_FAILED)
