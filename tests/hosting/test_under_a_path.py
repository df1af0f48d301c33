"""The app at https://example.org/terc/, beside other sites."""

import json
import re
from urllib.parse import urljoin, urlsplit

import pytest

from tests.routes import routes
from tests.samples import MADE
from tests.simulator import NAMES, record
from tests.visitor import Page, Visitor, counts

ROOT = "https://example.org/terc"


@pytest.fixture
def client(make_app):
    return make_app(public_url=ROOT).test_client()


@pytest.fixture
def key(client):
    return client.post("/terc/api/tables", json=record([MADE | {"id": "only"}])).json["key"]


def test_every_address_on_every_page_is_under_the_path(client, key):
    paths = [path for _, path in routes(client.application, key, {"GET"}) if "." not in path]
    found = set()
    for path in [*paths, "/nowhere"]:
        answer = client.get(f"/terc{path}")
        assert answer.status_code < 500, path
        found.add(answer.location)
        for _, attrs in Page(answer).tags:
            for name, value in attrs.items():
                if name in ("href", "action", "formaction", "src") or (value or "")[:1] == "/":
                    found.add(value)
    addresses = {address for address in found if address and address[0] not in "#?"}
    assert len(addresses) > 30
    assert [address for address in addresses if not address.startswith("/terc/")] == []


def test_shared_links_name_the_path_once(client, key):
    assert f'"{ROOT}/t/{key}/' in client.get(f"/terc/t/{key}/share").text


def test_the_installed_app_stays_under_the_path(client):
    address = re.search(r'rel="manifest" href="(.*?)"', client.get("/terc/").text)[1]
    with client.get(address) as answer:
        manifest = json.loads(answer.text)
    assert {urljoin(address, manifest[name]) for name in ("start_url", "scope")} == {"/terc/"}


def test_a_browser_may_keep_the_way_to_the_last_slash(client):
    answer = client.get("/terc")
    assert (answer.status_code, answer.location[-6:]) == (308, "/terc/")
    assert (answer.cache_control.max_age > 0, answer.cache_control.no_cache) == (True, None)


def test_an_address_outside_the_path_leads_to_the_start(client):
    assert client.get("/").location == "/terc/"


def cookies_of(client):
    return {(each.key, each.path, each.secure) for each in client._cookies.values()}


@pytest.mark.parametrize(
    ("host", "secure"),
    [
        pytest.param("example.org", True, id="the proxy passes the name on"),
        pytest.param("127.0.0.1:8501", True, id="the proxy asks for loopback"),
        pytest.param("192.168.1.9:8501", False, id="no proxy, at home"),
        pytest.param("example.org:8501", False, id="no proxy, by the same name"),
    ],
)
def test_cookies_stay_under_the_path_and_on_https(client, key, host, secure):
    client.get(f"http://{host}/terc/t/{key}/games/1")
    assert len(cookies_of(client)) > 1
    assert {scope[1:] for scope in cookies_of(client)} == {("/terc", secure)}


@pytest.mark.parametrize("root", [ROOT, "https://example.org"])
def test_earlier_cookies_are_moved_and_nothing_is_forgotten(make_app, root):
    earlier = Visitor(make_app())
    table = earlier.new_table(record([MADE]))
    form = earlier.get(f"{table.game_url}/entry?taker=0").fields | counts(80, 45, 20)
    earlier.get(table.game_url)
    night = earlier.client.post("/api/tournaments", json={"name": "Falunap", "players": NAMES})
    earlier.get(f"/tournaments/{night.json['key']}")
    own = {name for name, _, _ in cookies_of(earlier.client)}
    earlier.client.set_cookie("table-0123", "a-key-of-another-server")

    client, path = make_app(public_url=root).test_client(), urlsplit(root).path
    client._cookies = earlier.client._cookies
    client.get(f"{path}/rules")
    moved = {(name, path or "/", True) for name in own | {"moved"}}
    assert cookies_of(client) == moved | {("table-0123", "/", False)}
    assert "Set-Cookie" not in client.get(f"{path}/rules").headers
    assert table.key in client.get(f"{path}/").text
    client.post(f"{path}{table.game_url}/entry", data=form | {"do": "save"})
    assert len(client.get(path + table.api).json["record"]["deals"]) == 2
