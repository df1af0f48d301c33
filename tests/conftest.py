import random
import secrets
from functools import partial

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from scorekeeper.hosting.home import server_app
from scorekeeper.sheet import templates
from scorekeeper.storage.folder import open_database
from scorekeeper.web import Settings
from tests.server import Server
from tests.simulator import record
from tests.visitor import Visitor

pytest_plugins = ["tests.browser.fixtures", "tests.browser.site"]

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=3000
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=4, help="how often to kill the server")
    parser.addoption("--seeds", type=int, help="how many seeds each seeded test gets")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser test often waits for a poll or a frame."""
    return (yield) + 1


def pytest_generate_tests(metafunc):
    """A test marked `seeds(3)` runs with three values of `seed`, or as many as --seeds says."""
    if marker := metafunc.definition.get_closest_marker("seeds"):
        count = metafunc.config.getoption("seeds") or marker.args[0]
        metafunc.parametrize("seed", range(min(count, marker.kwargs.get("most", count))))


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(tmp_path_factory):
    """Many tests make an app of their own, and each app would compile every template again."""
    cache = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        sharing = partial(templates._Environment, bytecode_cache=cache)
        patch.setattr(templates, "_Environment", sharing)
        yield


@pytest.fixture(autouse=True)
def _english_terminal(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def seeded_ids(request, monkeypatch):
    """Ids break ties in a merge, so a seed repeats its evening only if it gives the ids too."""
    ids = random.Random(request.node.name)
    monkeypatch.setattr(secrets, "token_hex", lambda size: ids.randbytes(size).hex())


@pytest.fixture
def database(tmp_path):
    opened = open_database(tmp_path / "data")
    yield opened
    opened.close()


@pytest.fixture
def make_app(tmp_path):
    """For an app with settings of its own."""
    apps = []

    def make(**options):
        apps.append(server_app(Settings(tmp_path / "data", **options)))
        return apps[-1]

    yield make
    for made in apps:
        made.extensions["scorekeeper"].close()


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    shared = server_app(Settings(tmp_path_factory.mktemp("data"), tables_per_hour=10**6))
    yield shared
    shared.extensions["scorekeeper"].close()


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def table(visitor):
    return visitor.new_table(record([]))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


@pytest.fixture(scope="session")
def app_on_servers_data(server):
    """Sets up what a browser is to find on the server, far more quickly than through it."""
    beside = server_app(Settings(server.data))
    yield beside
    beside.extensions["scorekeeper"].close()


@pytest.fixture
def own_server(tmp_path):
    """For a test that restarts or harms it."""
    with Server(tmp_path / "data") as running:
        yield running
