import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.record import (
    Archive,
    decode,
    read_archive,
    read_deal,
    read_record,
    write_archive,
    write_record,
)
from scorekeeper.record.decoding import encode_for_people
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import games, people
from scorekeeper.sync import edits, history
from scorekeeper.sync.imports import import_archive
from tests.samples import FAILED, MADE, SHORT_GAME
from tests.simulator import play_game, record


def new_table(database, *records):
    return import_archive(database, Archive(tuple(map(read_record, records)))).table


def deal(deal_id, value=MADE):
    return read_deal(value | {"id": deal_id}, 3)


def exported(database, table):
    records = tuple(found for _, found in games.records(database, table))
    return encode_for_people(write_archive(Archive(records, table.name, table.zone)))


def names(database, table):
    return [found.game.players for _, found in games.records(database, table)]


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from("aaicr"), st.integers(0, 20)), max_size=8))
def test_every_change_can_be_undone_and_redone(database, changes):
    table = new_table(database, SHORT_GAME | {"rules": {"target": 5001}})
    stored = games.find(database, table, 1)
    versions = [stored.game]
    for number, (kind, place) in enumerate(changes):
        where, ids = (database, table, 1, stored.revision), [d.id for d in stored.game.deals]
        if kind == "a" or not ids:
            stored, _ = edits.add(*where, deal(f"new{number}"))
        elif kind == "i":
            stored, _ = edits.add(*where, deal(f"new{number}"), before=ids[place % len(ids)])
        elif kind == "c":
            mended = deal(ids[place % len(ids)], FAILED | {"dealer": place % 3})
            stored = edits.correct(*where, mended, move_later_dealers=True)
        else:
            stored = edits.remove(*where, ids[place % len(ids)])
        versions.append(stored.game)
    for redo, expected in ((False, versions[-2::-1]), (True, versions[1:])):
        for version in expected:
            stored = history.revert(database, table, 1, stored.revision, redo=redo)
            assert stored.game == version
            assert read_record(json.loads(stored.text)).score.totals == stored.score.totals
        assert (stored.to_redo if redo else stored.to_undo) is None


def test_undo_never_takes_back_a_change_that_the_user_has_not_seen(database):
    table = new_table(database, record([]))
    seen, _ = edits.add(database, table, 1, 1, deal("mine"))
    edits.add(database, table, 1, seen.revision, deal("theirs"))
    with pytest.raises(Refusal) as refused:
        history.revert(database, table, 1, seen.revision)
    assert refused.value.code == "stale"
    assert len(games.find(database, table, 1).game.deals) == 2


def test_of_writers_at_one_revision_exactly_one_wins(database):
    table = new_table(database, record([]))

    def write(number):
        try:
            return edits.add(database, table, 1, 1, deal(f"d{number}"))[1]
        except Refusal as refusal:
            return refusal.code

    with ThreadPoolExecutor(8) as threads:
        assert sorted(map(str, threads.map(write, range(8)))) == ["True"] + ["stale"] * 7


def test_a_rename_goes_through_the_table_and_so_does_its_undo(database):
    table = new_table(database, record([]), record([], ["Csaba", "anna"]))
    people.rename(database, table, "Anna", "Panni")
    assert names(database, table) == [("Panni", "Gergő", "Csaba"), ("Csaba", "Panni")]
    history.revert(database, table, 1, 2)
    assert names(database, table) == [("Anna", "Gergő", "Csaba"), ("Csaba", "Anna")]


def test_undoing_a_merge_parts_the_two_again(database):
    table = new_table(database, record([], ["Gergo", "Anna"]), record([], ["Gergő", "Anna"]))
    people.rename(database, table, "Gergo", "Gergő")
    history.revert(database, table, 1, 2)
    assert names(database, table) == [("Gergo", "Anna"), ("Gergő", "Anna")]


def test_two_who_played_each_other_cannot_be_merged(database):
    table = new_table(database, record([], ["Anna", "Éva"]), record([]))
    with pytest.raises(Refusal) as refused:
        people.rename(database, table, "Anna", "Csaba")
    assert refused.value.game == 2
    assert names(database, table)[0] == ("Anna", "Éva")


@settings(max_examples=12)
@given(
    st.lists(st.integers(0, 10**6), max_size=3),
    st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12),
)
def test_export_then_import_changes_nothing(database, seeds, name):
    played = [play_game(seed, length=4) for seed in seeds]
    for index, game in enumerate(played):
        game["players"][0] = f"#{name}"
        game["started"] = f"2025-0{index + 1}-15T23:30:00+01:00"
    first = exported(database, new_table(database, *played))
    archive = read_archive(decode(first.encode()))
    copy = import_archive(database, archive).table
    assert exported(database, copy) == first
    assert import_archive(database, archive, copy).added == 0
    assert exported(database, copy) == first


def test_a_file_without_ids_is_not_doubled_either(database):
    archive = Archive((read_record(SHORT_GAME), read_record(SHORT_GAME)))
    table = import_archive(database, archive).table
    assert import_archive(database, archive, table)[1:4] == (0, 0, 2)


def test_an_import_carries_a_game_on_but_never_brings_back_a_removed_deal(database):
    table = new_table(database, SHORT_GAME)
    further = write_record(games.find(database, table, 1).record)
    further["deals"].append(MADE | {"id": "elsewhere"})
    archive = Archive((read_record(further),))
    assert import_archive(database, archive, table).merged == 1
    edits.remove(database, table, 1, 2, "elsewhere")
    assert import_archive(database, archive, table).unchanged == 1
    assert len(games.find(database, table, 1).game.deals) == 4


def test_a_game_holds_500_deals(database):
    table = new_table(database, record([{"redeal": True}] * 500))
    with pytest.raises(Refusal) as refused:
        edits.add(database, table, 1, 1, deal("one-more"))
    assert refused.value.expected == 500
