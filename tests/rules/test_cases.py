"""The worked cases: each names the part of the report, or the error, that it is about."""

import json
from pathlib import Path

import pytest

from scorekeeper.record import read_record, report_of
from scorekeeper.rules.errors import Refusal

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent.parent / "cases").glob("*.json"))
    for case in json.loads(path.read_text(encoding="utf-8"))
]


def part_of(found, expected):
    if isinstance(expected, dict):
        return {key: part_of(found.get(key), value) for key, value in expected.items()}
    if isinstance(expected, list) and len(expected) == len(found):
        return [part_of(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    try:
        found = report_of(read_record(case["record"]).score)
    except Refusal as refusal:
        found = {"error": {"code": refusal.code, "deal": refusal.deal}}
    assert found.keys() >= case["expect"].keys(), found
    assert part_of(found, case["expect"]) == case["expect"]
