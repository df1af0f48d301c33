"""The production server: Granian, with one worker."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from scorekeeper.pdf.worker import MOST_WAITING
from scorekeeper.processes import exit_with_parent
from scorekeeper.storage.database import Database
from scorekeeper.storage.folder import open_database, secret_key
from scorekeeper.web import Settings, create_app

_THREADS = MOST_WAITING + 8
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
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=_THREADS,
        backlog=_CONNECTIONS,
        # There is no access log: addresses hold keys.
        log_level=LogLevels.error,
        # Every answered write is already on disk, so idle connections are not waited for.
        workers_kill_timeout=1,
    )
    server.on_startup(announce)
    server.serve(target_loader=partial(_load, settings, checked), wrap_loader=False)


def _load(settings: Settings, checked: Path) -> WSGIApplication:
    exit_with_parent()
    return create_app(settings, Database(checked))


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * _CONNECTIONS if hard < 0 else min(2 * _CONNECTIONS, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
