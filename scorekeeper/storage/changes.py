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
    at: datetime = datetime.min.replace(tzinfo=UTC)


_COLUMNS = ", ".join(Change._fields)
# Deleting and restoring have buttons of their own, and what was passed on is undone at its source.
_UNDOABLE = "action NOT IN ('delete', 'restore', 'pass_on')"


def insert(table: Table, game_id: int, change: Change) -> None:
    values = change._asdict() | {"at": change.at.isoformat(timespec="seconds")}
    names = ", ".join(f":{name}" for name in values)
    table.sql(
        f"INSERT INTO changes (game_id, {_COLUMNS}) VALUES (:game, {names})", game=game_id, **values
    )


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
    found = _latest(table, game_id, "revision = :revision", revision=revision)
    return found[0] if found else None


def that_added(table: Table, game_id: int, deal_id: str | None) -> Change | None:
    found = _latest(
        table, game_id, "action = 'add' AND role = 'do' AND deal_id = :deal", deal=deal_id
    )
    return found[0] if found else None


def before(table: Table, game_id: int, revision: int, most: int) -> list[Change]:
    """Newest first."""
    return _latest(table, game_id, "revision < :revision", most, revision=revision)


def to_undo(table: Table, game_id: int) -> Change | None:
    found = _latest(table, game_id, f"{_UNDOABLE} AND role != 'undo' AND NOT reverted")
    return found[0] if found else None


def to_redo(table: Table, game_id: int) -> Change | None:
    """The last Undo, unless something new was done since."""
    condition = f"{_UNDOABLE} AND (role = 'do' OR role = 'undo' AND NOT reverted)"
    found = _latest(table, game_id, condition)
    return found[0] if found and found[0].role is Role.UNDO else None


def of_act(table: Table, act: str) -> dict[int, Change]:
    """Those that stand, by their games' numbers."""
    rows = table.sql(
        "SELECT number, game_id FROM changes JOIN games ON games.id = game_id"
        " WHERE act = :act AND NOT reverted AND table_id = :table",
        act=act,
    )
    condition = "act = :act AND NOT reverted"
    return {number: _latest(table, game_id, condition, act=act)[0] for number, game_id in rows}


def former_heads(table: Table, game_id: int) -> set[str]:
    """The versions that have been this game here, but for answers that were taken back."""
    rows = table.sql(
        "SELECT after FROM changes WHERE game_id = :game AND NOT (action = 'answer' AND reverted)"
        " UNION SELECT before FROM changes WHERE game_id = :game AND role = 'do'",
        game=game_id,
    )
    return {version for (version,) in rows}


def keep_playing(table: Table, game_id: int, revision: int, playing: str | None) -> None:
    """The deal being played, as it was when the change was made."""
    query = "UPDATE changes SET playing = :playing WHERE game_id = :game AND revision = :revision"
    table.sql(query, game=game_id, revision=revision, playing=playing)


def kept_playing(table: Table, game_id: int, revision: int) -> str | None:
    query = "SELECT playing FROM changes WHERE game_id = :game AND revision = :revision"
    kept: str | None = table.value(query, game=game_id, revision=revision)
    return kept


def _latest(
    table: Table, game_id: int, condition: str, most: int = 1, **values: object
) -> list[Change]:
    rows = table.sql(
        f"SELECT {_COLUMNS} FROM changes WHERE game_id = :game AND {condition}"
        " ORDER BY revision DESC LIMIT :most",
        game=game_id,
        most=most,
        **values,
    )
    found = []
    for action, deal_id, role, *rest, moment in rows:
        values_read = (Action(action), deal_id, Role(role), *rest, datetime.fromisoformat(moment))
        found.append(Change._make(values_read))
    return found
