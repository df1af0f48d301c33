"""`scorekeeper pocket`, when something is missing or in the way."""

import json
import shutil

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.pocket import build, fetching, writing
from scorekeeper.pocket.contents import libraries, library_licences
from tests.pocket.devices import Host
from tests.server import HOST, Server, wait_for


def complaint(folder):
    result = CliRunner().invoke(main, ["pocket", str(folder)])
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    (line,) = result.output.splitlines()
    return line


@pytest.fixture
def empty_cache(pocket_files, tmp_path, monkeypatch):
    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(fetching, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("npm_config_noproxy", HOST)
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    return tmp_path / "cache"


@pytest.mark.usefixtures("pocket_files")
def test_without_node(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs node" in complaint(tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.usefixtures("empty_cache")
def test_without_npm(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs npm" in complaint(tmp_path / "out")


@pytest.mark.usefixtures("empty_cache")
def test_without_a_network(tmp_path, monkeypatch):
    with Host() as stopped:
        monkeypatch.setenv("npm_config_registry", stopped.url)
    assert f"{fetching.PYODIDE} could not be fetched" in complaint(tmp_path / "out")


def test_another_package_under_the_pinned_name_is_not_used(empty_cache, tmp_path, monkeypatch):
    registry, (name, version, _) = tmp_path / "registry", fetching.PYODIDE
    (registry / "package").mkdir(parents=True)
    manifest = {"name": name, "version": version}
    (registry / "package" / "package.json").write_text(json.dumps(manifest), encoding="utf-8")
    forged = shutil.make_archive(str(registry / "forged"), "gztar", registry, "package")
    shutil.copy(forged, empty_cache / f"{name}-{version}.tgz")
    with Host() as host:
        versions = {version: manifest | {"dist": {"tarball": f"{host.url}forged.tar.gz"}}}
        (registry / name).write_text(json.dumps({"name": name, "versions": versions}), "utf-8")
        host.serve(registry)
        monkeypatch.setenv("npm_config_registry", host.url)
        assert "is not the pinned file" in complaint(tmp_path / "out")


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() or not any(path.iterdir()))
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in paths}


def test_a_build_replaces_only_an_earlier_builds_files(tmp_path):
    own = dict.fromkeys(("CNAME", "static/me.png", "pocket/notes", "licences/mine"), b"mine")
    writing.put(tmp_path, own)
    writing.write(tmp_path, {"index.html": b"1", "static/one/css/a.css": b"1"})
    writing.write(tmp_path, second := {"index.html": b"2", "static/two/a.css": b"2"})
    listing = {"pocket/written.txt": b"index.html\nstatic/two/a.css"}
    assert contents(tmp_path) == own | second | listing


def test_a_page_of_ones_own_is_not_overwritten(tmp_path, pocket_files, monkeypatch):
    built = contents(pocket_files)
    monkeypatch.setattr(build, "edition", lambda: built)
    (tmp_path / "index.html").write_bytes(b"mine")
    assert "index.html is in the way" in complaint(tmp_path)
    assert contents(tmp_path) == {"index.html": b"mine"}


@pytest.mark.parametrize("needs_six", [True, False])
def test_six_goes_with_a_dateutil_that_needs_it(tmp_path, monkeypatch, needs_six):
    """tools/try_installs.py builds with the real python-dateutil 2.9."""
    needs = b"Requires-Dist: six >=1.5\n" if needs_six else b""
    installed = {
        "python_dateutil-2.9.dist-info/METADATA": b"Name: python-dateutil\n" + needs,
        "six-1.dist-info/METADATA": b"Name: six\n",
        "six-1.dist-info/RECORD": b"six.py,,\nsix-1.dist-info/LICENSE,,\n",
        "six-1.dist-info/LICENSE": b"MIT",
        "six.py": b"",
    }
    writing.put(tmp_path, installed)
    monkeypatch.syspath_prepend(tmp_path)
    assert ("six.py" in libraries(), "six/LICENSE" in library_licences()) == (needs_six, needs_six)


@pytest.fixture
def outdated(tmp_path):
    writing.write(tmp_path / "data" / "pocket", {"pocket-worker.js": b"static/older/"})
    return tmp_path / "data"


def log_of(server):
    return server.log.read_text("utf-8")


@pytest.mark.slow
def test_a_server_rebuilds_the_files_of_another_release(outdated, pocket_files):
    with Server(outdated) as server:
        assert server.request("GET", "/pocket-worker.js")[0] == 404
        wait_for(lambda: "A phone downloads" in log_of(server), seconds=300)
        served = server.request("GET", "/pocket-worker.js")[1]
        assert served == (pocket_files / "pocket-worker.js").read_bytes()
        server.kill()
        assert log_of(server.start()).count("Building them again") == 1


@pytest.mark.usefixtures("pocket_files")
@pytest.mark.parametrize("why", ["needs node", "outside the data folder"])
def test_a_server_that_cannot_rebuild_them_says_so_and_serves(outdated, tmp_path, why):
    data = outdated if why == "needs node" else tmp_path / "other"
    options = ("--pocket", str(outdated / "pocket"))
    with Server(data, *options, env={"PATH": str(tmp_path)}) as server:
        wait_for(lambda: f"run: scorekeeper pocket {outdated / 'pocket'}" in log_of(server))
        assert why in log_of(server)
        assert server.request("GET", "/")[0] == 200
