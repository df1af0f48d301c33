"""Copying a finished game's result from paper: as a new game, or into one that is still empty."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from flask import redirect, request, url_for
from werkzeug import Response

from scorekeeper.entry.fields import Fields
from scorekeeper.entry.totals import read_row
from scorekeeper.faults import BadInput, Stale
from scorekeeper.history import new_games, people, saving
from scorekeeper.record import Record
from scorekeeper.record.content import digest
from scorekeeper.record.text import quoted, read_note, read_players
from scorekeeper.record.values import NOON, YEARS, evening_of, read_within
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, replay
from scorekeeper.rules.house_rules import NEW_TABLE_RULES
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.rules.totals import results_by_winner
from scorekeeper.storage import games, listing
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.web.context import (
    GAME,
    TABLE,
    Page,
    back_to_game,
    for_managers,
    local,
    stored_game,
    table,
)
from scorekeeper.web.forms import Form
from scorekeeper.web.start.spellings import Spellings

from . import blueprint
from .context import all_games
from .evening import evening_of_game, is_tonight

_ROWS = range(max(PLAYER_COUNTS))
_A_MOMENT = timedelta(seconds=1)


def _read_day(typed: str) -> date:
    """A browser without a date picker sends what was typed."""
    with suppress(ValueError):
        year, month, day = map(int, re.findall(r"[0-9]{1,9}", typed))
        if year in YEARS:
            return date(year, month, day)
    raise Refusal(BadInput.DAY, found=quoted(typed))


def _started(day: date, empty: StoredGame | None) -> datetime:
    """Paper gives no time. Tonight's result goes before a game that is still being played."""
    now = local(table().now())
    if day > now.date():
        raise Refusal(BadInput.FUTURE, found=day.isoformat())
    if empty and empty.record.started and day == evening_of(local(empty.record.started)):
        return empty.record.started
    if day not in (now.date(), evening_of(now)):
        # After that evening's other games, so that results keep the order of the notebook.
        noon = datetime.combine(day, time(NOON), now.tzinfo)
        begun = [game.sheets[0].started for game in all_games() if game.evening == day]
        return max((local(moment) + _A_MOMENT for moment in begun if moment), default=noon)
    current = listing.current(table())
    if current and current.score.winner is None and (since := current.record.started):
        return since - _A_MOMENT if is_tonight(evening_of(local(since))) else now
    return now


def _spellings(fields: Fields) -> Spellings:
    return Spellings(
        (fields.get(f"names-{row}", "") for row in _ROWS), people.known_names(table()), fields
    )


def _save(fields: Fields, empty: StoredGame | None, candidates: list[str]) -> Response:
    """If the totals leave the winner open, `candidates` gets the names to choose from."""
    rows = [row for index in _ROWS if (row := read_row(fields, index))]
    spellings = _spellings(fields)
    players = read_players([spellings.meant(name) for name, _total in rows])
    totals = [total for _name, total in rows]
    if not any(totals):
        raise Refusal(BadInput.ALL_ZERO)
    spellings.check()
    day, note = _read_day(fields.get("day", "")), read_note(fields.get("note", ""))
    model = empty or listing.current(table())
    first_dealer = empty.game.first_dealer % len(players) if empty else 0
    rules = new_games.rematch_of(table(), model).rules if model else None
    game = Game(players, first_dealer, rules or NEW_TABLE_RULES)
    # The same form with the same result is a second tap. With another, it is the next sheet.
    identity = digest([fields.get("token"), rows, day.isoformat()], 32)
    lines = results_by_winner(game, totals, identity)
    by_winner = {players[seat]: lines[seat] for seat in sorted(lines)}
    if len(by_winner) == 1:
        (line,) = by_winner.values()
    else:
        candidates += by_winner
        if fields.get("winner") not in by_winner:
            raise Refusal(BadInput.WHO_WON)
        line = by_winner[fields["winner"]]
    score = replay(replace(game, deals=(line,)))
    result = Record(score, identity, _started(day, empty), note)
    with table().writing():
        if empty and "apart" not in fields:
            return back_to_game(number=_fill(games.find(table(), empty.number), result))
        number = new_games.write(table(), result).number
        new_games.restore(table(), number)
        # A later sheet has its first one's date, so its date does not show that it is running.
        if model and model.record.continues and model.score.winner is None:
            listing.set_rank(table(), model.id, listing.top_rank(table()))
    return back_to_game(number=number)


def _fill(empty: StoredGame, result: Record) -> int:
    """As one change that Undo takes back. Sent twice, it is written once."""
    if empty.game != result.game:
        if empty.game != replace(result.game, deals=()):
            raise Refusal(Stale.NOT_EMPTY)
        content = replace(empty.content_with(result.game), started=result.started, note=result.note)
        saving.save(table(), empty, content, Change(Action.ADD, result.game.deals[0].id))
    return empty.number


def _first_fields(empty: StoredGame | None) -> dict[str, str]:
    """The next result in a notebook mostly has the players and the day of the one before."""
    model, day = empty or listing.current(table()), evening_of(local(table().now()))
    if number := request.args.get("like", type=int):
        model = games.find(table(), read_within(number, "like", range(1, 2**31)))
        day = evening_of_game(model) or day
    players = model.game.players if model else ()
    fields = {f"names-{seat}": name for seat, name in enumerate(players)}
    note = empty.record.note if empty else None
    return fields | {"day": str(day), "token": new_id(), "note": note or ""}


def _page(empty: StoredGame | None) -> Page:
    form, candidates = Form(), list[str]()
    fields = request.form.to_dict() if form.is_submitted() else _first_fields(empty)
    if saved := form.attempt(lambda: _save(fields, empty, candidates)):
        return saved
    if form.refusal and form.refusal.fault is Stale.NOT_EMPTY:
        fields["apart"] = "1"
    return form.page(
        "book/paper.html",
        fields=fields,
        rows=[row for row in _ROWS if not empty or fields.get(f"names-{row}")],
        in_game=empty is not None,
        candidates=candidates,
        spellings=_spellings(fields),
        known=people.names(table()),
    )


@blueprint.route(f"{TABLE}/paper", methods=["GET", "POST"])
@for_managers
def paper() -> Page:
    return _page(None)


@blueprint.route(f"{GAME}/paper", methods=["GET", "POST"])
@for_managers
def paper_in_game() -> Page:
    stored = stored_game()
    if stored.game.deals and request.method != "POST":
        return redirect(url_for("book.paper"))
    return _page(stored)
