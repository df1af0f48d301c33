"""A released commit's code, to measure against in the same run, or to meet in a test."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any

from tests.server import Server

FIRST_RELEASE = "83a1406"
_ROOT = Path(__file__).parents[1]


def unpacked(commit: str, folder: Path) -> dict[str, Any]:
    """Unpacks the commit from git's history. Returns the options for a process that runs it."""
    command = ["git", "archive", commit, "scorekeeper", "static", "templates"]
    packed = subprocess.check_output(command, cwd=_ROOT)
    source = folder / commit
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        archive.extractall(source, filter="data")
    translations = source / "scorekeeper" / "translations"
    compiling = [sys.executable, "-m", "babel.messages.frontend", "-q", "compile"]
    subprocess.run([*compiling, "-d", translations], check=True)
    paths = os.pathsep.join(map(str, (source, _ROOT)))
    return {"cwd": source, "env": os.environ | {"PYTHONPATH": paths}}


def released_server(commit: str, folder: Path) -> Server:
    return Server(folder / f"data-{commit}", env=unpacked(commit, folder)["env"])
