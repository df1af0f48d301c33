"""The proxy recipe of docs/hosting.md, with a real Caddy on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from scorekeeper.resources import STATIC
from tests.browser.phone import HOME
from tests.server import HOST, Server, free_port, wait_for

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
# Keeps Caddy to loopback and to a certificate of its own.
OFFLINE = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n}\n"
# Serves a copy of the static files, so that a test can release a new version.
# It is run as a file, since a worker that is not forked imports that again.
WITH_OWN_STATIC = """
import pathlib, scorekeeper.resources
scorekeeper.resources.STATIC = pathlib.Path(__file__).with_name("static")
from scorekeeper.cli import main
if __name__ == "__main__":
    main()
"""


@pytest.fixture
def site(tmp_path):
    if not shutil.which("caddy"):
        pytest.skip("needs Caddy")
    port, static = free_port(), shutil.copytree(STATIC, tmp_path / "static")
    url = f"https://{HOME}:{port}"
    options = ("--public-url", url, "--trusted-proxy", HOST)
    (tmp_path / "serve.py").write_text(WITH_OWN_STATIC)
    command = (sys.executable, str(tmp_path / "serve.py"))
    with Server(tmp_path / "data", *options, command=command) as server:
        recipe = re.search(r"```caddyfile\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL)[1]
        recipe = recipe.replace("terc.example.org {", f"{HOME}:{port} {{\nbind {HOST}")
        (tmp_path / "Caddyfile").write_text(OFFLINE + recipe.replace("8501", str(server.port)))
        home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(
            ["caddy", "run"], cwd=tmp_path, env=os.environ | home, **quiet
        ) as caddy:
            try:
                wait_for(lambda: list(tmp_path.rglob(f"{HOME}.json")))
                socket.create_connection((HOST, port)).close()
                yield server, url, static
            finally:
                caddy.kill()
