"""Random evenings on three copies of a table, checked against what was really played."""

import random
from datetime import UTC, datetime

import pytest
import time_machine

from scorekeeper.pocket.phone import Phone
from scorekeeper.web import Settings, create_app
from tests.sync.model.evening import Evening

STEPS = 40


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    """A server and a phone of their own, as the clock jumps here."""
    app = create_app(Settings(tmp_path_factory.mktemp("server"), tables_per_hour=10**6))
    phone = Phone(str(tmp_path_factory.mktemp("phone")), "http://localhost/", compiled=False)
    yield app, phone
    phone.close()
    app.extensions["scorekeeper"].close()


@pytest.mark.seeds(2)
@pytest.mark.usefixtures("seeded_ids")
def test_three_copies_end_with_what_was_played(places, seed):
    with time_machine.travel(datetime(2026, 3, 7, 18, tzinfo=UTC), tick=False) as clock:
        evening = Evening(*places, random.Random(seed), clock)
        for _ in range(STEPS):
            evening.step()
        evening.end()
