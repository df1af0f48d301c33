"""A version that waits for a person. Its questions are worked out afresh each time."""

from dataclasses import dataclass, replace

from scorekeeper.faults import BadInput, NotFound
from scorekeeper.record.content import Version
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import games, versions
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table
from scorekeeper.storage.versions import Waiting

from . import new_games
from .ancestry import Ancestry
from .merge import Answers, Merged
from .saving import Source, commit, joined, settle


@dataclass(frozen=True)
class OpenQuestion:
    id: int
    stored: StoredGame
    theirs: Version
    source: Source
    ancestry: Ancestry

    def merged(self, answers: Answers | None = None) -> Merged:
        return self.ancestry.merged(self.stored.head, self.theirs, answers or Answers())

    @property
    def deals(self) -> int:
        """How many are in question. Both ends of a kept table come to the same number."""
        return sum(question.is_about_a_deal for question in self.merged().questions)

    @property
    def may_be_two_games(self) -> bool:
        """Each copy began the game by itself, and they have no deal in common."""
        ours, theirs = self.stored.head, self.theirs
        our_deals = {deal.id for deal in ours.content.game.deals}
        share_a_deal = any(deal.id in our_deals for deal in theirs.content.game.deals)
        return not (share_a_deal or self.ancestry.parted_at(ours.id, theirs.id))


def _opened(table: Table, waiting: Waiting) -> OpenQuestion:
    stored = games.find(table, waiting.game_number, even_deleted=True)
    theirs, ancestry = versions.find(table, stored.id, waiting.version), Ancestry(table, stored.id)
    return OpenQuestion(waiting.id, stored, theirs, Source(waiting.source), ancestry)


def of_table(table: Table) -> list[OpenQuestion]:
    with table.snapshot():
        return [_opened(table, each) for each in versions.waiting(table)]


def find(table: Table, question_id: int) -> OpenQuestion:
    with table.snapshot():
        for each in versions.waiting(table):
            if each.id == question_id:
                return _opened(table, each)
    raise Refusal(NotFound.CHOICE)


def answer(table: Table, question: OpenQuestion, answers: Answers) -> StoredGame:
    """An answer is a version with both parents, so it closes the question in every copy."""
    stored, theirs = question.stored, question.theirs.id
    if (content := question.merged(answers).content) is None:
        raise Refusal(BadInput.ANSWERS_CLASH)
    version = joined(table, stored, content, [stored.head.id, theirs])
    return settle(table, commit(table, stored, version, Change(Action.ANSWER, theirs=theirs)))


def separate(table: Table, question: OpenQuestion) -> StoredGame:
    """The other side becomes a game of its own."""
    history = question.ancestry.in_order(question.theirs.id)
    record = games.as_of(table, question.stored, question.theirs).record
    record = replace(record, id=new_games.own_id(question.stored.uid, history[0]))
    return new_games.add(table, record, question.theirs, history[:-1])
