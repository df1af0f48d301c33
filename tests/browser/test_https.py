"""The proxy recipe of docs/hosting.md, with a real Caddy on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorekeeper.resources import STATIC
from tests.browser.phone import HOME
from tests.server import HOST, Server, free_port, wait_for

pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="needs Caddy")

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


def kept_deals(phone):
    return phone.page.evaluate(
        """async () => {
            const page = await (await caches.match("/last-game"))?.text();
            return page?.split("data-deal=").length - 1;
        }"""
    )


def test_over_https_the_app_installs_reopens_offline_and_updates(new_phone, site):
    server, url, static = site
    phone = new_phone(root=url)
    phone.context.add_init_script(
        """const request = navigator.wakeLock.request.bind(navigator.wakeLock);
        navigator.wakeLock.request = (kind) => { window.keptAwake = kind; return request(kind) };"""
    )
    key = phone.start_game("Anna", "Gergő")
    phone.enter_deal("Anna", 80, 45)
    wait_for(lambda: kept_deals(phone) == 1)
    assert phone.page.evaluate("window.keptAwake") == "screen"
    assert all(c["secure"] for c in phone.context.cookies() if c["name"] != "zone")
    devtools = phone.context.new_cdp_session(phone.page)
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # A test's browser is private, and Caddy's own certificate is trusted by nobody.
    assert {each["errorId"] for each in obstacles} <= {"in-incognito", "not-from-secure-origin"}

    server.kill()
    phone.page.close()
    phone.open_tab()
    phone.go("/").sees_totals(80, 45)
    phone.enter_deal("Gergő", 70, 40)
    phone.sees("Waiting to be sent")

    with (static / "css" / "4-game.css").open("a") as styles:
        styles.write(".total { text-decoration: underline; }")
    server.start()
    phone.sees_totals(120, 115)
    phone.page.reload()
    expect(phone.page.locator(".total").first).to_have_css("text-decoration-line", "underline")
    assets = phone.page.get_attribute("link[rel=icon]", "href").split("/")[2]
    wait_for(lambda: phone.page.evaluate("caches.keys()") == [f"terc-{assets}"])
    assert phone.go(f"/t/{key}/share").page.input_value("#link-key").startswith(url)
