"""The production server: Granian, with one worker that is replaced if it dies."""

import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from scorekeeper.processes import exit_with_parent
from scorekeeper.storage.database import Database
from scorekeeper.storage.folder import open_database, secret_key
from scorekeeper.web import Settings, create_app

from . import gateway
from .polls import PollingGateway

_CONNECTIONS = 8192


def run(settings: Settings, announce: Callable[[], None]) -> None:
    # Here, so that trouble with the folder is one line and not a worker's traceback.
    checked = open_database(settings.data).path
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
        # There is no access log: addresses hold keys.
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        # Every answered write is already on disk, so idle connections are not waited for.
        workers_kill_timeout=1,
    )
    if sys.platform != "win32":
        # Granian would reload when the terminal closes. Under `nohup` the signal stays ignored.
        ignored = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        on_hangup = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    server.on_startup(announce)
    server.on_shutdown(partial(_make_whole, checked))
    server.serve(target_loader=partial(_load, settings, checked), wrap_loader=False)


def _load(settings: Settings, checked: Path) -> gateway.Gateway:
    exit_with_parent()
    if sys.platform != "win32":
        # The main process hears it too, and decides.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    return PollingGateway(create_app(settings, Database(checked)))


def _make_whole(path: Path) -> None:
    """However the worker ended."""
    with closing(Database(path)) as database:
        database.checkpoint()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * _CONNECTIONS if hard < 0 else min(2 * _CONNECTIONS, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
