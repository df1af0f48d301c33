"""Beginning a game, and the order in which a table's games follow each other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from zoneinfo import ZoneInfo

from scorekeeper.record import Record, write_deal
from scorekeeper.record.content import Content, Version, digest, version_after
from scorekeeper.record.facts import Fact, Kind
from scorekeeper.record.text import person
from scorekeeper.record.values import evening_of
from scorekeeper.rules.deal import is_ending
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, Score, rematch, replay
from scorekeeper.rules.reseating import order_by_name, with_dealers
from scorekeeper.storage import facts, games, listing, summaries, tables, versions
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.database import Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from . import deals, people
from .ancestry import Ancestry
from .lines import dealt_in_turn, lines_of
from .saving import Saved, joined, save


def new_table(database: Database, zone: ZoneInfo | None, uid: str | None = None) -> Table:
    with database.writing():
        table = tables.insert(database, uid=uid)
        if zone:
            facts.take(table, [Fact(Kind.TIMEZONE, "", {"timezone": zone.key})])
        return table.reloaded()


def with_ids(score: Score) -> Game:
    """Every deal with its dealer and an id. The same record always gives the same ids."""
    game, seen, found = with_dealers(score), Counter[str](), []
    for deal in game.deals:
        if deal.id is None:
            seen[entry := digest(write_deal(deal), 8)] += 1
            deal = replace(deal, id=digest([entry, seen[entry]]))
        found.append(deal)
    return replace(game, deals=tuple(found))


def own_id(uid: str, first_version: str) -> str:
    """The id that a game gets if another copy has begun a different game under `uid`."""
    return digest([uid, first_version])


def add(
    table: Table, record: Record, head: Version, history: Sequence[str], number: int | None = None
) -> StoredGame:
    """Stores a new game. `history` has the ids of the versions before its head."""
    record = replace(
        record, follows=_id_here(table, record.follows), continues=_id_here(table, record.continues)
    )
    rank = listing.top_rank(table) if _is_latest(table, record) else listing.bottom_rank(table)
    stored = games.insert(table, record, head, number or listing.highest_number(table) + 1, rank)
    versions.insert(table, stored.id, head, history)
    listing.add_alias(table, stored.id, own_id(stored.uid, (*history, head.id)[0]))
    summaries.store(table, stored)
    _end_questions_about(table, stored)
    return stored


def _id_here(table: Table, uid: str | None) -> str | None:
    """Another copy may know a game by one of its further ids."""
    stored = listing.by_uid(table, uid)
    return stored.uid if stored else uid


def _is_latest(table: Table, record: Record) -> bool:
    """By its date. A further sheet has its first one's, so it may also follow the current game."""
    if record.continues and (current := listing.current(table)) and current.uid == record.follows:
        return True
    since = listing.current_since(table)
    return not (since and record.started and record.started < since)


def _end_questions_about(table: Table, new: StoredGame) -> None:
    """A version that waited as a copy of another game may have turned out to be this game."""
    for each in versions.waiting(table):
        other = games.find(table, each.game_number, even_deleted=True)
        if own_id(other.uid, Ancestry(table, other.id).in_order(each.version)[0]) == new.uid:
            versions.stop_waiting(table, each.id)
            games.update(table, other)


def write(table: Table, record: Record) -> StoredGame:
    """A game that begins here. If the table has one with its id, that one is returned."""
    with table.writing():
        if stored := listing.by_uid(table, record.id):
            return stored
        game, started = with_ids(record.score), record.started or table.now()
        person_ids = people.ids_for(table, game.players)
        content = Content(replace(game, players=person_ids), started, record.note)
        score = replay(game, check_sums=False)
        record = replace(record, score=score, id=record.id or new_id(), started=started)
        return add(table, record, version_after(content, new_id()), [])


def begin(table: Table, game: Game, after: StoredGame | None) -> StoredGame:
    return _begin(table, Record(replay(game), follows=after.uid if after else None))


def go_on(table: Table, game: Game, earlier: StoredGame) -> StoredGame:
    """A further sheet of the `earlier` one's game, and so of its evening."""
    follows = (listing.current(table) or earlier).uid
    record = Record(replay(game), started=earlier.record.started)
    return _begin(table, replace(record, follows=follows, continues=earlier.uid))


def _begin(table: Table, record: Record) -> StoredGame:
    """Two copies that each begin the next game give it the same id, and so begin the same game."""
    with table.writing():
        if before := record.continues or record.follows:
            players = sorted(people.ids_for(table, record.game.players))
            occasion = "going on" if record.continues else str(evening_of(table.now()))
            ids = (digest([before, players, occasion, counter]) for counter in count())
            uid = next(each for each in ids if listing.number_of(table, each) is None)
            record = replace(record, id=uid)
        stored = write(table, record)
        # It is the current game, whatever the clock says.
        listing.set_rank(table, stored.id, listing.top_rank(table))
        return stored


