"""The steps that answer the entry's questions about the numbers."""

from dataclasses import dataclass, replace

from .commands import Step
from .draft import Draft
from .preview import without_repeat


class ChooseMode(Step):
    """Says who adds the melds and the last trick. The table remembers it."""


class CountCardsOnly(ChooseMode, form="mode cards"):
    def apply(self, draft: Draft) -> Draft:
        return replace(draft, by_card_points=True)


class GiveWholeCounts(ChooseMode, form="mode counts"):
    def apply(self, draft: Draft) -> Draft:
        return replace(draft, by_card_points=False)


@dataclass(frozen=True)
class WonLastTrick(Step, form="won last {seat}"):
    seat: int

    def apply(self, draft: Draft) -> Draft:
        """A counted pile gains the ten. A whole count that was typed has it already."""
        return replace(draft, last_trick=self.seat)


class DropRepeat(Step, form="drop repeat"):
    def apply(self, draft: Draft) -> Draft:
        return without_repeat(draft)
