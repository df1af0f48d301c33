"""Typesetting in a process of its own, so that a PDF never holds up a save."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Executor

from scorekeeper.faults import TooMany, Unavailable
from scorekeeper.processes import exit_with_parent
from scorekeeper.rules.errors import Refusal

from .engine import typeset

# Each waiting PDF holds one of the server's threads.
MOST_WAITING = 24


def _prepare() -> None:
    exit_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)


class PdfWorker:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(MOST_WAITING)
        self._lock = threading.Lock()
        self._process: Executor | None = None

    def typeset(self, html: str, paper: str) -> bytes:
        if not self._places.acquire(blocking=False):
            raise Refusal(TooMany.PDFS_AT_ONCE)
        try:
            return self._started().submit(typeset, html, paper).result()
        except BrokenExecutor:
            self.close()
            raise Refusal(Unavailable.PDF_FAILED) from None
        except Refusal:
            # The next attempt starts afresh, and finds Pango if it was installed meanwhile.
            self.close()
            raise
        finally:
            self._places.release()

    def close(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.shutdown()

    def _started(self) -> Executor:
        from concurrent.futures import ProcessPoolExecutor

        with self._lock:
            if self._process is None:
                context = multiprocessing.get_context("spawn")
                self._process = ProcessPoolExecutor(1, context, _prepare)
            return self._process
