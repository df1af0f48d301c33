import pytest

from tests.simulator import record


@pytest.fixture
def table(visitor):
    return visitor.new_table(record([]))


@pytest.fixture
def form(visitor, table):
    return visitor.get(f"{table.game_url}/entry?taker=0")
