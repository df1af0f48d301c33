"""Every write to a game ends here: a version becomes the head, is merged, or waits."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper.record import Record
from scorekeeper.record.content import Content, Version, version_after
from scorekeeper.record.reading import check_deal_count
from scorekeeper.record.values import evening_of
from scorekeeper.rules.game import Score, replay
from scorekeeper.rules.playing import carried_over
from scorekeeper.rules.reseating import order_by_name
from scorekeeper.rules.totals import with_totals_carried
from scorekeeper.storage import changes, games, listing, summaries, tables, versions
from scorekeeper.storage.changes import Action, Change, Role
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table
from scorekeeper.storage.versions import Waiting

from .ancestry import Ancestry
from .merge import Answers


class Source(StrEnum):
    # A page that had not seen the head.
    PAGE = auto()
    FILE = auto()
    # The two ends of a kept table.
    PHONE = auto()
    SERVER = auto()
    # An answer was taken back.
    UNDO = auto()


class Saved(NamedTuple):
    # The game as it is afterwards.
    stored: StoredGame
    # The id of the question in which the incoming version waits.
    question: int | None = None


def as_seen(table: Table, stored: StoredGame, revision: int) -> StoredGame:
    """The game at that revision. One that a restored backup has forgotten counts as the head."""
    following = revision < stored.revision and changes.at(table, stored.id, revision + 1)
    if not following:
        return stored
    seen = games.as_of(table, stored, versions.find(table, stored.id, following.before))
    return replace(seen, revision=revision)


def save(table: Table, seen: StoredGame, content: Content, change: Change) -> Saved:
    """`content` is what the writer made of the game that they have `seen`."""
    with table.writing():
        stored = games.reloaded(table, seen)
        version = new_version(table, seen, content, change)
        if seen.head.id == stored.head.id:
            return Saved(settle(table, commit(table, stored, version, change)))
        return receive(table, stored, version, Source.PAGE, change)


def new_version(table: Table, seen: StoredGame, content: Content, change: Change) -> Version:
    """Checks new input against the rules and stores it. It is not the head yet."""
    if len(content.game.deals) > len(seen.game.deals):
        check_deal_count(len(content.game.deals))
    replay(games.named_like(table, seen, content.game), seen.score)
    # The watch key differs in every copy. So the same change in two copies is two versions, and
    # an Undo of the one does not take back the other.
    version = version_after(content, seen.head.id, tables.keys_of(table).watch_key)
    adds = change.deal_id if change.action is Action.ADD else None
    versions.insert(table, seen.id, version, [seen.head.id], adds)
    return version


def receive(
    table: Table, stored: StoredGame, theirs: Version, source: Source, change: Change
) -> Saved:
    """`theirs` is among the stored versions already. History calls the outcome `change`."""
    if theirs.id == stored.head.id:
        return Saved(stored)
    ancestry = Ancestry(table, stored.id)
    if ancestry.leads_to(theirs.id, stored.head.id):
        return Saved(stored)
    if merged := _merged(table, stored, theirs, ancestry):
        change = Change(Action.MERGE) if merged.content == stored.content else change
        return Saved(settle(table, commit(table, stored, merged, change)))
    waiting = versions.waiting(table, stored.id)
    for each in waiting:
        if ancestry.leads_to(theirs.id, each.version):
            return Saved(stored, each.id)
    # A later state of a copy that is waiting already takes its place.
    question = next((each.id for each in waiting if ancestry.leads_to(each.version, theirs.id)), 0)
    if question:
        versions.replace_waiting(table, question, theirs.id)
    else:
        question = versions.start_waiting(table, stored.id, theirs.id, source)
    # With a new stamp, the game goes to a kept table's other end again.
    return Saved(games.update(table, stored), question)


def _merged(
    table: Table, stored: StoredGame, theirs: Version, ancestry: Ancestry
) -> Version | None:
    """None if a person must choose."""
    if ancestry.leads_to(stored.head.id, theirs.id):
        return theirs
    merged = ancestry.merged(stored.head, theirs, Answers())
    if merged.questions or merged.content is None:
        return None
    return joined(table, stored, merged.content, [stored.head.id, theirs.id])


def joined(table: Table, stored: StoredGame, content: Content, parents: Sequence[str]) -> Version:
    """Stores a version that is made of what has passed the rules before."""
    version = version_after(content, *parents)
    versions.insert(table, stored.id, version, parents)
    return version


def settle(table: Table, stored: StoredGame) -> StoredGame:
    """After the head has moved, a waiting version may have nothing left to ask."""
    for each in drop_answered(table, stored):
        theirs = versions.find(table, stored.id, each.version)
        if merged := _merged(table, stored, theirs, Ancestry(table, stored.id)):
            if merged.content == stored.content:
                # No merge will stand in History, so Undo of the last change must ask again.
                changes.note_taken_in(table, stored.id, stored.revision, theirs.id)
            change = Change(Action.MERGE, theirs=theirs.id)
            return settle(table, commit(table, stored, merged, change))
    return stored


def drop_answered(table: Table, stored: StoredGame) -> list[Waiting]:
    """A version stops waiting once it is in the history, in whatever way it got there.

    Returns those that still wait.
    """
    left = []
    for each in versions.waiting(table, stored.id):
        if Ancestry(table, stored.id).leads_to(each.version, stored.head.id):
            versions.stop_waiting(table, each.id)
        else:
            left.append(each)
    return left


def commit(table: Table, stored: StoredGame, version: Version, change: Change) -> StoredGame:
    """Makes a stored version the head. A merge that alters nothing is no change in History."""
    after = games.as_of(table, stored, version)
    is_merge = change.action in (Action.MERGE, Action.IMPORT) and change.role is Role.DO
    if version.content != stored.content or not is_merge:
        after = replace(after, revision=stored.revision + 1)
        noted = change._replace(
            revision=after.revision,
            before=stored.head.id,
            after=version.id,
            playing=games.playing_text(stored.playing),
        )
        changes.insert(table, stored.id, noted)
    if stored.playing:
        # It ends when a deal is added at the end, but not when Undo or a removal puts one there.
        old, new = stored.content.game, version.content.game
        takes_back = change.action is Action.REMOVE or change.role is Role.UNDO
        order = order_by_name(old.players, new.players)
        playing = carried_over(stored.playing, new if takes_back else old, new, order)
        after = replace(after, playing=playing)
    if after.content.started != stored.content.started:
        _follow_date(table, stored, after)
    after = games.update(table, after)
    summaries.store(table, after)
    pass_on(table, stored.record, after)
    return after


def pass_on(table: Table, before: Record, after: StoredGame) -> None:
    """After a change of company, the next sheet follows this one's players, totals and date.

    A deleted one does too, as it may be brought back.
    """
    for later in listing.further_sheets(table, after):
        content = _in_line(table, later, before, after)
        earlier = (each.id for each in listing.sheets_up_to(table, after))
        if content != later.content and later.id not in earlier:
            save(table, later, content, Change(Action.PASS_ON))


def _in_line(table: Table, later: StoredGame, before: Record, after: StoredGame) -> Content:
    were, are = before.game.players, after.game.players
    gone = [name for name in were if name not in are]
    come = [name for name in are if name not in were]
    instead = dict(zip(gone, come, strict=False))
    content = later.content
    if not set(come) & set(later.game.players):
        ids = dict(zip(are, after.people, strict=True))
        seats = zip(later.game.players, later.people, strict=True)
        content = later.content_with_others({p: ids[instead[n]] for n, p in seats if n in instead})
    if come or (after.score.totals, after.score.dealt) != (before.score.totals, before.score.dealt):
        content = _carrying(table, content, before.score, after.score)
    if after.content.started != before.started:
        content = replace(content, started=after.content.started)
    return content


def _carrying(table: Table, later: Content, before: Score, after: Score) -> Content:
    game = with_totals_carried(games.with_names(table, later.game), before, after)
    return replace(later, game=replace(game, players=later.game.players))


def going_on_from_earlier(table: Table, stored: StoredGame, content: Content) -> Content:
    """Another state of a further sheet, with the totals and date that the earlier one has here."""
    if not (earlier := listing.sheet_before(table, stored)):
        return content
    carrying = _carrying(table, content, earlier.score, earlier.score)
    return replace(carrying, started=earlier.content.started)


def with_our_totals(table: Table, stored: StoredGame, theirs: Version) -> Version:
    """A file's further sheet begins from the earlier one as it is here, so nobody need choose."""
    if theirs.content.game.deals[:1] == stored.game.deals[:1]:
        return theirs
    content = going_on_from_earlier(table, stored, theirs.content)
    return theirs if content == theirs.content else joined(table, stored, content, [theirs.id])


def _follow_date(table: Table, stored: StoredGame, after: StoredGame) -> None:
    """A game that is dated to another evening may stop being the current one, or become it."""
    was, now = evening_of(stored.content.started), evening_of(after.content.started)
    latest = evening_of(listing.current_since(table, without=stored.id))
    if was and now and latest:
        if now < latest <= was:
            listing.set_rank(table, stored.id, listing.bottom_rank(table))
        elif was < latest <= now:
            listing.set_rank(table, stored.id, listing.top_rank(table))
