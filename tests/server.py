"""The real server, as a process on loopback."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from urllib.parse import urlencode

import psutil

HOST = "127.0.0.1"


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60, pause=0.01):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return result


class Server:
    def __init__(
        self, data, *options, command=(sys.executable, "-m", "scorekeeper"), env=None, port=None
    ):
        self.data, self.port = data, port or free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.log = data.with_name(f"{data.name}.log")
        address = ["--host", HOST, "--port", str(self.port)]
        self._command = [*command, "serve", *address, "--data", str(data), *options]
        # It starts as an installed app does, from compiled files.
        usual = {"LANGUAGE": "en", "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}
        self._env = os.environ | usual | (env or {})
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, stdout=log, stderr=log, env=self._env, cwd=self.data.parent
            )
        wait_for(self._answers, pause=0.01)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text(encoding="utf-8")
        with suppress(OSError):
            return self.request("GET", "/")[0] == 200

    @property
    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self):
        if self.process.poll() is None:
            for process in reversed(self.family):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
            wait_for(lambda: not self.listening())

    def listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    def request(self, method, path, body=None, headers=None):
        with closing(http.client.HTTPConnection(HOST, self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read(), response.headers

    def post_form(self, path, fields, cookie):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": cookie}
        return self.request("POST", path, urlencode(fields), headers)

    def api(self, method, path, body=None):
        data = None if body is None else json.dumps(body)
        status, answer, _ = self.request(
            method, f"/api/tables{path}", data, {"Content-Type": "application/json"}
        )
        return status, json.loads(answer)

    def new_table(self, record):
        status, keys = self.api("POST", "", record)
        assert status == 201, keys
        return keys["key"], keys["watch_key"]

    def game(self, key, number=1):
        status, game = self.api("GET", f"/{key}/games/{number}")
        assert status == 200, game
        return game
