"""Moving players within a round. The organiser works on a draft seating, and then saves it."""

from dataclasses import replace
from itertools import chain, zip_longest

from scorekeeper.rules.seating import PLAYER_COUNTS

from .changes import update_table
from .model import TABLE_SIZES, Move, RoundTable, Seating, Tournament


def swapped(draft: Seating, one: int, other: int) -> Seating:
    """Either may be without a seat, and then takes the other's."""
    exchanged = {one: other, other: one}
    return tuple(tuple(exchanged.get(each, each) for each in players) for players in draft)


def moved(draft: Seating, saved: Seating, player: int, to_table: int) -> Seating:
    """Table 0 is out of the round, and the one after the last is a new table."""
    tables = [[each for each in players if each != player] for players in (*draft, ())]
    if to_table:
        tables[to_table - 1].append(player)
    pairs = zip_longest(tables, saved, fillvalue=())
    return tuple(_in_their_seats(list(players), before) for players, before in pairs)


def _in_their_seats(players: list[int], before: tuple[int, ...]) -> tuple[int, ...]:
    """Scores belong to seats, so those who stay at a table of the same size keep theirs."""
    if len(players) != len(before):
        return tuple(players)
    newcomers = (each for each in players if each not in before)
    return tuple(each if each in players else next(newcomers) for each in before)


def proposal(night: Tournament) -> Seating:
    """The last round without the absent and with the latecomers, at tables that have not begun."""
    saved = night.seating(night.drawn)
    tables = dict(enumerate(saved, 1))
    free = [table.number for table in night.last_round if table.is_out and not table.begun]
    for number in free:
        staying = tuple(each for each in tables[number] if each in night.present)
        tables[number] = staying if len(staying) in PLAYER_COUNTS else ()
    seated = set(chain(*tables.values()))
    waiting = [each for each in night.present if each not in seated]
    while waiting:
        # The smallest table first, and of those one whose sheet must be printed again anyway.
        with_room = [n for n in free if 0 < len(tables[n]) < max(PLAYER_COUNTS)]
        with_room.sort(key=lambda n: (len(tables[n]), tables[n] == saved[n - 1], -n))
        is_short = any(len(tables[n]) not in TABLE_SIZES for n in with_room)
        if with_room and (is_short or len(waiting) < min(TABLE_SIZES)):
            tables[with_room[0]] += (waiting.pop(0),)
        elif len(waiting) >= min(PLAYER_COUNTS):
            size = len(waiting) if len(waiting) in PLAYER_COUNTS else min(TABLE_SIZES)
            empty = next((n for n in tables if not tables[n]), len(tables) + 1)
            tables[empty], waiting = tuple(waiting[:size]), waiting[size:]
        elif full := [n for n in free if tables[n]]:
            # Every table has four, so one gives up a player, and the two make a new table.
            waiting.insert(0, tables[full[-1]][-1])
            tables[full[-1]], free = tables[full[-1]][:-1], []
        else:
            break
    return tuple(tables.values())


def changed_tables(before: Seating, after: Seating) -> list[int]:
    pairs = enumerate(zip_longest(before, after, fillvalue=()), 1)
    return [number for number, (were, players) in pairs if were != players]


def reseat(night: Tournament, round_number: int, seating: Seating) -> Tournament:
    """No table changes its number, and nothing that was scored is lost.

    Going back to the seating from before the last move takes that move back.
    """
    before, moves = night.seating(round_number), night.moves.get(round_number, ())
    undone = moves[-1] if moves and not changed_tables(moves[-1].before, seating) else None
    current = {table.number: table for table in night.round(round_number)}
    brought_back = []
    for number in changed_tables(before, seating):
        players = seating[number - 1] if number <= len(seating) else ()
        old, new = current.get(number), RoundTable(round_number, number, players)
        returning = next((table for table in night.tables if _was_played_by(table, new)), None)
        goes_back_aside = undone and number in undone.brought_back
        if old and _can_seat(old, players) and not returning and not goes_back_aside:
            night = _with_players(night, old, players)
            continue
        if old:
            night = _cleared(night, old)
        if returning:
            game = returning.record if returning.begun else None
            night = update_table(night, returning, set_aside=False, record=game)
            brought_back.append(number)
        elif players:
            night = replace(night, tables=(*night.tables, new))
    if undone:
        moves = moves[:-1]
    elif changed_tables(before, seating):
        moves = (*moves, Move(before, tuple(brought_back)))
    return replace(night, moves=night.moves | {round_number: moves})


def _was_played_by(table: RoundTable, new: RoundTable) -> bool:
    same_place = (table.round, table.number) == (new.round, new.number)
    return table.set_aside and same_place and set(table.players) == set(new.players)


def _can_seat(table: RoundTable, players: tuple[int, ...]) -> bool:
    return len(players) == len(table.players) if table.begun else bool(players)


def _with_players(night: Tournament, table: RoundTable, players: tuple[int, ...]) -> Tournament:
    """Scores stay with the seats. Before play, a penalty follows its player instead."""
    if table.begun:
        return update_table(night, table, players=players)
    night = replace(night, penalties=night.penalties + table.penalties)
    return update_table(night, table, players=players, record=None)


def _cleared(night: Tournament, table: RoundTable) -> Tournament:
    """Scores, or the mark that it did not play, are set aside in case its players return."""
    if table.begun:
        return update_table(night, table, set_aside=True)
    night = replace(night, penalties=night.penalties + table.penalties)
    if not table.played:
        return update_table(night, table, set_aside=True, record=None)
    return replace(night, tables=tuple(each for each in night.tables if each is not table))
