"""The history of a game. Each change keeps the part that it replaced, so it can be taken back."""

import json
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from scorekeeper.record import encode
from scorekeeper.record.reading import read_excerpt
from scorekeeper.record.writing import write_game
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Game
from scorekeeper.rules.reseating import order_by_name, reorder

from .database import Connection
from .tables import new_id


class Action(StrEnum):
    ADD = auto()
    CORRECT = auto()
    REMOVE = auto()
    RENAME = auto()
    SEATING = auto()
    DEALER = auto()
    RULES = auto()
    # The date or the note.
    ABOUT = auto()
    IMPORT = auto()
    # From a copy that stays in touch, so undoing it is a change that goes back there.
    SYNC = auto()


class Role(StrEnum):
    DO = auto()
    UNDO = auto()
    REDO = auto()

    @property
    def opposite(self) -> "Role":
        return Role.REDO if self is Role.UNDO else Role.UNDO


class About(NamedTuple):
    started: datetime | None
    note: str | None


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
    # Older renames list the games that they changed along with this one, and have no act.
    other_games: tuple[int, ...] = ()
    # Shared by the changes that one rename made in the table's games.
    act: str | None = None
    # The old seats in their new order. If it is not given, the names tell.
    seat_order: tuple[int, ...] | None = None
    # The game's date and note before, if the change replaced them.
    about: About | None = None

    @property
    def order(self) -> tuple[int, ...]:
        return self.seat_order or order_by_name(self.before.players, self.after.players)

    @property
    def former_names(self) -> dict[str, str]:
        """For each name that this change brought in, the one that it replaced."""
        seats = zip(self.after.players, reorder(self.before.players, self.order), strict=True)
        return {new: old for new, old in seats if new not in self.before.players}

    def taken_back(self, game: Game) -> Game:
        """Restores only what this change changed: another game may have renamed a player since."""
        end = self.position + len(self.after.deals)
        deals = game.deals[: self.position] + self.before.deals + game.deals[end:]
        restored = {
            field.name: getattr(self.before, field.name)
            for field in fields(Game)
            if getattr(self.before, field.name) != getattr(self.after, field.name)
        }
        restored.update(players=self._players_before(game), deals=deals)
        return replace(game, **restored)

    def _players_before(self, game: Game) -> tuple[str, ...]:
        called_now = dict(zip(self.after.players, game.players, strict=True))
        return tuple(called_now.get(name, name) for name in self.before.players)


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
        f"INSERT INTO changes (game_id, reverted, {_COLUMNS}) VALUES (?, 0{', ?' * 12})",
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
            change.act,
            change.seat_order and encode(change.seat_order),
            change.about
            and encode(
                [change.about.started and change.about.started.isoformat(), change.about.note]
            ),
        ),
    )


def keep_playing(db: Connection, game_id: int, change: Change, playing: str | None) -> None:
    db.table("changes").update((game_id, change.revision), {"playing": playing})


def kept_playing(db: Connection, game_id: int, change: Change) -> str | None:
    query = "SELECT playing FROM changes WHERE game_id = ? AND revision = ?"
    kept: str | None = db.execute(query, (game_id, change.revision)).fetchone()[0]
    return kept


def mark_reverted(db: Connection, game_id: int, change: Change) -> None:
    db.table("changes").update((game_id, change.revision), {"reverted": 1})


def revert_fellows(db: Connection, game_id: int, change: Change) -> dict[int, Role]:
    """Mark a rename as reverted in its other games. Returns, by game id, the role of doing so."""
    if change.act:
        query = (
            "SELECT game_id, revision, role FROM changes"
            " WHERE act = :act AND game_id != :game AND NOT reverted"
        )
    else:
        # In each listed game, the latest rename that brought in the same name.
        query = """
        SELECT game_id, max(revision), role FROM changes
        WHERE action = 'rename' AND NOT reverted AND game_id IN (
            SELECT id FROM games WHERE number IN (SELECT value FROM json_each(:others))
            AND table_id = (SELECT table_id FROM games WHERE id = :game))
        AND :name IN (SELECT value FROM json_each(after, '$.players'))
        AND :name NOT IN (SELECT value FROM json_each(before, '$.players'))
        GROUP BY game_id
        """
    name, others = next(iter(change.former_names), None), encode(change.other_games)
    values = {"act": change.act, "game": game_id, "name": name, "others": others}
    rows = db.execute(query, values).fetchall()
    mark = "UPDATE changes SET reverted = 1 WHERE game_id = ? AND revision = ?"
    db.conn.executemany(mark, [row[:2] for row in rows])
    # What a game has to undo is remembered under its stamp.
    restamp = "UPDATE games SET stamp = ? WHERE id = ?"
    db.conn.executemany(restamp, [(new_id(), row[0]) for row in rows])
    return {fellow: Role(role).opposite for fellow, _, role in rows}


def since(db: Connection, game_id: int, revision: int) -> list[Change]:
    return _select(db, "AND revision > ? ORDER BY revision", game_id, revision)


def reseatings_since(db: Connection, game_id: int, revision: int) -> list[Change]:
    """The changes that may have moved players."""
    condition = "AND revision > ? AND action IN ('seating', 'import', 'sync') ORDER BY revision"
    return _select(db, condition, game_id, revision)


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


_COLUMNS = (
    "revision, at, action, role, deal_id, position, before, after, other_games, act,"
    " seat_order, about"
)
_LATEST = "ORDER BY revision DESC LIMIT 1"


def _first(found: list[Change]) -> Change | None:
    return found[0] if found else None


def _select(db: Connection, condition: str, *values: object) -> list[Change]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM changes WHERE game_id = ? {condition}", values)
    return [_change(*row) for row in rows.fetchall()]


def _change(revision: int, at: str, action: str, role: str, *rest: Any) -> Change:
    deal_id, position, before, after, other_games, act, seat_order, about = rest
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
        act,
        seat_order and tuple(json.loads(seat_order)),
        about and _about(*json.loads(about)),
    )


def _about(started: str | None, note: str | None) -> About:
    return About(datetime.fromisoformat(started) if started else None, note)
