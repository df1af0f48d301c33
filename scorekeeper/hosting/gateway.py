"""An ASGI adapter that runs the WSGI app in thread pools.

A request gets a thread only once its body has arrived, and gives it back before the response is
sent, so a stalled connection occupies no thread. The usual adapters either read the body in the
thread, or wait for it with no timeout.
"""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.test import run_wsgi_app

from scorekeeper import limits

from .typesetting import MOST_AT_ONCE, MOST_WAITING

SILENCE_SECONDS = 30
# More than any route accepts. Reading stops here, and the app refuses the request as too large.
_MAX_BODY_BYTES = limits.IMPORT_BYTES + limits.MEGABYTE
# What one table or tournament can take of a pool, so that its long requests leave room for others.
_THREADS_FOR_A_KEY = MOST_AT_ONCE - 1
_KEY = re.compile(r"/(?:t|tables|tournaments)/([^/]+)")

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Answer = tuple[int, list[tuple[bytes, bytes]], bytes]


class _Pool:
    """Runs only a few requests at once, as Python's threads slow each other down.

    A request that has become long goes on, but no longer counts among those few.
    """

    def __init__(self, at_once: int, long_seconds: float) -> None:
        self._long_seconds = long_seconds
        self._threads = ThreadPoolExecutor(MOST_WAITING + 8)
        self._turns = asyncio.Semaphore(at_once)
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, path: str, request: Callable[[], Answer]) -> Answer:
        async with self._share_of(path):
            async with self._turns:
                running = asyncio.get_running_loop().run_in_executor(self._threads, request)
                await asyncio.wait([running], timeout=self._long_seconds)
            return await running

    def _share_of(self, path: str) -> AbstractAsyncContextManager[None]:
        if not (key := _KEY.search(path)):
            return nullcontext()
        return self._shares.setdefault(key[1], asyncio.Semaphore(_THREADS_FOR_A_KEY))


class Gateway:
    """A WSGI app as an ASGI app."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        # Separate pools, so that waiting for a PDF or a locked database blocks no other request.
        self._files = _Pool(at_once=2, long_seconds=0.2)
        self._reads = _Pool(at_once=2, long_seconds=0.2)
        # Writers also wait for each other, and too many at once would be refused as busy.
        self._writes = _Pool(at_once=4, long_seconds=2)

    async def __call__(
        self, scope: Message, receive: Receive, send: Callable[[Message], Awaitable[None]]
    ) -> None:
        status, headers, body = await self.answer(_environ(scope), receive)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def answer(self, environ: WSGIEnvironment, receive: Receive) -> Answer:
        with SpooledTemporaryFile(limits.REQUEST_BYTES) as body:
            length = int(environ.get("CONTENT_LENGTH", 0))
            if environ.pop("HTTP_TRANSFER_ENCODING", None) or 0 < length <= _MAX_BODY_BYTES:
                try:
                    await _read_body(receive, body)
                except (TimeoutError, EOFError):
                    return 408, [(b"connection", b"close")], b""
                environ["CONTENT_LENGTH"] = str(length or body.tell())
                body.seek(0)
            environ["wsgi.input"] = body
            request = partial(self._run, environ)
            return await self._pool_for(environ).run(environ["PATH_INFO"], request)

    def _pool_for(self, environ: WSGIEnvironment) -> _Pool:
        upload = environ.get("CONTENT_TYPE", "").startswith("multipart/")
        if upload or environ["PATH_INFO"].endswith((".pdf", ".json", ".csv")):
            return self._files
        return self._reads if environ["REQUEST_METHOD"] == "GET" else self._writes

    def _run(self, environ: WSGIEnvironment) -> Answer:
        chunks, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        return int(status[:3]), encoded, b"".join(chunks)


async def _read_body(receive: Receive, body: IO[bytes]) -> None:
    while body.tell() <= _MAX_BODY_BYTES:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise EOFError
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            return


def _environ(scope: Message) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # WSGI turns dashes into underscores, so X_Forwarded_For could pass for a proxy's header.
        if b"_" not in raw_name:
            name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
            key = name if name in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{name}"
            if key in environ and key.startswith("HTTP_"):
                value = environ[key] + ("; " if name == "COOKIE" else ",") + value
            environ[key] = value
    return environ
