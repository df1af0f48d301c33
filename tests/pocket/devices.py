"""A static host that can be stopped, and a phone whose browser can be killed."""

import json
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import psutil
from playwright.sync_api import Error, expect

from tests.browser.phone import Phone, launch_options
from tests.server import HOST, free_port

PATH = "/terc/"
# Python starts slowly on a busy machine.
START_MS = 60_000
DELETE_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"


class _UnderAPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(PATH) if PATH in path else "/nothing")

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class Host:
    """Serves a folder under a path, on loopback, which browsers trust as they do https."""

    def __init__(self):
        self.port, self._server = free_port(), None
        self.origin = f"http://{HOST}:{self.port}"
        self.url = self.origin + PATH

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def serve(self, folder):
        self.stop()
        handler = partial(_UnderAPath, directory=folder)
        self._server = ThreadingHTTPServer((HOST, self.port), handler, bind_and_activate=False)
        self._server.request_queue_size = 64
        self._server.server_bind()
        self._server.server_activate()
        threading.Thread(target=self._server.serve_forever, args=(0.02,)).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class PocketPhone(Phone):
    """Its storage is on disk in `profile`. Paths are taken from the pocket edition's address."""

    def __init__(self, chromium, profile, host, *, light=False, **options):
        launching = launch_options(light=light)
        self._launch = partial(chromium.launch_persistent_context, profile, **launching)
        self._profile, self._options = profile, options
        self.host, self.asked = host, []
        self.start()

    def start(self):
        earlier = getattr(self, "errors", [])
        browser = SimpleNamespace(new_context=self._launch)
        super().__init__(browser, self.host.port, root=self.host.url, **self._options)
        self.errors += earlier
        self.context.set_default_navigation_timeout(START_MS)
        self.context.on("request", lambda request: self.asked.append(request.url))

    def kill(self):
        """SIGKILL for this phone's browser and all of its processes."""
        family = []
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if f"--user-data-dir={self._profile}" in process.cmdline():
                    family += [process, *process.children(recursive=True)]
        assert family
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        with suppress(Error):
            self.context.close()

    def go(self, path):
        return super().go(self.root + path.removeprefix("/"))

    def install(self, files):
        """Afterwards the host is gone."""
        self.host.serve(files)
        self.go("/")
        expect(self.page.locator("[data-between-games]")).to_be_visible(timeout=START_MS)
        self.host.stop()
        return self

    def new_table(self, record):
        status, keys = self.fetch("/api/tables", json.dumps(record))
        assert status == 201, keys
        return json.loads(keys)["key"]

    def restart(self, key):
        """Opens the game after a kill, and returns it as it is stored, not as it was last shown."""
        self.kill()
        self.start()
        stored = json.loads(self.open_game(key).fetch(f"/api/tables/{key}/games/1")[1])
        # Python has started by now, so this page is not the cache's.
        self.page.reload()
        return stored

    def devtools(self, command, **values):
        if not hasattr(self.page, "devtools"):
            self.page.devtools = self.context.new_cdp_session(self.page)
        return self.page.devtools.send(command, values)

    def fetch(self, path, body=None):
        """The status and text of an answer from inside the phone. A body is posted as JSON."""
        script = """async ([url, body]) => {
            const headers = { "Content-Type": "application/json" };
            const response = await fetch(url, body ? { method: "POST", headers, body } : {});
            return [response.status, await response.text()];
        }"""
        return self.page.evaluate(script, [self.root + path.removeprefix("/"), body])
