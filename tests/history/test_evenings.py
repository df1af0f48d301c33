"""Random evenings on three copies of a table, checked against what was really played."""

import random

import pytest

from tests.history.copies import Copy
from tests.history.evening import TARGET, Evening

STEPS = 40


@pytest.mark.seeds(3)
@pytest.mark.usefixtures("seeded_ids")
def test_three_copies_end_with_what_was_played(app, keep, time_machine, seed):
    time_machine.move_to("2026-03-07 18:00Z", tick=False)
    server = Copy.begun(app, rules={"target": TARGET})
    evening = Evening(server, keep(server), random.Random(seed), time_machine)
    for _ in range(STEPS):
        evening.step()
    evening.end()
