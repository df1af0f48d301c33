import pytest

from tests.history.copies import Copy, KeptCopy, deal


@pytest.fixture
def ours(app):
    return Copy.begun(app, deal(61), deal(62))


@pytest.fixture
def theirs(ours):
    return ours.copy()


@pytest.fixture
def keep(tmp_path):
    """Has a new phone keep a server's table."""
    phones = []

    def kept(server):
        phones.append(KeptCopy(tmp_path / f"phone{len(phones)}", server))
        return phones[-1]

    yield kept
    for phone in phones:
        phone.close()
