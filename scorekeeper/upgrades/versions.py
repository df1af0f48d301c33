"""The step from stored states and what each change replaced, to versions.

A server and a phone that keeps its table take this step apart, and must then find their common
past. So a state that both may have had gets an id that depends on its content alone.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlite_utils import Database

from scorekeeper.record import encode
from scorekeeper.record.content import Content, Version, read_content, version_after, write_content
from scorekeeper.record.decoding import Json
from scorekeeper.record.facts import person_ids
from scorekeeper.rules.errors import Refusal

from .records import goes_on, mark_carried, next_stems, sibling_id, stem_of

_OF_GAME = "game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE"
_OF_TABLE = "table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE"
_BEFORE = f"""
ALTER TABLE changes RENAME TO old_changes;
ALTER TABLE aliases RENAME TO old_aliases;
DROP INDEX idx_changes_act; DROP INDEX idx_aliases_game_id; DROP INDEX idx_games_started;
DROP TABLE summaries;
CREATE TABLE summaries (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    summary TEXT NOT NULL);
CREATE TABLE facts ({_OF_TABLE}, kind TEXT NOT NULL, subject TEXT NOT NULL, value TEXT NOT NULL,
    at TEXT, PRIMARY KEY (table_id, kind, subject)) WITHOUT ROWID;
CREATE TABLE parts ({_OF_GAME}, number INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (game_id, number));
CREATE TABLE versions ({_OF_GAME}, id TEXT NOT NULL, parents TEXT NOT NULL, parts TEXT NOT NULL,
    adds TEXT, PRIMARY KEY (game_id, id));
CREATE TABLE changes ({_OF_GAME}, revision INTEGER NOT NULL, at TEXT NOT NULL,
    action TEXT NOT NULL, role TEXT NOT NULL, reverted INTEGER NOT NULL DEFAULT 0, deal_id TEXT,
    before TEXT NOT NULL, after TEXT NOT NULL, theirs TEXT, act TEXT, playing TEXT,
    PRIMARY KEY (game_id, revision)) WITHOUT ROWID;
CREATE INDEX idx_changes_act ON changes (act) WHERE act NOT NULL;
CREATE TABLE waiting (id INTEGER PRIMARY KEY AUTOINCREMENT, {_OF_GAME}, version TEXT NOT NULL,
    source TEXT NOT NULL);
CREATE TABLE aliases ({_OF_TABLE}, uid TEXT NOT NULL, {_OF_GAME},
    PRIMARY KEY (table_id, uid)) WITHOUT ROWID;
CREATE INDEX idx_aliases_game_id ON aliases (game_id);
INSERT INTO aliases SELECT table_id, uid, game_id FROM old_aliases
    WHERE game_id IN (SELECT id FROM games) AND table_id IN (SELECT id FROM tables);
