"""A released commit's server, to measure against in the same run."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

from tests.server import Server

FIRST_RELEASE = "83a1406"


def released_server(commit: str, folder: Path) -> Server:
    """Needs the project's history: the commit is unpacked from git into `folder`."""
    command = ["git", "archive", commit, "scorekeeper", "static", "templates"]
    packed = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    source = folder / commit
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        archive.extractall(source, filter="data")
    translations = source / "scorekeeper" / "translations"
    compiling = [sys.executable, "-m", "babel.messages.frontend", "-q", "compile"]
    subprocess.run([*compiling, "-d", translations], check=True)
    return Server(folder / f"data-{commit}", env={"PYTHONPATH": str(source)})
