"""Install the app from a wheel and from a git URL, and use it outside the checkout."""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.samples import SHORT_GAME
from tests.server import Server
from tests.visitor import pdf_pages

ROOT = Path(__file__).resolve().parent.parent


def _pip(python: Path | str, *arguments: Path | str) -> None:
    quietly = ("--quiet", "--disable-pip-version-check")
    subprocess.run([python, "-m", "pip", *quietly, *arguments], check=True)


def _use(folder: Path, scripts: Path) -> None:
    with Server(folder / "data", command=[scripts / "scorekeeper"]) as server:
        key, _ = server.new_table(SHORT_GAME)
        page = server.request("GET", f"/t/{key}/games/1?lang=hu")[1].decode()
        assert "Ki vette fel?" in page
        files = re.findall(r'"(/static/.*?)"', page)
        assert {server.request("GET", file)[0] for file in files} == {200}
        (sheet,) = pdf_pages(server.request("GET", f"/t/{key}/games/1/sheet.pdf?lang=hu")[1])
        assert "59 112 −108" in sheet


def _build_pocket(folder: Path, scripts: Path) -> None:
    """A build imports the app inside Pyodide, so it fails if the wheel lacks a part."""
    # The tests build with the newest. This older one needs a library more.
    _pip(scripts / "python", "install", "python-dateutil==2.9.*")
    subprocess.run([scripts / "scorekeeper", "pocket", "site"], cwd=folder, check=True)
    assert list(folder.glob("site/static/*/pocket/worker.js"))


def main() -> None:
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scripts = folder / "venv" / "bin"
        venv.create(scripts.parent, with_pip=True)
        _pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        sources = {"a wheel": next(folder.glob("*.whl")), "a git URL": f"git+{ROOT.as_uri()}"}
        for kind, source in sources.items():
            _pip(scripts / "python", "install", source)
            _use(folder, scripts)
            if kind == "a wheel":
                _build_pocket(folder, scripts)
            _pip(scripts / "python", "uninstall", "--yes", "terc-scorekeeper")
            print(f"Installed from {kind}, it serves pages, files, translations and PDFs.")


if __name__ == "__main__":
    main()
