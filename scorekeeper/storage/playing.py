"""The deal being played. It is shared, but is no part of the record and raises no revision."""

from dataclasses import replace

from scorekeeper.faults import GameOver
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule, Refusal
from scorekeeper.rules.playing import referee_so_far

from . import games, tables
from .database import Connection, Database
from .games import StoredGame
from .tables import Table, new_id


def put(
    database: Database, table: Table, number: int, deal: Played | None, revision: int | None = None
) -> StoredGame:
    """None ends it. With a `revision`, the game must be as the writer last saw it."""
    with database.writing() as db:
        stored = games.select(db, table, number)
        if revision is not None:
            stored.check_revision(revision)
        if deal:
            check(deal, stored)
        return write(db, table, stored, deal)


def write(db: Connection, table: Table, stored: StoredGame, deal: Played | None) -> StoredGame:
    if deal == stored.playing:
        return stored
    stamp = new_id()
    db.execute(
        "UPDATE games SET playing = ?, stamp = ? WHERE id = ?",
        (games.playing_text(deal), stamp, stored.id),
    )
    tables.touch(db, table)
    return replace(stored, playing=deal, stamp=stamp)


def check(deal: Played, stored: StoredGame) -> None:
    score, players = stored.score, stored.game.players
    if score.winner is not None:
        raise Refusal(GameOver.NEW_DEAL, seat=score.winner, players=players)
    try:
        referee_so_far(deal, score)
    except BrokenRule as refusal:
        raise refusal.at(len(score.lines) + 1, players, score.coming_number) from None
