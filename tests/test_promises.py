"""The commands, flags and routes that a release's manual has shown keep working."""

import pytest

from scorekeeper.cli import main

LINKS = "--data --port --public-url"
COMMANDS = {
    "serve": f"{LINKS} --host --trusted-proxy --tables-per-hour --pdfs-per-hour --pocket",
    "score": "--json",
    "sheet": "-o --paper --details",
    "tables": LINKS,
    "import": f"{LINKS} --table",
    "backup": "--data",
    "restore": "--data",
    "pocket": "",
}
GAME, NIGHT = "/api/tables/KEY/games/1", "/api/tournaments/KEY"
ROUTES = {
    "/t/KEY/games/1": "GET",
    "/t/KEY/games/1/sheet.pdf": "GET",
    "/api/tables": "POST",
    "/api/tables/KEY/sync": "POST",
    GAME: "GET",
    f"{GAME}/deals": "POST",
    f"{GAME}/deals/ID": "PUT DELETE",
    f"{GAME}/playing": "PUT DELETE",
    "/api/tournaments": "POST",
    NIGHT: "GET",
    f"{NIGHT}/players": "POST",
    f"{NIGHT}/players/1": "PUT",
    f"{NIGHT}/rounds": "POST",
    f"{NIGHT}/rounds/1": "DELETE",
    f"{NIGHT}/rounds/1/tables/1": "PUT",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_takes_its_flags(command):
    taken = {flag for parameter in main.commands[command].params for flag in parameter.opts}
    assert taken >= {"--lang", "--deck", *COMMANDS[command].split()}


@pytest.mark.parametrize("path", ROUTES)
def test_a_route_takes_its_methods(app, path):
    assert set(app.url_map.bind("localhost").allowed_methods(path)) >= set(ROUTES[path].split())
