"""A lineage comes from a file, so it may say anything."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.merge import Choice, declining, merge
from scorekeeper.merge.lineage import up_to_date
from scorekeeper.record import read_record, write_record
from scorekeeper.rules.errors import Refusal
from tests.merge.copies import Copy, deal, through_a_file


@pytest.mark.parametrize(
    "wrong",
    [
        {"seats": [0, 0, 1]},
        {"seats": [0, 1, 7]},
        {"versions": {"d": "999999999.-"}},
        {"versions": {"d": ""}},
        {"versions": []},
        {"twins": {"d": 1.5}},
        {"written": {"d": "soon"}},
        {"reorderings": 10**8},
    ],
)
def test_an_impossible_lineage_is_refused(wrong):
    found = write_record(Copy.begun(1).record)
    with pytest.raises(Refusal):
        read_record(found | {"lineage": found["lineage"] | wrong})


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_a_false_lineage_still_merges_into_a_sound_game(seed):
    rng, a = random.Random(seed), Copy.begun(1, 2)
    b = a.fork().add(deal(3), deal(4)).reseat([2, 0, 1]).remove(0)
    mine, found = a.add(deal(3)).rename(1, "Geri").record, write_record(b.record)
    lineage = found["lineage"]
    parts = list(lineage["versions"] | mine.lineage.versions)
    ids, pasts = [part for part in parts if part[0] != ":"], list(lineage["versions"].values())
    for _ in range(rng.randrange(1, 6)):
        match rng.randrange(4):
            case 0:
                lineage["seats"] = rng.sample(range(size := rng.randrange(6)), size)
            case 1:
                lineage["versions"][rng.choice(parts)] = rng.choice([*pasts, "0.-"])
            case 2:
                lineage["versions"].pop(rng.choice(parts), None)
            case 3:
                lineage["twins"][rng.choice(ids)] = rng.choice([*ids, "other"])
    theirs = read_record(found, stored=True)
    assert len(up_to_date(theirs.lineage, theirs).seats) == 3
    for one, other in ((mine, theirs), (theirs, mine)):
        for merged in (declining(one, other), *(merge(one, other, c).record for c in Choice)):
            assert through_a_file(merged).game == merged.game
