"""What a merge asks of a person: one question for each deal or part of the setup."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto

from .added import Written


class Pick(StrEnum):
    MINE = auto()
    THEIRS = auto()
    BOTH = auto()
    NEITHER = auto()


@dataclass(frozen=True, slots=True)
class Question:
    """A line of the ticked sheet. A deal that is not disputed is asked too: it may be unticked."""

    # A deal's id, or the name of a part of the setup.
    key: str
    picks: tuple[Pick, ...]
    likeliest: Pick
    # The deal as each copy has it.
    mine: Written | None = None
    theirs: Written | None = None
    disputed: bool = True
    # The other copy's rival deals have all ended before this one.
    further: bool = False

    def picked(self, pick: Pick) -> list[Written]:
        mine = self.mine if pick in (Pick.MINE, Pick.BOTH) else None
        theirs = self.theirs if pick in (Pick.THEIRS, Pick.BOTH) else None
        return [each for each in (mine, theirs) if each]


Chooser = Callable[[Question], Pick]


def likeliest(question: Question) -> Pick:
    return question.likeliest


class Choice(StrEnum):
    """One answer for every dispute. What only one copy changed is taken whatever is chosen."""

    MINE = auto()
    THEIRS = auto()
    # Added deals that differ are all kept. Otherwise it is MINE.
    BOTH = auto()
    # As MINE and THEIRS, but where the other list goes on for longer, its further deals stay.
    MINE_AND_FURTHER = auto()
    THEIRS_AND_FURTHER = auto()

    @property
    def favours_theirs(self) -> bool:
        return self in (Choice.THEIRS, Choice.THEIRS_AND_FURTHER)

    @property
    def keeps_further(self) -> bool:
        return self in (Choice.MINE_AND_FURTHER, Choice.THEIRS_AND_FURTHER)

    def __call__(self, question: Question) -> Pick:
        side = Pick.THEIRS if self.favours_theirs else Pick.MINE
        if not question.disputed:
            return question.likeliest
        if self is Choice.BOTH and Pick.BOTH in question.picks:
            return Pick.BOTH
        if side in question.picks:
            return side
        stays = self is Choice.BOTH or (self.keeps_further and question.further)
        return question.picks[0] if stays else Pick.NEITHER
