"""A game's lineage, as the last import or merge left it."""

import json

from scorekeeper.record import encode
from scorekeeper.record.lineage import Lineage, read_lineage, write_lineage

from .database import Connection


def to_text(lineage: Lineage | None) -> str | None:
    return encode(write_lineage(lineage)) if lineage else None


def from_text(text: str | None) -> Lineage | None:
    return read_lineage(json.loads(text)) if text else None


def load(db: Connection, game_id: int) -> tuple[Lineage | None, int]:
    """With the revision that the game had at that time."""
    query = "SELECT lineage, coalesce(lineage_revision, 0) FROM games WHERE id = ?"
    text, revision = db.execute(query, (game_id,)).fetchone()
    return from_text(text), revision


def save(db: Connection, game_id: int, revision: int, lineage: Lineage) -> None:
    db.execute(
        "UPDATE games SET lineage = ?, lineage_revision = ? WHERE id = ?",
        (to_text(lineage), revision, game_id),
    )


def mentions(db: Connection, game_id: int, deal_id: str | None) -> bool:
    """Whether the deal's id is among its versions or its twins."""
    query = (
        "SELECT 1 FROM games WHERE id = :game AND coalesce("
        " json_extract(lineage, '$.versions.' || :deal), json_extract(lineage, '$.twins.' || :deal)"
        ") NOT NULL"
    )
    return db.execute(query, {"game": game_id, "deal": f'"{deal_id}"'}).fetchone() is not None
