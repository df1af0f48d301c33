"""Changing a stored tournament, and keeping its tables and their games in step with it.

Each table of a round is an ordinary table, and its game is that table's game 1.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from scorekeeper.history import new_games, saving
from scorekeeper.record import Record, read_record, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.record.facts import Fact, Kind
from scorekeeper.rules.deal import Adjustment
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import replay
from scorekeeper.storage import facts, games, tables
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import Keys, Table, new_id
from scorekeeper.words.voice import _

from . import rows
from .document import read_tournament, write_tournament
from .draw import Method, coming_rounds, with_round
from .faults import BadTournament, Changed
from .model import Penalty, RoundTable, Tournament

Act = Callable[[Tournament], Tournament]


def create(database: Database, night: Tournament) -> Keys:
    with database.writing():
        keys = rows.insert(database)
        _store(database, keys.watch_key, night, {})
    return keys


def change(database: Database, key: str, act: Act, revision: int | None = None) -> None:
    """Without a `revision`, the change applies to whatever is stored by now."""
    with database.writing():
        stored = rows.find(database, key)
        if revision not in (None, stored.revision):
            raise Refusal(Changed.TOURNAMENT)
        _store(database, stored.watch_key, act(stored.tournament), stored.table_keys)


def draw(database: Database, seen: rows.StoredTournament, method: Method, revision: int) -> None:
    """The search runs before the transaction, so that no table's save waits for it."""
    if revision != seen.revision:
        raise Refusal(Changed.TOURNAMENT)
    coming = coming_rounds(seen.tournament, method, Random())
    change(database, seen.key, lambda night: with_round(night, coming), revision)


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


def _store(database: Database, watch_key: str, night: Tournament, keys: Mapping[str, Keys]) -> None:
    """`keys` are those of the tables that were stored before, by their uids."""
    stored, waiting = [], night.penalties
    for each in night.tables:
        game, record = night.game_of(each), each.record
        if each.uid and record:
            if record.game.players != game.players:
                _rename(tables.find(database, keys[each.uid].key), game.players)
            stored.append(each)
            continue
        if each.uid:
            table = tables.find(database, keys[each.uid].key)
        else:
            name = _("Round %(round)s, table %(table)s", round=each.round, table=each.number)
            table = tables.insert(database, tournament=watch_key)
            facts.take(table, [Fact(Kind.NAME, "", {"name": name})])
        if record:
            # It comes from a file.
            score = replay(replace(record.game, players=game.players), record.score)
            _begin(table, Record(score, started=record.started))
        else:
            seated = () if each.set_aside else each.players
            lines = (_line(due, seated) for due in waiting if due.number in seated)
            _begin(table, Record(replay(replace(game, deals=tuple(lines)))))
            waiting = tuple(due for due in waiting if due.number not in seated)
        stored.append(each._replace(uid=table.uid))
    for uid in keys.keys() - {each.uid for each in stored}:
        tables.remove(tables.find(database, keys[uid].key))
    rows.write(database, watch_key, replace(night, tables=tuple(stored), penalties=waiting))


def _begin(table: Table, record: Record) -> None:
    """In place of any game before. It keeps that one's id, so a phone which has it open follows."""
    earlier = games.find(table, 1) if table.latest_game else None
    if earlier:
        games.remove(table, earlier.id)
    stored = new_games.write(table, replace(record, id=table.uid))
    if earlier:
        # The revision counts on, so that a deal meant for the game before is refused as stale.
        games.update(table, replace(stored, revision=earlier.revision + 1))


def _rename(table: Table, names: tuple[str, ...]) -> None:
    """Each seat keeps its scores, whether its player has a new name or is someone else."""
    stored = games.find(table, 1)
    for person_id, name in zip(stored.people, names, strict=True):
        facts.set_now(table, Kind.PEOPLE, person_id, {"name": name})
    # As a change that the table cannot undo, so that programs see a new revision.
    saving.save(table, stored, stored.content, Change(Action.PLAYER))


def _line(penalty: Penalty, players: tuple[int, ...]) -> Adjustment:
    amounts = tuple(penalty.amount if each == penalty.number else 0 for each in players)
    return Adjustment(id=new_id(), dealer=0, note=penalty.note, amounts=amounts)
