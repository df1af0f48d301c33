"""Adding, correcting and removing deals. `seen` is the game as the writer saw it."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.faults import GameOver, IdTaken
from scorekeeper.record.content import Content
from scorekeeper.rules.deal import Adjustment, Deal, Played
from scorekeeper.rules.errors import BrokenRule, Declined, Fault, Refusal, later
from scorekeeper.rules.game import Game, Line
from scorekeeper.rules.playing import referee_so_far
from scorekeeper.rules.reseating import (
    dealers_following_on,
    order_by_name,
    reseat_deal,
    with_inserted,
)
from scorekeeper.rules.totals import carried_on
from scorekeeper.storage import games, kept, listing, versions
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from .ancestry import Ancestry
from .lines import lines_of, under_base_ids
from .saving import Saved, Source, as_seen, new_version, receive, save


class Closed(Fault, code="game_over", kind=Declined):
    SHEET = later("This sheet is closed, since the players have gone on with a new one.")
    OTHER_SHEET = later(
        "This game has since gone on with another sheet, number %(found)s. Delete that one first."
    )
    CARRIED = later(
        "This sheet begins with the totals of the one before. Correct the deals there. "
        "To take back the change of players, delete this sheet."
    )


def check_not_closed(table: Table, stored: StoredGame) -> None:
    if listing.continuation(table, stored):
        raise Refusal(Closed.SHEET)


def _check_totals_stay(table: Table, seen: StoredGame, changed: Game) -> None:
    """Those that a further sheet took over. The next correction before it would set them again."""
    if earlier := listing.sheet_before(table, seen):
        was, now = carried_on(seen.game, earlier.game), carried_on(changed, earlier.game)
        true = {name: earlier.score.totals[earlier.game.players.index(name)] for name in was}
        if was and now not in (was, true):
            raise Refusal(Closed.CARRIED)


def check_not_over(stored: StoredGame) -> None:
    if (winner := stored.score.winner) is not None:
        raise Refusal(GameOver.NEW_DEAL, seat=winner, players=stored.game.players)


def is_repeat(table: Table, stored: StoredGame, deal: Deal) -> bool:
    """Whether this very deal was sent before. Refused if another was sent under its id."""
    added = versions.that_added(table, stored.id, deal.id) or stored.head
    first = next((each for each in added.content.game.deals if each.id == deal.id), None)
    if first and _with_dealer(deal, first.dealer) != first:
        raise Refusal(IdTaken.OTHER_DEAL, found=deal.id)
    return first is not None


def add(table: Table, seen: StoredGame, deal: Deal) -> Saved:
    check_not_closed(table, seen)
    return save(table, seen, _with_added(seen, deal), Change(Action.ADD, deal.id))


def insert(table: Table, seen: StoredGame, deal: Deal, before: str) -> Saved:
    """A forgotten deal."""
    game = with_inserted(seen.score, seen.index_of(before), deal)
    _check_totals_stay(table, seen, game)
    return save(table, seen, seen.content_with(game), Change(Action.ADD, deal.id))


def correct(
    table: Table, seen: StoredGame, deal: Deal, *, move_later_dealers: bool = False
) -> Saved:
    """Replaces the deal that has the same id."""
    index, deals = seen.index_of(deal.id or ""), seen.game.deals
    deal = _with_dealer(deal, deals[index].dealer)
    game = replace(seen.game, deals=(*deals[:index], deal, *deals[index + 1 :]))
    if move_later_dealers and deal.dealer != deals[index].dealer:
        game = dealers_following_on(game, index + 1)
    _check_totals_stay(table, seen, game)
    return save(table, seen, seen.content_with(game), Change(Action.CORRECT, deal.id))


def remove(table: Table, seen: StoredGame, deal_id: str) -> Saved:
    index, deals = seen.index_of(deal_id), seen.game.deals
    game = replace(seen.game, deals=deals[:index] + deals[index + 1 :])
    _check_totals_stay(table, seen, game)
    return save(table, seen, seen.content_with(game), Change(Action.REMOVE, deal_id))


def last_seen(table: Table, stored: StoredGame, revision: int, follows: str | None) -> StoredGame:
    """The game as a phone has it that was shown `revision`, and then sent the deal `follows`."""
    seen = as_seen(table, stored, revision)
    own = versions.that_added(table, stored.id, follows) if follows else None
    if own and not Ancestry(table, stored.id).leads_to(own.id, seen.head.id):
        return games.as_of(table, stored, own)
    return seen


def unseen(stored: StoredGame, seen: StoredGame) -> tuple[Line, ...]:
    """The deals at the end of the sheet that others have written since. Penalties are left out."""
    if seen.head.id == stored.head.id:
        return ()
    known = lines_of(seen.game, order_by_name(seen.people, stored.people))
    now = under_base_ids(lines_of(stored.game, range(len(stored.people))), known)
    ids = {line.id for line in known}
    start = max((place for place, line in enumerate(now, 1) if line.id in ids), default=0)
    return tuple(line for line in stored.score.lines[start:] if not _is_penalty(line.outcome.deal))


def _is_penalty(deal: Deal) -> bool:
    return isinstance(deal, Adjustment) and not deal.ends


def deliver(table: Table, seen: StoredGame, queue: Sequence[Deal], people: Sequence[str]) -> Saved:
    """A phone's waiting deals, whose seats are those of `people`. Sent again, they add nothing."""
    with table.writing():
        question = None
        for each in queue:
            if earlier := versions.that_added(table, seen.id, each.id):
                seen = games.as_of(table, seen, earlier)
            deal = reseat_deal(each, order_by_name(people, seen.people))
            if not earlier:
                seen = _after_adding(table, seen, deal)
            elif not _is_same_entry(deal, seen.game.deals[seen.index_of(deal.id or "")]):
                # The phone has corrected it, not knowing that it had got through.
                question = correct(table, seen, deal).question or question
        change = Change(Action.ADD, queue[0].id) if len(queue) == 1 else Change(Action.MERGE)
        saved = receive(table, games.reloaded(table, seen), seen.head, Source.PAGE, change)
        return Saved(saved.stored, saved.question or question)


