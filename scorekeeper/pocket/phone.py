"""The app as the service worker sees it. Arguments and answers cross as JSON text and bytes."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Protocol
from urllib.parse import urljoin, urlsplit

from werkzeug.test import EnvironBuilder, run_wsgi_app

from scorekeeper.history import keeping, sync
from scorekeeper.history.keeping import Reach
from scorekeeper.record import encode
from scorekeeper.rules.errors import Declined
from scorekeeper.storage import kept, tables
from scorekeeper.storage.folder import open_database
from scorekeeper.web import Settings, create_app

from .home import SERVED_BOARDS, PhoneDatabase, PocketHome


class Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


class Phone:
    def __init__(self, folder: str, root: str, *, compiled: bool = True) -> None:
        """Opens and migrates the `folder` as a server does. `root` is the app's address."""
        data, self._root = Path(folder), root
        self._database = PhoneDatabase(open_database(data).path)
        self._app = create_app(Settings(data), PocketHome(compiled=compiled), self._database)
        # The keys of the tables whose server has answered. To any other, refused games are sent
        # again, as it may have been upgraded meanwhile.
        self._answered: set[str] = set()
        # A service worker can neither read cookies nor set them.
        self._jar = data / "cookies.json"
        stored = self._jar.read_bytes() if self._jar.exists() else b"{}"
        self._cookies: dict[str, str] = json.loads(stored)

    def answer(self, request: str, body: Buffer) -> tuple[str, bytes]:
        asked = json.loads(request)
        url = urlsplit(asked["url"])
        cookies = self._cookies | {"zone": asked["zone"], "storage": asked.get("storage", "")}
        environ = EnvironBuilder(
            "/" + url.path.removeprefix(urlsplit(self._root).path),
            self._root,
            url.query,
            asked["method"],
            headers=[*asked["headers"], ("Cookie", "; ".join(map("=".join, cookies.items())))],
            data=body.to_bytes(),
            environ_overrides={SERVED_BOARDS: asked.get("served_boards")},
        ).get_environ()
        content, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        self._keep_cookies(headers.getlist("Set-Cookie"))
        headers.remove("Set-Cookie")
        if "Location" in headers:
            # A response that a worker constructs has no address to resolve it against.
            headers["Location"] = urljoin(asked["url"], headers["Location"])
        return encode({"status": int(status[:3]), "headers": list(headers)}), b"".join(content)

    def _keep_cookies(self, lines: Iterable[str]) -> None:
        pairs = (line.partition(";")[0].partition("=") for line in lines)
        cookies = self._cookies | {name: value for name, _, value in pairs}
        if (cookies := {name: value for name, value in cookies.items() if value}) != self._cookies:
            self._cookies = cookies
            self._jar.write_text(encode(cookies), encoding="utf-8")

    def set_full(self, full: bool) -> None:
        self._database.full = full

    def flush(self) -> bool:
        """Makes the database's file whole. Returns whether it has changed since the last time."""
        written, self._database.written = self._database.written, False
        if written:
            self._database.checkpoint()
        return written

    def close(self) -> None:
        self._database.close()

    def kept_keys(self) -> str:
        return encode(kept.keys(self._database))

    def follow_link(self, old_key: str, uid: str, key: str) -> bool:
        """The server knows the table `uid` by this `key`. Returns whether that is the kept one."""
        table = tables.find(self._database, old_key)
        if table.uid == uid:
            tables.update(table, key=key, server_reach=Reach.IN_TOUCH)
        return table.uid == uid

    def drop_table(self, key: str) -> None:
        """It was deleted on the server, from this phone."""
        tables.remove(tables.find(self._database, key))

    def sync_request(self, key: str) -> str:
        """What to send to the server that the table is kept from."""
        with suppress(Declined):
            table = tables.find(self._database, key)
            return encode(keeping.request(table, insist=key not in self._answered))
        return encode({"format": sync.FORMAT})

    def apply_answer(self, key: str, said: str, answer: str) -> None:
        keeping.apply_answer(self._database, key, json.loads(said), json.loads(answer))
        self._answered.add(key)

    def note_failure(self, key: str, status: int) -> None:
        """The server was out of reach, or answered with this `status`."""
        self._answered.discard(key)
        reach = Reach.REFUSED if status in (403, 404) else Reach.OUT_OF_REACH
        tables.update(tables.find(self._database, key), server_reach=reach)
