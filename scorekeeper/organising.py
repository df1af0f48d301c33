"""Changing a stored tournament, and keeping its tables and their games in step with it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from scorekeeper.faults import BadTournament, Stale
from scorekeeper.record import Record, read_record, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.rules.deal import Adjustment
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import replay
from scorekeeper.storage import games, listing, tables, tournaments
from scorekeeper.storage.changes import Action
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.tables import Keys, Table, new_id
from scorekeeper.storage.tournaments import StoredTournament
from scorekeeper.sync import new_games
from scorekeeper.tournament.document import read_tournament, write_tournament
from scorekeeper.tournament.draw import Method, coming_rounds, with_round
from scorekeeper.tournament.model import RoundTable, Tournament
from scorekeeper.words.voice import _

Change = Callable[[Tournament], Tournament]


def create(
    database: Database, tournament: Tournament, begun: Mapping[str, datetime | None] | None = None
) -> Keys:
    """`begun` has the dates of games that come from a file, by their tables' uids."""
    with database.writing() as db:
        keys = tournaments.insert(db)
        _store(db, keys.watch_key, tournament, {}, begun or {})
    return keys


def change(database: Database, key: str, act: Change, revision: int | None = None) -> None:
    """Without a `revision`, the change applies to whatever is stored by now."""
    with database.writing() as db:
        stored = tournaments.select(db, key)
        _check_revision(stored, revision)
        _store(db, stored.watch_key, act(stored.tournament), stored.table_keys, {})


def draw(database: Database, seen: StoredTournament, method: Method, revision: int) -> None:
    """The search runs before the transaction, so that no table's save waits for it."""
    _check_revision(seen, revision)
    coming = coming_rounds(seen.tournament, method, Random())
    change(database, seen.key, lambda tournament: with_round(tournament, coming), revision)


def delete(database: Database, key: str) -> None:
    with database.writing() as db:
        stored = tournaments.select(db, key)
        for keys in stored.table_keys.values():
            tables.remove(db, tables.select(db, keys.key))
        tournaments.remove(db, stored)


def export(stored: StoredTournament) -> Json:
    """It holds no key."""
    return write_tournament(stored.tournament, lambda t: write_record(stored.records[t.uid]))


def import_(database: Database, value: object) -> Keys:
    """As a new tournament, with new keys."""
    begun = {}

    def with_game(table: RoundTable, game: object) -> RoundTable:
        record, uid = read_record(game), new_id()
        if len(record.game.players) != len(table.players):
            raise Refusal(BadTournament.INCONSISTENT, key="game")
        begun[uid] = record.started
        return table._replace(uid=uid, score=record.score)

    return create(database, read_tournament(value, with_game), begun)


def _check_revision(stored: StoredTournament, revision: int | None) -> None:
    if revision not in (None, stored.revision):
        raise Refusal(Stale.TOURNAMENT)


def _store(
    db: Connection,
    watch_key: str,
    tournament: Tournament,
    stored: Mapping[str, Keys],
    begun: Mapping[str, datetime | None],
) -> None:
    rounds, now = list(map(list, tournament.rounds)), datetime.now(UTC).replace(microsecond=0)
    for round_number, seating in enumerate(rounds, 1):
        for index, each in enumerate(seating):
            names = tournament.game_of(each).players
            if each.uid in stored and each.score:
                if each.score.game.players != names:
                    _rename(db, tables.select(db, stored[each.uid].key), names)
                continue
            if each.uid in stored:
                table = tables.select(db, stored[each.uid].key)
                tables.remove_games(db, table)
            else:
                name = _("Round %(round)s, table %(table)s", round=round_number, table=index + 1)
                table = tables.insert(db, name, None, tournament=watch_key)
            if each.score:
                score = replay(replace(each.score.game, players=names), each.score)
            else:
                tournament, penalties = _hand_out_penalties(tournament, each)
                score = replay(replace(tournament.game_of(each), deals=penalties))
            # A game that is made anew keeps its id, so that a phone which has it open follows.
            new = new_games.prepare(Record(score, table.uid, begun.get(each.uid)), now)
            listing.insert_rows(db, table, [listing.Row(1, 1, new.uid, new.record, new.lineage)])
            tables.touch(db, table)
            seating[index] = each._replace(uid=table.uid)
    for uid in stored.keys() - {each.uid for seating in rounds for each in seating}:
        tables.remove(db, tables.select(db, stored[uid].key))
    tournaments.write(db, watch_key, replace(tournament, rounds=tuple(map(tuple, rounds))))


def _hand_out_penalties(
    tournament: Tournament, table: RoundTable
) -> tuple[Tournament, tuple[Adjustment, ...]]:
    lines = tuple(
        Adjustment(
            id=new_id(),
            dealer=0,
            note=each.note,
            amounts=tuple(each.amount * (player == each.number) for player in table.players),
        )
        for each in tournament.penalties
        if each.number in table.players
    )
    others = tuple(each for each in tournament.penalties if each.number not in table.players)
    # A copy would work out everyone's names again, while the tables' saves wait.
    return replace(tournament, penalties=others) if lines else tournament, lines


def _rename(db: Connection, table: Table, names: tuple[str, ...]) -> None:
    stored = games.select(db, table, 1)
    game = replace(stored.game, players=names)
    games.commit(db, table, stored, game, Action.RENAME, order=range(len(names)))
