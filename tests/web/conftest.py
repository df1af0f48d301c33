import pytest


@pytest.fixture
def form(visitor, table):
    return visitor.get(f"{table.game_url}/entry?taker=0")
