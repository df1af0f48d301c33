import os

import pytest
from filelock import FileLock

from scorekeeper.faults import Unavailable
from scorekeeper.pocket.build import build
from scorekeeper.rules.errors import Refusal
from tests.pocket.devices import Host, PocketPhone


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


@pytest.fixture
def new_pocket(browser, tmp_path):
    """A script error, or a request to any other address, fails the test."""
    chromium, phones = browser.browser_type, []

    def make(**options):
        profile = tmp_path / f"profile-{len(phones)}"
        phones.append(PocketPhone(chromium, profile, host, light=True, **options))
        return phones[-1]

    with Host() as host:
        yield make
        for each in phones:
            each.context.close()
    assert [error for each in phones for error in each.errors] == []
    assert [url for each in phones for url in each.asked if not url.startswith(host.url)] == []


@pytest.fixture
def pocket(new_pocket, pocket_files):
    return new_pocket().install(pocket_files)
