"""Joining tables in a phone, and tables that a phone keeps."""

import pytest

from scorekeeper.faults import BadInput
from scorekeeper.rules.errors import Refusal
from scorekeeper.sync import joining
from tests.samples import FAILED, MADE
from tests.web.test_joining import begun, join
from tests.web.test_starting import start

from .test_kept import OTHER, keep, new_table
from .test_own_tables import owner

__all__ = ["keep", "owner"]


def test_a_phone_joins_its_own_tables_and_knows_their_players(owner):
    large, small = begun(owner, 1, 8), begun(owner, 5)
    assert small.key in owner.get(f"{large.url}/join").html
    join(large, small)
    assert small.firsts() == large.firsts(3) == [35]
    assert owner.send(start(owner, "csaba", "anna", "gergő")).path == f"{large.url}/games/4"


@pytest.mark.parametrize("kept_is_larger", [False, True])
def test_a_kept_table_goes_on_after_a_join_on_the_server(app, keep, kept_is_larger):
    ours, other = new_table(app), new_table(app, [OTHER])
    (ours if kept_is_larger else other).start("Dóra", "Ede")
    left = ours if kept_is_larger else other
    phone = keep(ours)
    phone.add(MADE, 1)
    joining.join(ours.database, ours.table, other.table)
    phone.server = left
    phone.settle()
    assert phone.everything()[1:] == left.everything()[1:]
    assert phone.deals(1 if kept_is_larger else 3) == [FAILED, MADE]
    assert (len(phone.everything()[1]), phone.status.unsent) == (3, {})


def test_a_kept_table_is_joined_only_on_its_server(app, keep):
    phone = keep(new_table(app))
    assert phone.get("/join")[0]["Ask-Server"] == "1"
    with pytest.raises(Refusal) as refused:
        joining.join(phone.database, phone.table, phone.table)
    assert refused.value.fault is BadInput.JOIN_KEPT
