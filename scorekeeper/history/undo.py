"""Undo and Redo. Each is a new version with the content from before the change that it reverts."""

from dataclasses import replace

from scorekeeper.faults import NotFound
from scorekeeper.record.content import Content, Version, version_after
from scorekeeper.record.facts import Kind
from scorekeeper.rules.deal import Redeal
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import changes, facts, games, versions
from scorekeeper.storage.changes import Action, Change, Role
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from .ancestry import Ancestry
from .merge import Answers, merge
from .saving import Source, commit, drop_answered, joined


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
    before = versions.find(table, stored.id, change.before)
    parents, theirs = [stored.head.id], change.theirs
    if role is Role.REDO:
        parents += [theirs] if theirs else []
    elif change.action is Action.IMPORT:
        # Otherwise a later export would remove the file's deals at their source.
        parents, theirs = [before.id], stored.head.id
    elif theirs:
        parted_at = _parted_at(table, stored, before, versions.find(table, stored.id, theirs))
        theirs = _ask_again(table, stored, theirs, parted_at)
        parents += parted_at
    changes.mark_reverted(table, stored.id, change)
    version = joined(table, stored, _without(table, stored, change), parents)
    after = commit(table, stored, version, Change(change.action, change.deal_id, role, theirs))
    return after if after.playing else _with_ended_deal(table, stored, after, change)


def _without(table: Table, stored: StoredGame, change: Change) -> Content:
    """The game as it was before the change, but with what an earlier sheet has passed on since."""
    before, after = (
        replace(versions.find(table, stored.id, each).content, deleted=False)
        for each in (change.before, change.after)
    )
    if stored.content == after:
        return before
    return merge(after, stored.content, before, Answers()).content or before


def _with_ended_deal(
    table: Table, stored: StoredGame, after: StoredGame, change: Change
) -> StoredGame:
    """Undo brings back the deal that a redeal ended. Redo ends none that was begun before it."""
    kept, deals = changes.kept_playing(table, stored.id, change.revision), stored.game.deals
    if kept and change.role is Role.UNDO:
        return games.update(table, replace(after, playing=stored.playing))
    if kept and deals and isinstance(deals[-1], Redeal) and deals[-1] not in after.game.deals:
        return games.update(table, replace(after, playing=games.read_playing(kept, after.game)))
    return after


def is_after_last_step(table: Table, stored: StoredGame) -> bool:
    """Whether the change to undo, a penalty perhaps, is newer than the deal being played."""
    if not (stored.playing and stored.to_undo):
        return False
    kept = changes.kept_playing(table, stored.id, stored.to_undo.revision)
    return kept == games.playing_text(stored.playing) and stored.to_redo is None


def _parted_at(table: Table, stored: StoredGame, ours: Version, theirs: Version) -> list[str]:
    ancestry = Ancestry(table, stored.id)
    if shared := ancestry.parted_at(ours.id, theirs.id):
        return shared
    # A version that nobody holds gives no base, so each difference is asked as it was before.
    begun_from = ancestry.begun_from(ours, theirs)
    return [begun_from.id if begun_from else new_id()]


def _ask_again(table: Table, stored: StoredGame, theirs: str, parted_at: list[str]) -> str:
    """Their version is in the history for good, so its content waits under a new id."""
    again = version_after(versions.find(table, stored.id, theirs).content, stored.head.id, theirs)
    versions.insert(table, stored.id, again, parted_at)
    versions.start_waiting(table, stored.id, again.id, Source.UNDO)
    return again.id


def _revert_in_every_game(
    table: Table, stored: StoredGame, change: Change, role: Role
) -> StoredGame:
    """One act gave a person's seat to another in several games. Each gets the seat back."""
    before, after = (
        versions.find(table, stored.id, each) for each in (change.before, change.after)
    )
    seats = zip(after.content.game.players, before.content.game.players, strict=True)
    back, act = {new: old for new, old in seats if new != old}, new_id()
    for number, fellow in changes.of_act(table, change.act or "").items():
        each = games.find(table, number, even_deleted=True)
        game = replace(each.content.game, players=tuple(back.get(p, p) for p in each.people))
        changes.mark_reverted(table, each.id, fellow)
        version = joined(table, each, replace(each.content, game=game), [each.head.id])
        commit(table, each, version, Change(Action.PLAYER, role=role, act=act))
    people = facts.people(table).facts
    for person_id in back.values():
        facts.set_now(table, Kind.PEOPLE, person_id, {"name": people[person_id].value["name"]})
    return games.find(table, stored.number)
