"""Undo and Redo. Each is a new version with the content from before the change that it reverts."""

from dataclasses import replace

from scorekeeper.faults import NotFound
from scorekeeper.record.content import Content, Version, version_after
from scorekeeper.rules.deal import Redeal
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import changes, games, versions
from scorekeeper.storage.changes import Action, Change, Role
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from . import people
from .ancestry import Ancestry
from .merge import Answers, merge
from .saving import Source, commit, drop_answered, going_on_from_earlier, joined


def revert(table: Table, number: int, revision: int, role: Role) -> StoredGame:
    """Undoes the last change or redoes the last Undo, as of the revision that the user sees."""
    with table.writing():
        stored = games.find(table, number)
        last = changes.at(table, stored.id, stored.revision)
        if last and (last.revision, last.role) == (revision + 1, role):
            # After a second tap, or with a second phone, the first request has done it.
            return stored
        stored.check_revision(revision)
        change = stored.to_undo if role is Role.UNDO else stored.to_redo
        if change is None:
            raise Refusal(NotFound.CHANGE)
        if change.action is Action.PLAYER:
            table.check_writer()
        if change.act:
            return _revert_in_every_game(table, stored, change, role)
        reverted = _revert(table, stored, change, role)
        # What waits is not merged now, even if it could be: Undo must give exactly what was.
        drop_answered(table, reverted)
        return reverted


def _revert(table: Table, stored: StoredGame, change: Change, role: Role) -> StoredGame:
    parents, theirs = [stored.head.id], change.theirs
    if role is Role.REDO:
        # Redo takes in again what the Undo had let go.
        parents += [theirs] if theirs else []
    elif change.action is Action.IMPORT:
        # Otherwise a later export would remove the file's deals at their source.
        parents, theirs = [change.before], stored.head.id
    elif theirs:
        # Their version is in the history for good, so its content waits under a new id.
        answered = versions.find(table, stored.id, theirs)
        again = version_after(answered.content, stored.head.id, theirs)
        parted_at = _parted_at(table, stored, change.before, answered)
        versions.insert(table, stored.id, again, parted_at)
        versions.start_waiting(table, stored.id, again.id, Source.UNDO)
        parents, theirs = [stored.head.id, *parted_at], again.id
    changes.mark_reverted(table, stored.id, change)
    version = joined(table, stored, _without(table, stored, change), parents)
    after = commit(table, stored, version, Change(change.action, change.deal_id, role, theirs))
    if change.playing and not after.playing:
        return _with_ended_deal(table, stored, after, change)
    return after


def _without(table: Table, stored: StoredGame, change: Change) -> Content:
    """The game as it was before the change, but with what an earlier sheet has passed on since."""
    both = versions.around(table, stored.id, change)
    before, after = (replace(each, deleted=False) for each in both)
    if stored.content != after:
        before = merge(after, stored.content, before, Answers()).content or before
    # The change itself may have brought new totals, if another copy passed them on.
    return going_on_from_earlier(table, stored, before)


def _with_ended_deal(
    table: Table, stored: StoredGame, after: StoredGame, change: Change
) -> StoredGame:
    """Undo brings back the deal that a redeal ended. Redo ends none that was begun before it."""
    if change.role is Role.UNDO:
        return games.update(table, replace(after, playing=stored.playing))
    deals = stored.game.deals
    if deals and isinstance(deals[-1], Redeal) and deals[-1] not in after.game.deals:
        playing = games.read_playing(change.playing, after.game)
        return games.update(table, replace(after, playing=playing))
    return after


def is_after_last_step(table: Table, stored: StoredGame) -> bool:
    """Whether the change to undo, a penalty perhaps, is newer than the deal being played."""
    if not (stored.playing and stored.to_undo) or stored.to_redo:
        return False
    return stored.to_undo.playing == games.playing_text(stored.playing)


def _parted_at(table: Table, stored: StoredGame, ours: str, theirs: Version) -> list[str]:
    ancestry = Ancestry(table, stored.id)
    if shared := ancestry.parted_at(ours, theirs.id):
        return shared
    # A version that nobody holds gives no base, so each difference is asked as it was before.
    begun_from = ancestry.begun_from(ours, theirs)
    return [begun_from.id if begun_from else new_id()]


def _revert_in_every_game(
    table: Table, stored: StoredGame, change: Change, role: Role
) -> StoredGame:
    """An upgraded database has renames that reseated a person in several games as one act."""
    before, after = versions.around(table, stored.id, change)
    seats = zip(after.game.players, before.game.players, strict=True)
    back, act = {new: old for new, old in seats if new != old}, new_id()
    for number, fellow in changes.of_act(table, change.act or "").items():
        each = games.find(table, number, even_deleted=True)
        changes.mark_reverted(table, each.id, fellow)
        version = joined(table, each, each.content_with_others(back), [each.head.id])
        commit(table, each, version, Change(Action.PLAYER, role=role, act=act))
    for person_id in back.values():
        people.separate(table, person_id)
    return games.find(table, stored.number)
