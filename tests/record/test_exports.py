"""Whatever the app exports, it imports."""

import io
import json
import re

import pytest
from click.testing import CliRunner

from scorekeeper import limits
from scorekeeper.cli import main
from scorekeeper.record import Archive, decode, read_archive, read_record, write_archive
from scorekeeper.record.archive import importable_parts
from scorekeeper.record.decoding import containers_in, encode_for_people
from scorekeeper.rules.errors import Refusal
from tests.samples import MADE
from tests.simulator import play_game, record

GAMES = [record([MADE | {"note": "ő[" * 50}], id=f"game{number}") for number in range(5)]
TABLE = {"format": "terc-table", "version": 1, "name": "Család", "games": GAMES}


def file_of(archive):
    return encode_for_people(write_archive(archive)).encode()


def upload(visitor, path, data):
    return visitor.send(visitor.get(path), file=(io.BytesIO(data), "games.json"))


@pytest.mark.parametrize("limit", ["IMPORT_BYTES", "IMPORT_CONTAINERS", "IMPORT_GAMES"])
def test_a_table_just_past_a_limit_comes_in_two_parts_that_import(limit, monkeypatch):
    table = read_archive(TABLE)
    whole = file_of(table)
    needs = {
        "IMPORT_BYTES": len(whole),
        "IMPORT_CONTAINERS": containers_in(whole),
        "IMPORT_GAMES": len(GAMES),
    }
    monkeypatch.setattr(limits, limit, needs[limit] - 1)
    with pytest.raises(Refusal):
        read_archive(decode(whole, limits.IMPORT_BYTES))
    files = map(
        file_of, importable_parts(((None, each) for each in table.records), table.name, None)
    )
    parts = [read_archive(decode(file, limits.IMPORT_BYTES)) for file in files]
    assert [len(part.records) for part in parts] == [4, 1]


def test_the_offered_parts_bring_the_whole_table_back(visitor, monkeypatch):
    table = upload(visitor, "/import", json.dumps(TABLE).encode()).path
    whole = visitor.client.get(f"{table}/table.json").json
    with monkeypatch.context() as patch:
        patch.setattr(limits, "IMPORT_GAMES", 2)
        offer = visitor.client.get(f"{table}/table.json")
        links = re.findall(r'href="([^"]*part=\d)"', offer.text)
        assert (offer.status_code, len(links)) == (300, 3)
        assert visitor.client.get(f"{table}/table.json?part=4").status_code == 404
        copy = upload(visitor, "/import", visitor.client.get(links[0]).data).path
        for link in links[1:]:
            upload(visitor, f"{copy}/import", visitor.client.get(link).data)
    assert visitor.client.get(f"{copy}/table.json").json == whole


def test_the_import_command_takes_a_file_past_every_limit(tmp_path, monkeypatch):
    for limit in ("IMPORT_BYTES", "IMPORT_CONTAINERS", "IMPORT_GAMES"):
        monkeypatch.setattr(limits, limit, 2)
    result = CliRunner().invoke(main, ["import", "-", "--data", tmp_path], json.dumps(TABLE))
    assert (result.exit_code, "5" in result.output.splitlines()[0]) == (0, True)


def test_the_longest_game_is_scored_though_it_is_larger_than_a_request():
    game = play_game(1, 2, limits.DEALS_PER_GAME)
    for deal in game["deals"]:
        deal["note"] = "🂡" * limits.NOTE_LENGTH
    (exported,) = write_archive(Archive((read_record(game),)))["games"]
    # As another program may write it out again.
    text = json.dumps(exported, indent=2)
    assert len(text) > limits.REQUEST_BYTES
    assert CliRunner().invoke(main, ["score", "-", "--json"], text).exit_code == 0
