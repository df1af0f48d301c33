"""What one version of a game holds, and the id that follows from that."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Game

from .deals import DealReader
from .decoding import Json, encode
from .reading import read_rules
from .writing import write_game

_HALF_ID = 8


@dataclass(frozen=True, slots=True)
class Content:
    # Its players are people's ids, so that a rename touches no game.
    game: Game
    started: datetime | None = None
    note: str | None = None
    deleted: bool = False

    def with_deals(self, deals: Iterable[Deal]) -> "Content":
        return replace(self, game=replace(self.game, deals=tuple(deals)))


class Version(NamedTuple):
    id: str
    content: Content


def digest(value: object, length: int = 16) -> str:
    return hashlib.sha256(encode(value).encode()).hexdigest()[:length]


def version_after(content: Content, *parents: str) -> Version:
    """Half of the id depends on the content alone, so that an edited export gives itself away."""
    return Version(_fingerprint(content) + digest(sorted(parents), _HALF_ID), content)


def fits(content: Content, version_id: str) -> bool:
    return version_id.startswith(_fingerprint(content))


def _fingerprint(content: Content) -> str:
    return digest(write_content(content), _HALF_ID)


def write_content(content: Content) -> Json:
    about = {
        "started": content.started and content.started.isoformat(),
        "note": content.note,
        "deleted": content.deleted,
    }
    return {key: value for key, value in about.items() if value} | write_game(content.game)


def read_content(found: Json) -> Content:
    """It was accepted once, so the checks on input do not apply."""
    reader = DealReader(len(found["players"]), stored=True)
    deals = tuple(map(reader.deal, found["deals"]))
    game = Game(tuple(found["players"]), found["first_dealer"], read_rules(found["rules"]), deals)
    started = datetime.fromisoformat(found["started"]) if "started" in found else None
    return Content(game, started, found.get("note"), found.get("deleted", False))