def _after_adding(table: Table, seen: StoredGame, deal: Deal) -> StoredGame:
    """Only a deal added to the head is written now. Others are merged together, as one list."""
    content, change = _with_added(seen, deal), Change(Action.ADD, deal.id)
    if seen.head.id == games.reloaded(table, seen).head.id:
        return save(table, seen, content, change).stored
    return games.as_of(table, seen, new_version(table, seen, content, change))


def _is_same_entry(one: Deal, other: Deal) -> bool:
    """A deal that is sent again may be read with another dealer, as others have been written."""
    return replace(one, dealer=other.dealer) == other


def _with_dealer(deal: Deal, dealer: int | None) -> Deal:
    return replace(deal, dealer=dealer) if deal.dealer is None else deal


def _with_added(seen: StoredGame, deal: Deal) -> Content:
    deal = _with_dealer(deal, seen.score.next_seating.dealer)
    return replace(seen.content.with_deals((*seen.game.deals, deal)), deleted=False)


def set_playing(
    table: Table, number: int, deal: Played | None, revision: int | None = None
) -> StoredGame:
    """The deal being played is shared, but is no version and raises no revision. None ends it."""
    with table.writing():
        stored = games.find(table, number)
        if revision is not None:
            stored.check_revision(revision)
        if deal:
            check_not_closed(table, stored)
            check_playing(stored, deal)
        if deal == stored.playing:
            return stored
        kept.note(table, stored.id, playing_edited=new_id())
        return games.update(table, replace(stored, playing=deal))


def check_playing(stored: StoredGame, deal: Played) -> None:
    check_not_over(stored)
    score = stored.score
    try:
        referee_so_far(deal, score)
    except BrokenRule as refusal:
        raise refusal.at(len(score.lines) + 1, stored.game.players, score.coming_number) from None