ALTER TABLE games RENAME COLUMN record TO content;
ALTER TABLE games ADD COLUMN head TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN was_won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN names_stamp TEXT NOT NULL DEFAULT '';
ALTER TABLE tables ADD COLUMN server_facts TEXT
"""
_NEW_GAME_COLUMNS = ("started", "follows", "continues", "agreed", "sent", "playing_edited")
_AFTER = """
DROP TABLE old_changes; DROP TABLE old_aliases; DROP TABLE choices;
ALTER TABLE games DROP COLUMN lineage; ALTER TABLE games DROP COLUMN lineage_revision;
ALTER TABLE games DROP COLUMN synced; ALTER TABLE tables DROP COLUMN name;
ALTER TABLE tables DROP COLUMN renamed; ALTER TABLE tables DROP COLUMN timezone;
ALTER TABLE tables DROP COLUMN stakes; ALTER TABLE tables DROP COLUMN server_conflicts;
CREATE INDEX idx_games_started ON games (table_id, started, number, deleted);
CREATE INDEX idx_games_follows ON games (table_id, follows);
UPDATE tables SET server_cursor = NULL, server_stamp = NULL, stamp = lower(hex(randomblob(8)))
"""
_ACTIONS = {"rename": "player", "sync": "merge"}
_KEPT_OF_A_CHANGE = ("revision", "at", "role", "reverted", "deal_id", "playing")
_SOURCES = {"client": "phone", "server": "server", "file": "file"}
# The server's name and zone were the ones that counted, and it did not note when they were set.
_EARLY = datetime(2000, 1, 1, tzinfo=UTC).isoformat()


def store_versions(db: Database) -> None:
    columns = (f"ALTER TABLE games ADD COLUMN {name} TEXT" for name in _NEW_GAME_COLUMNS)
    for statement in (*_BEFORE.split(";"), *columns):
        db.execute(statement)
    for table in list(db.query("SELECT * FROM tables")):
        _Table(db, table).convert()
    for statement in _AFTER.split(";"):
        db.execute(statement)


def _insert(db: Database, name: str, row: Json) -> None:
    names, marks = ", ".join(row), ", ".join("?" * len(row))
    db.execute(f"INSERT OR IGNORE INTO {name} ({names}) VALUES ({marks})", list(row.values()))


def _person_id(name: str) -> str:
    return next(iter(person_ids(name)))


@dataclass
class _Table:
    db: Database
    row: Json
    # Every name that a version has, those that a game has now, and each rename that stands.
    names: set[str] = field(default_factory=set)
    seated: set[str] = field(default_factory=set)
    renames: dict[str, tuple[str, str]] = field(default_factory=dict)
    # The ids of the games so far, by the stems of those that could follow them.
    before: dict[str, str] = field(default_factory=dict)

    def convert(self) -> None:
        query = "SELECT * FROM games WHERE table_id = ? ORDER BY rank"
        for game in list(self.db.query(query, [self.row["id"]])):
            try:
                with self.db.atomic():
                    _Game(self, game).convert()
            except (ValueError, LookupError, TypeError, Refusal):
                # A damaged game is left as it is, and must not stop the others.
                continue
        for kind, subject, value, at in self._facts():
            fact = {"kind": kind, "subject": subject, "value": encode(value), "at": at}
            _insert(self.db, "facts", {"table_id": self.row["id"]} | fact)

    def with_former_names(self, names: list[str]) -> Iterator[list[str]]:
        """As they are, and as another copy has them that has not heard of the latest renames."""
        yield names
        for old, (new, _at) in reversed(self.renames.items()):
            if new in names:
                names = [old if name == new else name for name in names]
                yield names

    def _facts(self) -> Iterator[tuple[str, str, Json, str | None]]:
        row = self.row
        early = None if row["server_reach"] else _EARLY
        if row["name"] or row["renamed"]:
            yield "name", "", {"name": row["name"]}, row["renamed"] or early
        if row["timezone"]:
            yield "timezone", "", {"timezone": row["timezone"]}, early
        if row["stakes"]:
            stakes = json.loads(row["stakes"])
            changed = stakes.pop("changed")
            yield "stakes", "", stakes, changed
        for name in self.names:
            if name in self.renames and name not in self.seated:
                # Another copy may still have games under the old name.
                new, at = self.renames[name]
                yield "people", _person_id(name), {"name": name, "same_as": _person_id(new)}, at
            else:
                yield "people", _person_id(name), {"name": name}, None


def _states(record: Json, changes: list[Json]) -> list[Json]:
    """The game at each revision, worked out backwards from its record."""
    states = [record]
    for change in reversed(changes):
        state, start = states[-1], change["position"]
        before, after = json.loads(change["before"]), json.loads(change["after"])
        later = state["deals"][start + len(after["deals"]) :]
        state = state | before | {"deals": state["deals"][:start] + before["deals"] + later}
        if change["about"]:
            state["started"], state["note"] = json.loads(change["about"])
        states.append(state)
    return states[::-1]


def _renames(change: Json) -> dict[str, str]:
    before, after = (json.loads(change[each])["players"] for each in ("before", "after"))
    gone = [name for name in before if name not in after]
    new = [name for name in after if name not in before]
    return dict(zip(gone, new, strict=True))


def _content(state: Json) -> Content:
    written = {key: value for key, value in mark_carried(state).items() if value is not None}
    return read_content(written | {"players": list(map(_person_id, state["players"]))})


class _Game:
    def __init__(self, table: _Table, row: Json) -> None:
        self.table, self.db, self.row = table, table.db, row
        # Only on a phone: the game as of its last sync.
        self.synced = json.loads(row["synced"] or "{}")
        self.uid = self.synced.get("server_id") or row["uid"]
        query = "SELECT * FROM old_changes WHERE game_id = ? ORDER BY revision"
        self.changes = list(self.db.query(query, [row["id"]]))
        self.choices = list(self.db.query("SELECT * FROM choices WHERE game_id = ?", [row["id"]]))
        self.states = _states(json.loads(row["content"]), self.changes)
        self.parts: dict[str, int] = {}
        self.stored: set[str] = set()
        # The version of that last sync.
        self.agreed: str | None = None

    def convert(self) -> None:
        head = self._store_revision(1, [])
        for change in self.changes:
            head = self._store_change(change, head)
        head = self._store_deletion(head)
        for choice in self.choices:
            if choice["open"]:
                self._store_question(choice)
        for text, number in self.parts.items():
            self._insert("parts", number=number, text=text)
        self._update_row(head)
        self._store_ids()

    def _store_revision(
        self, revision: int, parents: list[str], adds: str | None = None
    ) -> Version:
        state = self.states[revision - 1]
        make_version = self._shared if self._may_be_shared(revision) else self._own
        version = self._store(make_version(state, parents), parents, adds)
        if revision == self.synced.get("revision"):
            self.agreed = version.id
        return version

    def _may_be_shared(self, revision: int) -> bool:
        """On a phone, a state that only looks like an older one of the server's must not be it.

        That leaves the state of the last sync, and later ones that can have reached the server
        though its answer was lost: those with a new deal, or that it has held in a question.
        """
        synced = self.synced.get("revision", 0)
        if not self.table.row["server_reach"] or revision == synced:
            return True
        if revision < synced:
            return False
        earlier = [deal for state in self.states[:synced] for deal in state["deals"]]
        changed = [deal for deal in self.states[revision - 1]["deals"] if deal not in earlier]
        added = {deal["id"] for deal in changed} - {deal["id"] for deal in earlier}
        return bool(added or (changed and self.synced.get("held")))

    def _shared(self, state: Json, parents: list[str]) -> Version:
        """Under the id that the other end gives it too, unless the game has been so before."""
        version = version_after(_content(state), self.uid)
        return self._own(state, parents) if version.id in self.stored else version

    def _own(self, state: Json, parents: list[str]) -> Version:
        return version_after(_content(state), *parents, self.row["stamp"])

    def _store_change(self, change: Json, before: Version) -> Version:
        """Returns the version that it made."""
        action, role, revision = change["action"], change["role"], change["revision"]
        choice = next((each for each in self.choices if each["revision"] == revision), None)
        theirs = self._store_theirs(choice) if choice else None
        answered = [theirs] if theirs and role != "undo" else []
        adds = change["deal_id"] if (action, role) == ("add", "do") else None
        after = self._store_revision(revision, [before.id, *answered], adds)
        renames = _renames(change)
        if role != "undo" and not change["reverted"]:
            self.table.renames |= {old: (new, change["at"]) for old, new in renames.items()}
        self._insert(
            "changes",
            **{key: change[key] for key in _KEPT_OF_A_CHANGE},
            action="answer" if choice else _ACTIONS.get(action, action),
            # The first release did not mark the games of one rename.
            act=(change["act"] or encode(renames)) if action == "rename" else None,
            before=before.id,
            after=after.id,
            theirs=theirs,
        )
        return after

    def _store_deletion(self, head: Version) -> Version:
        """Deleting and restoring were no changes, so they come last. Returns the new head."""
        last, is_phone = self.states[-1], bool(self.table.row["server_reach"])
        if not (self.row["deleted"] or self.synced.get("deleted")):
            return head
        is_agreed = self.synced.get("deleted") and head.id == self.agreed
        make_version = self._own if is_phone and not is_agreed else self._shared
        head = self._store(make_version(last | {"deleted": True}, [head.id]), [head.id])
        if is_agreed:
            self.agreed = head.id
        if self.row["deleted"]:
            return head
        return self._store(self._own(last, [head.id]), [head.id])

    def _store_question(self, choice: Json) -> None:
        source = _SOURCES.get(choice["source"], "page")
        self._insert("waiting", id=choice["id"], version=self._store_theirs(choice), source=source)

    def _store_theirs(self, choice: Json) -> str:
        """The other end of a kept table may have it under the same id, as a version of its own."""
        state = json.loads(choice["theirs"])
        self.table.names.update(state["players"])
        parents = [self.agreed] if self.agreed and choice["source"] == "server" else []
        return self._store(version_after(_content(state), self.uid), parents).id

    def _store(self, version: Version, parents: list[str], adds: str | None = None) -> Version:
        setup = write_content(version.content)
        deals = setup.pop("deals")
        numbers = [self.parts.setdefault(encode(part), len(self.parts)) for part in (setup, *deals)]
        parts = " ".join(map(str, numbers))
        self._insert("versions", id=version.id, parents=" ".join(parents), parts=parts, adds=adds)
        self.stored.add(version.id)
        return version

    def _insert(self, name: str, **columns: object) -> None:
        _insert(self.db, name, {"game_id": self.row["id"]} | columns)

    def _update_row(self, head: Version) -> None:
        row, last = self.row, self.states[-1]
        follows = self.table.before.get(stem_of(self.uid))
        is_in_step = head.id == self.agreed and self.synced.get("own_stamp") == row["stamp"]
        is_playing_unsent = self.synced and row["playing"] != self.synced.get("playing")
        columns = {
            "uid": self.uid,
            "head": head.id,
            "content": encode(write_content(head.content)),
            "started": last.get("started"),
            "follows": follows,
            "continues": follows if goes_on(last) else None,
            "agreed": self.agreed,
            "sent": row["stamp"] if is_in_step else None,
            "playing_edited": row["stamp"] if is_playing_unsent else None,
        }
        self.db.table("games").update(row["id"], columns)

    def _store_ids(self) -> None:
        """The game's further ids, and what the table's facts and later games need of it."""
        row, table, last = self.row, self.table, self.states[-1]
        table.names.update(name for state in self.states for name in state["players"])
        aliases = [row["uid"]] if self.uid != row["uid"] else []
        if not row["deleted"]:
            table.seated.update(last["players"])
            for names in table.with_former_names(last["players"]):
                aliases.append(sibling_id(self.uid, last | {"players": names}))
        for alias in aliases:
            self._insert("aliases", table_id=row["table_id"], uid=alias)
        for uid in (self.uid, row["uid"]):
            if not row["deleted"] or not next_stems(uid) & table.before.keys():
                table.before |= dict.fromkeys(next_stems(uid), self.uid)
