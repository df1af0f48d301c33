"""The history of a game. Each change keeps the part that it replaced, so it can be taken back."""

import json
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum, auto
from typing import Any

from scorekeeper.record import encode
from scorekeeper.record.reading import read_excerpt
from scorekeeper.record.writing import write_game
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Game

from .database import Connection


class Action(StrEnum):
    ADD = auto()
    CORRECT = auto()
    REMOVE = auto()
    RENAME = auto()
    SEATING = auto()
    DEALER = auto()
    RULES = auto()
    IMPORT = auto()


class Role(StrEnum):
    DO = auto()
    UNDO = auto()
    REDO = auto()


@dataclass(frozen=True, slots=True)
class Change:
    revision: int
    at: datetime
    action: Action
    role: Role
    deal_id: str | None
    # The two versions hold only the deals that differ, which start at this index.
    position: int
    before: Game
    after: Game
    # The games that a rename changed along with this one.
    other_games: tuple[int, ...] = ()

    def taken_back(self, game: Game) -> Game:
        end = self.position + len(self.after.deals)
        deals = game.deals[: self.position] + self.before.deals + game.deals[end:]
        return replace(self.before, deals=deals)


def between(
    old: Game, new: Game, revision: int, action: Action, role: Role, deal_id: str | None
) -> Change:
    def same(one: Deal, other: Deal) -> bool:
        return one is other or one == other

    # The deal in question is kept even if it is unchanged, to show in the history.
    most, start, end = min(len(old.deals), len(new.deals)), 0, 0
    while start < most and same(old.deals[start], deal := new.deals[start]) and deal.id != deal_id:
        start += 1
    while start + end < most and same(old.deals[~end], deal := new.deals[~end]):
        if deal.id == deal_id:
            break
        end += 1
    before, after = (replace(g, deals=g.deals[start : len(g.deals) - end]) for g in (old, new))
    return Change(revision, datetime.now(UTC), action, role, deal_id, start, before, after)


def insert(db: Connection, game_id: int, change: Change) -> None:
    # Plain SQL, as `Table.insert` inspects the schema each time and this is in every save.
    db.execute(
        "INSERT INTO changes (game_id, reverted, " + _COLUMNS + ") VALUES (?,0,?,?,?,?,?,?,?,?,?)",
        (
            game_id,
            change.revision,
            change.at.isoformat(timespec="seconds"),
            change.action.value,
            change.role.value,
            change.deal_id,
            change.position,
            encode(write_game(change.before)),
            encode(write_game(change.after)),
            encode(change.other_games) if change.other_games else None,
        ),
    )


def mark_reverted(db: Connection, game_id: int, change: Change) -> None:
    db.table("changes").update((game_id, change.revision), {"reverted": 1})


def since(db: Connection, game_id: int, revision: int) -> list[Change]:
    return _select(db, "AND revision > ? ORDER BY revision", game_id, revision)


def page_before(db: Connection, game_id: int, revision: int, size: int) -> list[Change]:
    return _select(db, "AND revision < ? ORDER BY revision DESC LIMIT ?", game_id, revision, size)


def first_of_deal(db: Connection, game_id: int, deal_id: str | None) -> Change | None:
    return _first(_select(db, "AND deal_id = ? ORDER BY revision LIMIT 1", game_id, deal_id))


def to_undo(db: Connection, game_id: int) -> Change | None:
    return _first(_select(db, f"AND role != 'undo' AND NOT reverted {_LATEST}", game_id))


def to_redo(db: Connection, game_id: int) -> Change | None:
    """The last undo, unless something new was done since."""
    condition = "AND (role = 'do' OR role = 'undo' AND NOT reverted)"
    latest = _first(_select(db, f"{condition} {_LATEST}", game_id))
    return latest if latest and latest.role is Role.UNDO else None


_COLUMNS = "revision, at, action, role, deal_id, position, before, after, other_games"
_LATEST = "ORDER BY revision DESC LIMIT 1"


def _first(found: list[Change]) -> Change | None:
    return found[0] if found else None


def _select(db: Connection, condition: str, *values: object) -> list[Change]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM changes WHERE game_id = ? {condition}", values)
    return [_change(*row) for row in rows.fetchall()]


def _change(revision: int, at: str, action: str, role: str, *rest: Any) -> Change:
    deal_id, position, before, after, other_games = rest
    return Change(
        revision,
        datetime.fromisoformat(at),
        Action(action),
        Role(role),
        deal_id,
        position,
        read_excerpt(json.loads(before)),
        read_excerpt(json.loads(after)),
        tuple(json.loads(other_games or "[]")),
    )