def just_begun(table: Table, game: Game) -> StoredGame | None:
    """The current game, if it is this very game, begun this evening and still empty."""
    stored = listing.current(table)
    is_tonight = stored and evening_of(stored.record.started) == evening_of(table.now())
    return stored if stored and is_tonight and stored.game == game else None


def start(table: Table, game: Game) -> StoredGame:
    """After the current game. The same form, sent twice, starts one game."""
    with table.writing():
        return just_begun(table, game) or begin(table, game, listing.current(table))


def start_at_new_table(database: Database, game: Game, zone: ZoneInfo | None, uid: str) -> Table:
    """`uid` is the table's id. Only the sender of the form can work it out."""
    with database.writing():
        table = tables.by_uid(database, uid)
        if not (table and just_begun(table, game)):
            table = new_table(database, zone, None if tables.was_used(database, uid) else uid)
            begin(table, game, None)
        return table.reloaded()


def rematch_of(table: Table, stored: StoredGame) -> Game:
    """After a change of company, the number of deals is again the one that was agreed at first."""
    first, game = listing.sheets_up_to(table, stored)[0], rematch(stored.score)
    return replace(game, rules=replace(game.rules, most_deals=first.game.rules.most_deals))


def play_again(table: Table, stored: StoredGame) -> StoredGame:
    """If somebody has already, the game that the players have got to."""
    with table.writing():
        return last_successor(table, stored) or begin(table, rematch_of(table, stored), stored)


def successor(table: Table, stored: StoredGame) -> StoredGame | None:
    """The next game of the same players or, once this one is over, of at least two of them."""
    own, is_over = set(map(person, stored.game.players)), stored.score.winner is not None
    for each in listing.begun_after(table, stored):
        later = set(map(person, each.game.players))
        some_go_on = (is_over or stored.content.deleted) and len(own & later) > 1
        if own == later or some_go_on or each.record.continues == stored.uid:
            return each
    return None


def last_successor(table: Table, stored: StoredGame) -> StoredGame | None:
    last, seen = None, {stored.id}
    while (later := successor(table, last or stored)) and later.id not in seen:
        seen.add(later.id)
        last = later
    return last


def reopened_before(table: Table, stored: StoredGame) -> StoredGame | None:
    """The game before this one, if it had been won and is now unfinished again."""
    earlier = listing.by_uid(table, stored.record.follows)
    if not earlier or earlier.score.winner is not None or earlier.content.deleted:
        return None
    return earlier if games.was_ever_won(table, earlier) and not stored.record.continues else None


def delete(table: Table, number: int) -> None:
    """With the sheets that go on from it, which would otherwise count as a game of their own."""
    with table.writing():
        for sheet in listing.sheets_from(table, games.find(table, number, even_deleted=True)):
            save(table, sheet, replace(sheet.content, deleted=True), Change(Action.DELETE))


def restore(table: Table, number: int) -> None:
    """With the sheets that it goes on from."""
    with table.writing():
        sheet: StoredGame | None = games.find(table, number, even_deleted=True)
        while sheet and sheet.content.deleted:
            earlier = listing.by_uid(table, sheet.record.continues)
            if earlier and (rival := listing.continuation(table, earlier)):
                raise Refusal(deals.Closed.OTHER_SHEET, found=rival.number)
            save(table, sheet, replace(sheet.content, deleted=False), Change(Action.RESTORE))
            sheet = earlier


def move_uncounted(table: Table, stored: StoredGame) -> Saved:
    """Takes the deals after the game's end into the next game, which is begun if nobody has."""
    counted = sum(line.counted for line in stored.score.lines)
    with table.writing():
        shortened = stored.content.with_deals(stored.game.deals[:counted])
        finished = save(table, stored, shortened, Change(Action.MOVE)).stored
        later = successor(table, finished)
        if later is None or set(later.game.players) != set(stored.game.players):
            later = begin(table, rematch_of(table, finished), finished)
        # They are added to an empty version and merged, as that game may have them already.
        empty = games.as_of(table, later, joined(table, later, later.content.with_deals(()), []))
        lines = lines_of(stored.game, order_by_name(stored.game.players, later.game.players))
        late = [line for line in lines[counted:] if not is_ending(line.deal)]
        # Under new ids, since they may have been moved once before and taken back.
        moved = [replace(each, id=new_id()) for each in dealt_in_turn(empty.game, late).deals]
        seen = empty if later.game.deals else later
        return deals.deliver(table, seen, moved, later.people) if moved else Saved(later)
