"""The production server: Granian, with one worker that is replaced if it dies."""

import gc
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from scorekeeper.storage.database import Database
from scorekeeper.storage.folder import open_database, secret_key
from scorekeeper.web import Settings
from scorekeeper.words.voice import current

from . import gateway
from .backups import DailyBackups
from .home import server_app
from .polls import PollingGateway
from .processes import exit_with_parent

_CONNECTIONS = 8192


class _SignalSafeEvent:
    """Replaces the `threading.Event` that wakes Granian's main loop.

    Granian sets it from its signal handler. `Event.set` takes a lock, so a second signal that
    arrives inside that call waits for ever. `SimpleQueue.put` is safe to interrupt.
    """

    def __init__(self) -> None:
        self._wakeups: SimpleQueue[None] = SimpleQueue()

    def set(self) -> None:
        self._wakeups.put(None)

    def wait(self) -> None:
        self._wakeups.get()

    def clear(self) -> None:
        """Nothing to do: `wait` has used up its wake-up, and a later one must not be lost."""


def run(settings: Settings, once_started: Callable[[], None]) -> None:
    # Checked in the main process, so that a bad data folder gives one line and no traceback.
    database_path = open_database(settings.data).path
    secret_key(settings.data)
    _allow_many_connections()
    server = Granian(
        "scorekeeper",
        address=settings.host,
        port=settings.port,
        # Under WSGI, a body that stalls would hold a thread.
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=gateway.SILENCE_SECONDS * 1000),
        websockets=False,
        backlog=_CONNECTIONS,
        # There is no access log, because URLs contain the tables' keys.
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        # Every answered write is already on disk, so idle connections are not waited for.
        workers_kill_timeout=1,
    )
    server.main_loop_interrupt = _SignalSafeEvent()  # type: ignore[assignment]
    if sys.platform != "win32":
        # Granian would reload when the terminal closes. Under `nohup` the signal stays ignored.
        ignored = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        on_hangup = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    server.on_startup(once_started)
    server.on_shutdown(partial(_checkpoint, database_path))
    backups = DailyBackups(settings.data, current.get())
    server.on_shutdown(backups.update)
    server.serve(target_loader=partial(_load, settings, database_path, backups), wrap_loader=False)


def _load(settings: Settings, database_path: Path, backups: DailyBackups) -> gateway.Gateway:
    exit_with_parent()
    if sys.platform != "win32":
        # The main process gets the signal too, and decides whether to stop.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    app = PollingGateway(server_app(settings, Database(database_path)))
    # A full garbage collection pauses every request. Loaded code is never garbage, so skip it.
    gc.freeze()
    threading.Thread(target=backups.keep_up, daemon=True).start()
    return app


def _checkpoint(path: Path) -> None:
    """Leaves the database as one complete file, even if the worker was killed."""
    with closing(Database(path)) as database:
        database.checkpoint()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * _CONNECTIONS if hard < 0 else min(2 * _CONNECTIONS, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
