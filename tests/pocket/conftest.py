import os

import pytest
from filelock import FileLock

from scorekeeper.faults import Unavailable
from scorekeeper.pocket.build import build
from scorekeeper.rules.errors import Refusal


@pytest.fixture(scope="session")
def pocket_files(tmp_path_factory, worker_id):
    """The built pocket edition, shared by all of a run's processes. Copy it to change it."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "pocket"
    with FileLock(folder.with_suffix(".lock")):
        try:
            if not folder.exists():
                build(folder)
        except Refusal as refusal:
            lacking = refusal.fault in (Unavailable.NO_NODE, Unavailable.NO_DOWNLOAD)
            if lacking and not os.environ.get("CI"):
                pytest.skip("building the pocket edition needs Node, and a network once")
            raise
    return folder
