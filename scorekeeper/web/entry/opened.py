"""A draft with its place in the stored game, and the steps that it shares with the table."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from scorekeeper.entry.buttons import pressed
from scorekeeper.entry.draft import Draft, View
from scorekeeper.entry.fields import MODES, Fields, Place, read_draft
from scorekeeper.entry.finishing import reopened
from scorekeeper.entry.sharing import following, signed, unseen_melds
from scorekeeper.entry.steps import holding, meld_step
from scorekeeper.history import deals
from scorekeeper.rules.deal import Played, Redeal
from scorekeeper.rules.errors import BrokenRule, Declined, Unreadable
from scorekeeper.rules.game import Line
from scorekeeper.rules.scoring import Outcome
from scorekeeper.rules.seating import Seating
from scorekeeper.storage import facts
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.web.context import table

from . import storing
from .seats import people_of


@dataclass(frozen=True, slots=True)
class Entry:
    stored: StoredGame
    place: Place
    draft: Draft
    correcting: str | None = None
    # Deals that others have written in its place since it was begun.
    rivals: tuple[Line, ...] = ()
    # Whether it is the deal on the table, which other phones see and add to.
    is_shared: bool = False
    # The fields that it was read from.
    sent: Fields = field(default_factory=dict)

    @property
    def is_coming_deal(self) -> bool:
        return not (self.correcting or self.place.before)

    @property
    def anchor(self) -> Line | None:
        """The deal that it corrects, or goes before."""
        anchor = self.correcting or self.place.before
        return self.stored.score.line_of(anchor) if anchor else None

    @property
    def corrected(self) -> Outcome | None:
        return self.anchor.outcome if self.correcting and self.anchor else None

    @property
    def button(self) -> str:
        return self.sent.get("do", "save")

    def caught_up(self) -> "Entry":
        """For a writer who has been shown the game as it is now."""
        place = replace(self.place, revision=self.stored.revision, follows=None)
        return replace(self, place=place, rivals=())


def last_seen(stored: StoredGame, place: Place) -> StoredGame:
    return deals.last_seen(table(), stored, place.revision, place.follows)


def _blank(stored: StoredGame, in_turn: Seating) -> Draft:
    return Draft.blank(stored.game.rules, in_turn, people_of(stored))


def new_entry(stored: StoredGame, before: str | None = None) -> Entry:
    """The coming deal with what the table has settled so far, or else a forgotten one."""
    index = stored.index_of(before) if before else len(stored.game.deals)
    draft = _blank(stored, stored.score.seating_before(index))
    draft = replace(draft, by_card_points=MODES.get(facts.habits(table())["counting"]))
    if stored.playing and not (before or storing.has_ended(stored)):
        draft = replace(holding(draft, stored.playing), note=stored.playing.note or "")
    place = Place(stored.revision, new_id(), before=before)
    return Entry(stored, place, draft, is_shared=not before)


def correction(stored: StoredGame, deal: Played | Redeal) -> Entry:
    deal_id = deal.id or ""
    index = stored.index_of(deal_id)
    if isinstance(deal, Played):
        deal = replace(deal, trump=stored.score.lines[index].outcome.trump)
    draft = reopened(_blank(stored, stored.score.seating_before(index)), deal)
    return Entry(stored, Place(stored.revision, deal_id), draft, deal_id)


def read_entry(
    fields: Fields, stored: StoredGame, correcting: str | None, in_turn: Seating | None = None
) -> Entry:
    """`in_turn` is given for an entry that comes after others not yet written."""
    place, score = Place.read(fields), stored.score
    rivals: tuple[Line, ...] = ()
    if anchor := correcting or place.before:
        next_to = score.line_of(anchor)
    else:
        rivals = deals.unseen(stored, last_seen(stored, place))
        next_to = rivals[0] if rivals else None
    seating = in_turn or score.seating_before(next_to.number - 1 if next_to else len(score.lines))
    draft = read_draft(fields, _blank(stored, seating))
    has_waited = fields.get("waited") or fields.get("mends")
    is_shared = not (has_waited or anchor or rivals or in_turn)
    if is_shared and _must_follow(draft, stored.playing, place):
        unseen = unseen_melds(draft, stored.playing)
        # Both scorers heard the same call. A second such run can be tapped once the first shows.
        if fields.get("do") in [meld_step("meld", meld, draft.people) for meld in unseen]:
            fields = {**fields, "do": "show"}
        draft = following(draft, fields.get("shared", ""), stored.playing)
    return Entry(stored, place, draft, correcting, rivals, is_shared, fields)


def _must_follow(draft: Draft, playing: Played | None, place: Place) -> bool:
    if playing is None:
        # It may have been cancelled elsewhere, while it is being counted here.
        return not draft.is_being_counted
    # Its own last step may have lost its answer. Taken again, that must not double.
    return playing != signed(playing, place.deal_id)


def stepped(entry: Entry) -> Entry:
    if entry.rivals and not entry.draft.is_being_counted:
        # Its deal was counted on another phone, and nothing here would be lost.
        entry = replace(new_entry(entry.stored), sent=entry.sent)
    entry = replace(entry, draft=pressed(entry.draft, entry.button))
    if not entry.is_shared:
        return entry
    # Melds found in a hand wait until it is put down, since they may stay undeclared.
    if entry.button != "look" and entry.draft.view is not View.HANDS:
        entry = replace(entry, stored=_shared(entry))
    return entry.caught_up()


def _shared(entry: Entry) -> StoredGame:
    stored = entry.stored
    # What cannot be true stays on this phone, where the preview names it.
    with suppress(BrokenRule, Unreadable, Declined):
        declared = entry.draft.declared()
        if declared != replace(stored.playing or Played(), id=None):
            deal = None if declared == Played() else signed(declared, entry.place.deal_id)
            return storing.share(stored, deal)
    return stored
