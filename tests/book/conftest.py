import pytest

from tests.simulator import record


@pytest.fixture
def table(visitor):
    return visitor.new_table(record([]))
