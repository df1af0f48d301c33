"""The commands that end an entry, and the deal that they give."""

from dataclasses import dataclass, replace

from scorekeeper.faults import BadInput
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.scoring import score_deal

from .commands import Command
from .draft import Draft, View
from .piles import recounted
from .preview import check_last_trick, doubt_about, judgement_of, question_key, without_repeat


class Save(Command, form="save"):
    def readied(self, draft: Draft) -> Draft:
        """As it is saved, or comes back at its numbers if it is refused."""
        return recounted(draft).with_deal(unchecked=False).showing(View.COUNTS)


class SaveAsMeant(Save, form="sure"):
    """The answer to a doubt."""

    def readied(self, draft: Draft) -> Draft:
        draft = super().readied(draft)
        return replace(draft, confirmed=question_key(draft))


class SaveWithoutRepeat(Save, form="likely"):
    """The other answer to a digit that seems to have been tapped twice."""

    def readied(self, draft: Draft) -> Draft:
        return without_repeat(super().readied(draft))


class SaveUnchecked(SaveAsMeant, form="anyway"):
    def readied(self, draft: Draft) -> Draft:
        return super().readied(draft).with_deal(unchecked=True)


@dataclass(frozen=True)
class SaveAgain(Save, form="{choice}"):
    """A choice between two versions, made on the first release's page. The merge asks anew."""

    choice: str


class SaveRedeal(Save, form="redeal"):
    def readied(self, draft: Draft) -> Draft:
        return replace(super().readied(draft), redeal=True)


def deal_to_save(draft: Draft, *, asking: bool = True) -> Deal:
    """Refused while the rules object to it, a question is open or its numbers look like a slip."""
    deal = draft.finished()
    if asking:
        check_last_trick(draft)
    outcome = score_deal(deal, draft.seating, draft.rules)
    if not asking:
        return deal
    # Only the Béla of cards that were shown can still be open.
    if not draft.redeal and judgement_of(draft)[0].question:
        raise Refusal(BadInput.BELA_NEEDS_TRUMPS)
    if doubt := doubt_about(draft, outcome):
        raise doubt
    return deal
