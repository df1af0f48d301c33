"""Typesetting in other processes, so that a PDF holds up neither a save nor another PDF."""

import multiprocessing
import os
import signal
import threading
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection

from scorekeeper import limits
from scorekeeper.faults import TooMany, Unavailable
from scorekeeper.pdf.engine import typeset
from scorekeeper.rules.errors import Outage, Refusal

from .processes import exit_with_parent

# Each process needs about 100 MB.
MOST_AT_ONCE = 4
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


class _Process:
    """The standard pools will not do, as they cannot cancel a running job."""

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


class Typesetters:
    """One process is kept ready. While it is busy, a further PDF gets a new one."""

    def __init__(self, seconds: float = limits.PDF_SECONDS) -> None:
        """A PDF may wait this long for its turn, and then take this long."""
        self._seconds = seconds
        self._places = threading.BoundedSemaphore(MOST_WAITING)
        self._turns = threading.BoundedSemaphore(MOST_AT_ONCE)
        self._ready: _Process | None = None
        self._swapping = threading.Lock()

    def typeset(self, html: str, paper: str) -> bytes:
        with ExitStack() as stack:
            for semaphore, timeout in ((self._places, 0), (self._turns, self._seconds)):
                if not semaphore.acquire(timeout=timeout):
                    raise Refusal(TooMany.PDFS_AT_ONCE)
                stack.callback(semaphore.release)
            ready = self._swap_ready(None)
            # The ready process may have died while it was idle.
            pdf = ready and self._run(ready, html, paper)
            pdf = pdf or self._run(_Process(), html, paper)
        if pdf is None:
            raise Refusal(Unavailable.PDF_FAILED)
        return pdf

    def close(self) -> None:
        if ready := self._swap_ready(None):
            ready.kill()

    def _run(self, process: _Process, html: str, paper: str) -> bytes | None:
        result = process.typeset(html, paper, self._seconds)
        if isinstance(result, bytes):
            if surplus := self._swap_ready(process):
                surplus.kill()
            return result
        # The next attempt starts afresh, and finds Pango if it was installed meanwhile.
        process.kill()
        if result:
            raise result
        return None

    def _swap_ready(self, process: _Process | None) -> _Process | None:
        with self._swapping:
            before, self._ready = self._ready, process
        return before
