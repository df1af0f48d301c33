"""The games that only this phone holds."""

from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from scorekeeper.pocket.phone import Phone
from tests.history.copies import Copy
from tests.simulator import record
from tests.visitor import Visitor

WON = {"adjust": [600, 0, 0]}


@pytest.fixture
def owner(tmp_path):
    with closing(Phone(str(tmp_path), "http://localhost/", compiled=False)) as phone:
        yield Visitor(phone._app)


def test_the_start_page_lists_every_stored_table(owner):
    keys = [owner.new_table(record([])).key for _ in range(45)]
    assert all(key in owner.get("/").html for key in (keys[0], keys[-1]))


def test_in_lasting_storage_many_unsent_games_bring_one_reminder_a_month(owner):
    owner.client.set_cookie("storage", "lasting")

    def reminds_after(games):
        for _ in range(games):
            number = len(table.export()["games"])
            table.press("again", number)
            table.write(WON, number=number + 1)
        return "only on this phone" in owner.get(f"{table.url}/latest").text

    with time_machine.travel(datetime(2026, 3, 1, tzinfo=UTC)) as clock:
        table = Copy.begun_by(owner, WON)
        assert [reminds_after(games) for games in (8, 1, 0, 1)] == [False, True, True, False]
        clock.shift(timedelta(days=32))
        assert reminds_after(1)
        owner.press(f"{table.url}/sent")
        clock.shift(timedelta(days=32))
        assert [reminds_after(games) for games in (9, 1)] == [False, True]
