"""Mends what an earlier release stored wrongly, as part of a migration."""

import json

from sqlite_utils import Database

from scorekeeper.storage.tables import new_id

# Each Undo of a merge that left other names than those from before that merge.
_WRONG_UNDOS = """
SELECT game_id, revision, wrong, right_ FROM (
    SELECT game_id, revision, json_extract(after, '$.players') AS wrong, (
        SELECT json_extract(before, '$.players') FROM changes
        WHERE game_id = undo.game_id AND revision < undo.revision AND role != 'undo'
        AND reverted AND action = undo.action
        AND json_extract(after, '$.players') = json_extract(undo.before, '$.players')
        ORDER BY revision DESC LIMIT 1) AS right_
    FROM changes AS undo WHERE role != 'do' AND action IN ('import', 'sync'))
WHERE wrong != coalesce(right_, '') ORDER BY game_id, revision DESC
"""


def repair_undone_merges(db: Database) -> None:
    """Version 2 misplaced the names when it undid a merge that had both renamed and reseated."""
    for game_id, revision, wrong, right in db.execute(_WRONG_UNDOS).fetchall():
        names, last = json.loads(wrong), db.table("games").get(game_id)["revision"]
        # Deals that were written since, under names that were merely swapped, are left with them.
        if len(set(names)) < len(names) or (right and revision == last):
            _rename(db, game_id, revision, names, json.loads(right or wrong))


def _rename(db: Database, game_id: int, since: int, wrong: list[str], right: list[str]) -> None:
    def repaired(text: str) -> str:
        found = json.loads(text)
        players = _numbered(right if found["players"] == wrong else found["players"])
        return json.dumps(found | {"players": players}, ensure_ascii=False, separators=(",", ":"))

    later = db.table("changes").rows_where("game_id = ? AND revision >= ?", (game_id, since))
    for row in list(later):
        before = row["before"] if row["revision"] == since else repaired(row["before"])
        versions = {"before": before, "after": repaired(row["after"])}
        db.table("changes").update((game_id, row["revision"]), versions)
    game = db.table("games").get(game_id)
    columns: dict[str, str | None] = {"record": repaired(game["record"]), "stamp": new_id()}
    if game["lineage"] and (game["lineage_revision"] or 0) >= since:
        # It was worked out from the wrong names. The history gives it anew.
        columns |= {"lineage": None, "lineage_revision": None}
    db.table("games").update(game_id, columns)
    db.execute("UPDATE choices SET lineage = NULL WHERE game_id = ?", (game_id,))


def _numbered(players: list[str]) -> list[str]:
    """A name that still stands twice gets its seat's number, for the table to put right."""
    return [
        f"{name[:36]} ({seat + 1})" if name in players[:seat] else name
        for seat, name in enumerate(players)
    ]
