"""What a copy of a game remembers of its past, so that two copies can be merged."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from scorekeeper.rules.errors import Refusal

from .decoding import Json
from .faults import BadRecord
from .text import quoted
from .values import read_flag, read_id, read_list, read_moment, read_object, read_within, required

# The digest of a deal that was removed.
GONE = "-"
MOST_REORDERINGS = 9999

_VERSION = re.compile(r"([0-9]{1,9})\.([0-9a-f]{8}|-)")


class Version(NamedTuple):
    # One more than that of any version which it replaced.
    depth: int
    digest: str


@dataclass(frozen=True, slots=True)
class Lineage:
    # Copies share it only if they number the seats alike.
    root: str
    # For each seat, the one that its player had at first.
    seats: tuple[int, ...]
    # False if the game came from a file that did not tell its past.
    complete: bool
    # By part, in the order of first appearance: every version that it has had, the present last.
    # A part is a deal, by its id, or a piece of the setup, whose name begins with a colon.
    versions: Mapping[str, tuple[Version, ...]] = field(default_factory=dict)
    # A deal that was written twice: the id that was given up, and the one that stands for it.
    twins: Mapping[str, str] = field(default_factory=dict)
    written: Mapping[str, datetime] = field(default_factory=dict)
    # How often a person has chosen between two orders of the same deals.
    reorderings: int = 0


def write_lineage(lineage: Lineage) -> Json:
    return {
        "root": lineage.root,
        "seats": list(lineage.seats),
        "whole": lineage.complete,
        "versions": {
            part: " ".join(f"{depth}.{digest}" for depth, digest in versions)
            for part, versions in lineage.versions.items()
        },
        "twins": dict(lineage.twins),
        "written": {deal: at.isoformat(timespec="seconds") for deal, at in lineage.written.items()},
        "reorderings": lineage.reorderings,
    }


def read_lineage(value: object, key: str = "lineage") -> Lineage:
    keys = ("root", "seats", "whole", "versions", "twins", "written", "reorderings")
    found = read_object(value, key, keys)

    def entries(name: str) -> Json:
        if not isinstance(each := found.get(name, {}), dict):
            raise Refusal(BadRecord.NOT_AN_OBJECT, key=name, found=quoted(each))
        return each

    return Lineage(
        read_id(required(found, "root"), "root"),
        _read_seats(required(found, "seats")),
        read_flag(required(found, "whole"), "whole"),
        {_read_part(part): _read_versions(text) for part, text in entries("versions").items()},
        {read_id(lost): read_id(kept) for lost, kept in entries("twins").items()},
        {read_id(deal): read_moment(at, "written") for deal, at in entries("written").items()},
        read_within(found.get("reorderings", 0), "reorderings", range(MOST_REORDERINGS + 1)),
    )


def _read_seats(value: object) -> tuple[int, ...]:
    items = read_list(value, "seats")
    seats = tuple(read_within(seat, "seats", range(len(items))) for seat in items)
    if len(set(seats)) < len(seats):
        raise Refusal(BadRecord.NOT_A_CHOICE, key="seats", found=quoted(value), expected="0, 1, 2")
    return seats


def _read_part(part: str) -> str:
    return f":{read_id(part[1:])}" if part.startswith(":") else read_id(part)


def _read_versions(text: object) -> tuple[Version, ...]:
    matches = [_VERSION.fullmatch(word) for word in text.split()] if isinstance(text, str) else []
    versions = tuple(sorted({Version(int(match[1]), match[2]) for match in matches if match}))
    # No version is deeper than the past before it.
    if not matches or not all(matches) or any(v.depth > i for i, v in enumerate(versions)):
        raise Refusal(BadRecord.NOT_A_CHOICE, key="versions", found=quoted(text), expected="0.-")
    return versions
