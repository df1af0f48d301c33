"""A draft, with its place in the stored game."""

from dataclasses import dataclass, replace

from scorekeeper.entry.draft import Draft
from scorekeeper.entry.fields import Fields, Place, is_live, read_draft, seat_order
from scorekeeper.entry.sharing import following, read_shared, signed
from scorekeeper.rules.deal import Played, Redeal
from scorekeeper.rules.game import Line
from scorekeeper.rules.seating import Seating
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.sync import outbox
from scorekeeper.web.context import database, table


@dataclass(frozen=True, slots=True)
class Entry:
    stored: StoredGame
    place: Place
    draft: Draft
    correcting: str | None = None
    # Deals that others have written in its place since it was begun.
    rivals: tuple[Line, ...] = ()

    @property
    def is_coming_deal(self) -> bool:
        return not (self.correcting or self.place.before)

    @property
    def anchor(self) -> Line | None:
        """The deal that it corrects, or goes before."""
        anchor = self.correcting or self.place.before
        return self.stored.score.line_of(anchor) if anchor else None

    def caught_up(self) -> "Entry":
        """For a writer who has been shown the game as it is now."""
        place = replace(self.place, revision=self.stored.revision, follows=None)
        draft = self.draft
        if self.is_coming_deal:
            draft = replace(draft, in_turn=self.stored.score.next_seating).settled()
        return replace(self, place=place, draft=draft, rivals=())


def new_entry(stored: StoredGame, deal: Played | None, before: str | None = None) -> Entry:
    index = stored.index_of(before) if before else len(stored.game.deals)
    draft = Draft.of(deal or Played(), stored.score.seating_before(index), stored.game.rules)
    draft = replace(draft, by_card_points=table().entry_mode == "card_points")
    return Entry(stored, Place(stored.revision, new_id(), before=before), draft)


def correction(stored: StoredGame, deal: Played | Redeal) -> Entry:
    deal_id = deal.id or ""
    index = stored.index_of(deal_id)
    if isinstance(deal, Played):
        deal = replace(deal, trump=stored.score.lines[index].outcome.trump)
    draft = Draft.of(deal, stored.score.seating_before(index), stored.game.rules)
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
        rivals = outbox.rivals(database(), stored, place.revision, place.follows)
        next_to = rivals[0] if rivals else None
    seating = in_turn or score.seating_before(next_to.number - 1 if next_to else len(score.lines))
    draft = read_draft(fields, stored.game, seating)
    entry = Entry(stored, place, draft, correcting, rivals)
    if entry.is_coming_deal and is_live(fields) and not (rivals or in_turn):
        return replace(entry, draft=_with_what_others_added(entry, fields))
    return entry


def _with_what_others_added(entry: Entry, fields: Fields) -> Draft:
    draft, playing = entry.draft, entry.stored.playing
    if playing is None and any(draft.typed):
        # It was cancelled elsewhere, but is being counted here.
        return draft
    if playing and playing == signed(playing, entry.place.deal_id):
        # Its own last step, whose answer may have been lost: taken again, it must not double.
        return draft
    order = seat_order(fields, entry.stored.game) or range(draft.seating.players)
    return following(draft, read_shared(fields["shared"], order), playing or Played())
