"""The schema, as numbered steps. A released step never changes: add the next one."""

from sqlite_utils import Database, Migrations

from .repairs import repair_undone_merges
from .versions import store_versions

migrations = Migrations("scorekeeper")


@migrations(name="001_tables_games_changes")
def tables_games_changes(db: Database) -> None:
    tables = db.table("tables").create(
        {
            "id": int,
            "uid": str,
            "key": str,
            "watch_key": str,
            "name": str,
            "timezone": str,
            "entry_mode": str,
            "stamp": str,
        },
        pk="id",
        not_null=("uid", "key", "watch_key", "name", "entry_mode", "stamp"),
    )
    tables.create_index(["key"], unique=True)
    tables.create_index(["watch_key"], unique=True)

    games = db.table("games").create(
        {
            "id": int,
            "table_id": int,
            "number": int,
            "uid": str,
            "revision": int,
            "stamp": str,
            "deleted": int,
            "record": str,
        },
        pk="id",
        not_null=("table_id", "number", "uid", "revision", "stamp", "deleted", "record"),
        foreign_keys=[("table_id", "tables", "id")],
    )
    games.create_index(["table_id", "number"], unique=True)
    games.create_index(["table_id", "uid"], unique=True)

    db.table("changes").create(
        {
            "game_id": int,
            "revision": int,
            "at": str,
            "action": str,
            "role": str,
            "reverted": int,
            "deal_id": str,
            "position": int,
            "other_games": str,
            "before": str,
            "after": str,
        },
        pk=("game_id", "revision"),
        not_null=("at", "action", "role", "reverted", "position", "before", "after"),
        foreign_keys=[("game_id", "games", "id")],
    )


@migrations(name="002_acts")
def acts(db: Database) -> None:
    db.table("changes").add_column("act", str)
    db.execute("CREATE INDEX idx_changes_act ON changes (act) WHERE act IS NOT NULL")


@migrations(name="003_playing")
def playing(db: Database) -> None:
    db.table("games").add_column("playing", str)
    # What a redeal ended, for Undo to bring back.
    db.table("changes").add_column("playing", str)
    db.table("tables").add_column("entry_tool", str)


@migrations(name="004_merging")
def merging(db: Database) -> None:
    # As of a revision. What came later follows from the history.
    db.table("games").add_column("lineage", str)
    db.table("games").add_column("lineage_revision", int)
    db.table("choices").create(
        {
            "id": int,
            "game_id": int,
            "open": int,
            "theirs": str,
            # Once a person has chosen: the change that did it, and the game's lineage before.
            "revision": int,
            "lineage": str,
        },
        pk="id",
        not_null=("game_id", "open", "theirs"),
        foreign_keys=[("game_id", "games", "id")],
    ).create_index(["game_id"])


@migrations(name="005_ranks")
def ranks(db: Database) -> None:
    # A table's current game is the one with the highest rank, whatever its number or date.
    db.execute("ALTER TABLE games ADD COLUMN rank INTEGER NOT NULL DEFAULT 0")
    db.execute("UPDATE games SET rank = number")
    db.table("games").create_index(["table_id", "rank"])


@migrations(name="006_kept")
def kept(db: Database) -> None:
    # Only in a phone that keeps a server's table: what the two had when they last spoke.
    db.table("tables").add_column("server_stamp", str)
    db.table("tables").add_column("server_reach", str)
    db.table("games").add_column("synced", str)


@migrations(name="007_identities")
def identities(db: Database) -> None:
    # The old seats in their new order, and the date and note that a change replaced.
    db.table("changes").add_column("seat_order", str)
    db.table("changes").add_column("about", str)
    # Where the waiting copy came from, the game's revision then, and how many deals wait.
    for name, kind in (("source", str), ("since", int), ("deals", int)):
        db.table("choices").add_column(name, kind)
    db.table("tables").add_column("renamed", str)
    # Further ids of a game, which it has in other copies.
    db.table("aliases").create(
        {"table_id": int, "uid": str, "game_id": int},
        pk=("table_id", "uid"),
        not_null=("table_id", "uid", "game_id"),
    ).create_index(["game_id"])
    repair_undone_merges(db)
    # A page that was left open would otherwise be told that nothing has changed.
    db.execute("UPDATE tables SET stamp = lower(hex(randomblob(8)))")


