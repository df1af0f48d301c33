import pytest

pytest.register_assert_rewrite("tests.history.copies", "tests.history.evening")
