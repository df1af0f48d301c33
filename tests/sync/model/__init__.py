"""The model behind test_model.py."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{each}" for each in ("evening", "places", "truth")))
