"""Changing a stored tournament, and keeping its tables and their games in step with it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from scorekeeper.record import Record, read_record, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.record.facts import Fact, Kind
from scorekeeper.rules.deal import Adjustment
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import replay
from scorekeeper.storage import facts, tables
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.tables import Keys, new_id
from scorekeeper.words.voice import _

from . import games, rows
from .document import read_tournament, write_tournament
from .draw import Method, coming_rounds, with_round
from .faults import BadTournament, Changed
from .model import Penalty, RoundTable, Tournament

Change = Callable[[Tournament], Tournament]


def create(database: Database, night: Tournament) -> Keys:
    with database.writing() as db:
        keys = rows.insert(db)
        _store(database, db, keys.watch_key, night, {})
    return keys


def change(database: Database, key: str, act: Change, revision: int | None = None) -> None:
    """Without a `revision`, the change applies to whatever is stored by now."""
    with database.writing() as db:
        stored = rows.find(database, key)
        if revision not in (None, stored.revision):
            raise Refusal(Changed.TOURNAMENT)
        _store(database, db, stored.watch_key, act(stored.tournament), stored.table_keys)


def draw(database: Database, seen: rows.StoredTournament, method: Method, revision: int) -> None:
    """The search runs before the transaction, so that no table's save waits for it."""
    if revision != seen.revision:
        raise Refusal(Changed.TOURNAMENT)
    coming = coming_rounds(seen.tournament, method, Random())
    change(database, seen.key, lambda night: with_round(night, coming), revision)


def delete(database: Database, key: str) -> None:
    with database.writing() as db:
        for keys in rows.find(database, key).table_keys.values():
            tables.remove(tables.find(database, keys.key))
        rows.remove(db, key)


def export(night: Tournament) -> Json:
    """It holds no key."""
    return write_tournament(night, lambda table: table.record and write_record(table.record))


def import_(database: Database, value: object) -> Keys:
    """As a new tournament, with new keys."""

    def with_game(table: RoundTable, game: object) -> RoundTable:
        record = read_record(game)
        if len(record.game.players) != len(table.players):
            raise Refusal(BadTournament.INCONSISTENT, key="game")
        return table._replace(record=Record(record.score, started=record.started))

    return create(database, read_tournament(value, with_game))


def _store(
    database: Database, db: Connection, watch_key: str, night: Tournament, keys: Mapping[str, Keys]
) -> None:
    stored, waiting = [], night.penalties
    for each in night.tables:
        game, record = night.game_of(each), each.record
        if each.uid and record:
            if record.game.players != game.players:
                games.rename(tables.find(database, keys[each.uid].key), game.players)
            stored.append(each)
            continue
        if each.uid:
            table = tables.find(database, keys[each.uid].key)
        else:
            name = _("Round %(round)s, table %(table)s", round=each.round, table=each.number)
            table = tables.insert(database, tournament=watch_key)
            facts.take(table, [Fact(Kind.NAME, "", {"name": name})])
        if record:
            game = replace(record.game, players=game.players)
        else:
            lines = (_line(due, each.players) for due in waiting if due.number in each.players)
            game = replace(game, deals=tuple(lines))
            waiting = tuple(due for due in waiting if due.number not in each.players)
        score = replay(game, record.score if record else None)
        games.begin(table, Record(score, started=record.started if record else None))
        stored.append(each._replace(uid=table.uid))
    for uid in keys.keys() - {each.uid for each in stored}:
        tables.remove(tables.find(database, keys[uid].key))
    rows.write(db, watch_key, replace(night, tables=tuple(stored), penalties=waiting))


def _line(penalty: Penalty, players: tuple[int, ...]) -> Adjustment:
    amounts = tuple(penalty.amount if each == penalty.number else 0 for each in players)
    return Adjustment(id=new_id(), dealer=0, note=penalty.note, amounts=amounts)