@migrations(name="008_game_log")
def game_log(db: Database) -> None:
    # Each write to a game, so that a sync can list only what has changed.
    db.execute(
        "CREATE TABLE game_log (id INTEGER PRIMARY KEY AUTOINCREMENT, table_id INTEGER NOT NULL,"
        " game_id INTEGER NOT NULL, added INTEGER NOT NULL, token TEXT NOT NULL)"
    )
    db.table("game_log").create_index(["table_id"])
    for name, event in (("added", "INSERT"), ("changed", "UPDATE OF stamp, rank, deleted")):
        db.execute(
            f"CREATE TRIGGER game_{name} AFTER {event} ON games BEGIN"
            " INSERT INTO game_log (table_id, game_id, added, token)"
            f" VALUES (new.table_id, new.id, {int(name == 'added')}, hex(randomblob(6))); END"
        )
    # Only in a phone that keeps a table: its place in the server's log, and the conflicts there.
    db.table("tables").add_column("server_cursor", str)
    db.table("tables").add_column("server_conflicts", str)


@migrations(name="009_mode_chosen")
def mode_chosen(db: Database) -> None:
    # When the table chose its `entry_mode`. Until then it is only the default.
    db.table("tables").add_column("mode_chosen", str)


@migrations(name="010_summaries")
def summaries(db: Database) -> None:
    # It is filled as tables are opened, so that an upgrade replays no game.
    db.execute(
        "CREATE TABLE summaries (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,"
        " stamp TEXT NOT NULL, summary TEXT NOT NULL)"
    )


@migrations(name="011_evenings")
def evenings(db: Database) -> None:
    # A damaged record must stop neither this step nor a write to its row.
    db.execute(
        "CREATE INDEX idx_games_started ON games (table_id,"
        " CASE WHEN json_valid(record) THEN json_extract(record, '$.started') END,"
        " rank, number, deleted)"
    )
    db.table("tables").add_column("stakes", str)


@migrations(name="012_joined_tables")
def joined_tables(db: Database) -> None:
    # A table that was joined to another. A key is emptied when that other's link is replaced.
    db.execute(
        "CREATE TABLE former_tables (uid TEXT PRIMARY KEY, key TEXT UNIQUE, watch_key TEXT UNIQUE,"
        " table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE)"
    )
    # The number and the id that each game had there.
    db.execute(
        "CREATE TABLE former_games (table_uid TEXT NOT NULL REFERENCES former_tables"
        " ON DELETE CASCADE, number INTEGER NOT NULL, uid TEXT NOT NULL,"
        " game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,"
        " PRIMARY KEY (table_uid, number))"
    )
    db.table("former_games").create_index(["game_id"])


@migrations(name="013_tournaments")
def tournaments(db: Database) -> None:
    db.execute(
        "CREATE TABLE tournaments (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,"
        " watch_key TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL, stamp TEXT NOT NULL,"
        " document TEXT NOT NULL)"
    )
    db.execute("ALTER TABLE tables ADD COLUMN tournament TEXT REFERENCES tournaments (watch_key)")
    db.execute("ALTER TABLE tables ADD COLUMN closed INTEGER NOT NULL DEFAULT 0")
    db.table("tables").create_index(["tournament"])
    # So the code that scores a game needs no word about tournaments.
    db.execute(
        "CREATE TRIGGER table_changed AFTER UPDATE OF stamp ON tables WHEN new.tournament NOT NULL"
        " BEGIN UPDATE tournaments SET stamp = new.stamp WHERE watch_key = new.tournament; END"
    )


@migrations(name="014_versions")
def versions(db: Database) -> None:
    store_versions(db)


@migrations(name="015_book")
def book(db: Database) -> None:
    # When the table was deleted. Until it is removed, its link can bring it back.
    db.table("tables").add_column("deleted", str)
    db.execute("CREATE INDEX idx_tables_deleted ON tables (deleted) WHERE deleted NOT NULL")
    db.execute(
        "CREATE INDEX idx_games_continues ON games (table_id, continues) WHERE continues NOT NULL"
    )
    # As a fact, the way in which a table enters its deals travels with its files.
    db.execute(
        "INSERT INTO facts SELECT id, 'habits', '', json_object("
        " 'counting', iif(mode_chosen IS NULL AND entry_mode = 'counts', '', entry_mode),"
        " 'tools', coalesce(entry_tool, '')), mode_chosen"
        " FROM tables WHERE coalesce(mode_chosen, entry_tool) NOT NULL OR entry_mode != 'counts'"
    )
    for column in ("entry_mode", "entry_tool", "mode_chosen"):
        db.execute(f"ALTER TABLE tables DROP COLUMN {column}")
