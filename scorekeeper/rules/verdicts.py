"""What the referee says of declared melds."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from .cards import Rank, Suit
from .errors import MeldUndecided
from .melds import Meld, Run


class Ground(Enum):
    """The rule that decided a verdict."""

    ALWAYS = auto()
    UNOPPOSED = auto()
    LENGTH = auto()
    TOP = auto()
    TRUMPS = auto()
    # Whatever the details that were left unsaid.
    ANY_DETAILS = auto()
    FOUR_ORDER = auto()
    WITH_WINNER = auto()
    EQUAL = auto()
    # Equal or stronger, depending on details that were left unsaid.
    NO_WEAKER = auto()
    WAITING = auto()
    # Two fours, where only points decide.
    AS_MANY_POINTS = auto()


@dataclass(frozen=True, slots=True)
class Verdict:
    meld: Meld
    # None while the verdict waits for a detail.
    valid: bool | None
    ground: Ground
    # The strongest meld of its kind that another player declared.
    rival: Meld | None = None

    @property
    def reason(self) -> Literal["beaten", "tied"] | None:
        if self.valid is not False:
            return None
        return "tied" if self.ground in (Ground.EQUAL, Ground.NO_WEAKER) else "beaten"


# A top card, the trumps, or whose run is in trumps: a seat, or None for nobody's.
Answer = Rank | Suit | int | None


@dataclass(frozen=True, slots=True)
class Question:
    """The next detail that an open verdict needs."""

    about: MeldUndecided
    # The place of the meld among the declared ones.
    index: int
    # Each possible answer, with the runs that it makes more exact, by their places.
    answers: Mapping[Answer, Mapping[int, Run]]


@dataclass(frozen=True, slots=True)
class Judgement:
    verdicts: tuple[Verdict, ...] = ()
    question: Question | None = None

    def points(self, seat: int) -> int:
        return sum(v.meld.points for v in self.verdicts if v.valid and v.meld.player == seat)
