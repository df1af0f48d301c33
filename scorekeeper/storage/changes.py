"""Each time that a game changed in this database. History lists these, and Undo follows them."""

from datetime import UTC, datetime
from enum import StrEnum, auto
from typing import NamedTuple

from .tables import Table


class Action(StrEnum):
    ADD = auto()
    CORRECT = auto()
    REMOVE = auto()
    PLAYER = auto()
    SEATING = auto()
    DEALER = auto()
    RULES = auto()
    # The date or the note.
    ABOUT = auto()
    DELETE = auto()
    RESTORE = auto()
    # Deals after the end went to the next game.
    MOVE = auto()
    # After a change of company, the earlier sheet's totals or date were corrected.
    PASS_ON = auto()
    IMPORT = auto()
    MERGE = auto()
    ANSWER = auto()


class Role(StrEnum):
    DO = auto()
    UNDO = auto()
    REDO = auto()


class Change(NamedTuple):
    action: Action
    deal_id: str | None = None
    role: Role = Role.DO
    # The waiting or imported version that it took in, or that its Undo let go.
    theirs: str | None = None
    # Shared by changes of several games that are undone together.
    act: str | None = None
    # The rest is filled in when it is stored: the game's revision after it, and the two heads.
    revision: int = 0
    before: str = ""
    after: str = ""
    # The deal being played when the change was made, as JSON.
    playing: str | None = None
    at: datetime = datetime.min.replace(tzinfo=UTC)


# Deleting and restoring have buttons of their own, and what was passed on is undone at its source.
_UNDOABLE = "action NOT IN ('delete', 'restore', 'pass_on')"


def insert(table: Table, game_id: int, change: Change) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    table.database.insert("changes", game_id=game_id, **change._asdict() | {"at": now})


def mark_reverted(table: Table, game_id: int, change: Change) -> None:
    query = "UPDATE changes SET reverted = 1 WHERE game_id = :game AND revision = :revision"
    table.sql(query, game=game_id, revision=change.revision)


def note_taken_in(table: Table, game_id: int, revision: int, theirs: str) -> None:
    query = (
        "UPDATE changes SET theirs = :theirs"
        " WHERE game_id = :game AND revision = :revision AND role = 'do' AND theirs IS NULL"
    )
    table.sql(query, game=game_id, revision=revision, theirs=theirs)


def at(table: Table, game_id: int, revision: int) -> Change | None:
    """The change that led to that revision."""
    return _last(table, game_id, "revision = :revision", revision=revision)


def that_added(table: Table, game_id: int, deal_id: str | None) -> Change | None:
    return _last(table, game_id, "action = 'add' AND role = 'do' AND deal_id = :deal", deal=deal_id)


def before(table: Table, game_id: int, revision: int, most: int) -> list[Change]:
    return _newest_first(table, game_id, "revision < :revision", most, revision=revision)


def to_undo(table: Table, game_id: int) -> Change | None:
    return _last(table, game_id, f"{_UNDOABLE} AND role != 'undo' AND NOT reverted")


def to_redo(table: Table, game_id: int) -> Change | None:
    """The last Undo, unless something new was done since."""
    last = _last(table, game_id, f"{_UNDOABLE} AND (role = 'do' OR role = 'undo' AND NOT reverted)")
    return last if last and last.role is Role.UNDO else None


def of_act(table: Table, act: str) -> dict[int, Change]:
    """The act's changes that have not been reverted, by their games' numbers."""
    stands = "act = :act AND NOT reverted"
    query = "SELECT number, game_id FROM changes JOIN games ON games.id = game_id"
    rows = table.sql(f"{query} WHERE table_id = :table AND {stands}", act=act)
    return {number: _newest_first(table, game, stands, 1, act=act)[0] for number, game in rows}


def former_heads(table: Table, game_id: int) -> set[str]:
    """The versions that have been this game here, but for answers that were taken back."""
    rows = table.sql(
        "SELECT after FROM changes WHERE game_id = :game AND NOT (action = 'answer' AND reverted)"
        " UNION SELECT before FROM changes WHERE game_id = :game AND role = 'do'",
        game=game_id,
    )
    return {version for (version,) in rows}


def _last(table: Table, game_id: int, condition: str, **values: object) -> Change | None:
    return next(iter(_newest_first(table, game_id, condition, 1, **values)), None)


def _newest_first(
    table: Table, game_id: int, condition: str, most: int, **values: object
) -> list[Change]:
    query = f"SELECT {', '.join(Change._fields)} FROM changes WHERE game_id = :game AND {condition}"
    rows = table.sql(f"{query} ORDER BY revision DESC LIMIT {most}", game=game_id, **values)
    return [
        Change._make([Action(action), deal_id, Role(role), *rest, datetime.fromisoformat(moment)])
        for action, deal_id, role, *rest, moment in rows
    ]
