"""The table's records. In the code each is a feat, since a record is a game's JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from scorekeeper.record.text import person
from scorekeeper.rules.melds import Meld, rarity
from scorekeeper.sheet.summary import GameSummary
from scorekeeper.words.names import meld_name, number
from scorekeeper.words.voice import _, later

from .games import BookGame

# Until a table has played so many, nearly every game would set a record.
_FIRST_GAMES = 5


class Kind(Enum):
    """Each with its title."""

    COUNT = later("Highest count")
    MELD = later("Rarest meld")
    BUKAS = later("Worst bukás")
    COMEBACK = later("Greatest comeback")
    QUICKEST = later("Quickest win")
    STREAK = later("Longest streak")


class Feat(NamedTuple):
    kind: Kind
    game: BookGame
    sheet: GameSummary
    seat: int
    # Points, deals or games, by its kind.
    amount: int
    # The position of its deal on the sheet, from 1. It is 0 for a feat of a whole game.
    line: int = 0
    meld: Meld | None = None

    @property
    def holder(self) -> str:
        return self.sheet.players[self.seat]

    @property
    def title(self) -> str:
        return _(self.kind.value)

    @property
    def figure(self) -> str:
        match self.kind:
            case Kind.MELD if self.meld:
                return meld_name(self.meld)
            case Kind.COMEBACK:
                return _("from %(points)s behind", points=self.amount)
            case Kind.QUICKEST if self.amount == 1:
                return _("%(target)s in one deal", target=self.sheet.reached)
            case Kind.QUICKEST:
                return _(
                    "%(target)s in %(count)s deals", target=self.sheet.reached, count=self.amount
                )
            case Kind.STREAK:
                return _("%(count)s wins in a row", count=self.amount)
        points = -self.amount if self.kind is Kind.BUKAS else self.amount
        return _("%(points)s points", points=number(points))


def usual_target(games: Sequence[BookGame]) -> int:
    """The one that was reached most often, and of equals the higher."""
    sheets = (game.sheets[-1] for game in games)
    reached = Counter(sheet.reached for sheet in sheets if sheet.reached and not sheet.adjusted)
    return max(reached, key=lambda target: (reached[target], target), default=0)


def best_feats(games: Sequence[BookGame], least_target: int) -> list[Feat]:
    """The best of each kind in these games, which come oldest first. Of equals the first holds it.

    A game to less than `least_target` cannot be the quickest.
    """
    best: dict[Kind, Feat] = {}
    for feat in _feats(games, least_target):
        if feat.kind not in best or _merit(feat) > _merit(best[feat.kind]):
            best[feat.kind] = feat
    return [best[kind] for kind in Kind if kind in best]


def set_in(game_number: int, games: Sequence[BookGame]) -> list[Feat]:
    """The records that this game set when it was played. `games` are all of the table's."""
    at = next((at for at, game in enumerate(games) if game.number == game_number), None)
    if at is None:
        return []
    earlier = [game for game in games[:at] if game.winner is not None]
    # A result copied from paper has a winner to compare with, but no deals.
    dealt = [game for game in earlier if any(sheet.dealt for sheet in game.sheets)]
    return [
        feat
        for feat in best_feats(games[: at + 1], usual_target(games))
        if feat.game.number == game_number
        and len(earlier if feat.kind is Kind.STREAK else dealt) >= _FIRST_GAMES
    ]


def _merit(feat: Feat) -> tuple[int, ...]:
    if feat.meld:
        return rarity(feat.meld)
    return (-feat.amount if feat.kind is Kind.QUICKEST else feat.amount,)


def _feats(games: Sequence[BookGame], least_target: int) -> Iterator[Feat]:
    """In the order in which they happened."""
    streaks: Counter[str] = Counter()
    for game in games:
        if (winner := game.winner) is None:
            continue
        for sheet in game.sheets:
            yield from sorted(_of_deals(game, sheet), key=lambda feat: feat.line)
        last = game.sheets[-1]
        if not last.adjusted:
            if deficit := last.by_seat[winner].deficit:
                yield Feat(Kind.COMEBACK, game, last, winner, deficit)
            if last.reached and last.reached >= least_target:
                yield Feat(Kind.QUICKEST, game, last, winner, last.dealt)
        for seat, who in enumerate(map(person, game.players)):
            streaks[who] = streaks[who] + 1 if seat == winner else 0
            if streaks[who] > 1:
                yield Feat(Kind.STREAK, game, last, seat, streaks[who])


def _of_deals(game: BookGame, sheet: GameSummary) -> Iterator[Feat]:
    for seat, own in enumerate(sheet.by_seat):
        if own.best_count:
            yield Feat(Kind.COUNT, game, sheet, seat, own.best_count, own.best_count_line)
        if meld := own.rarest_meld:
            yield Feat(Kind.MELD, game, sheet, seat, meld.points, own.rarest_meld_line, meld)
        if own.worst_bukas:
            yield Feat(Kind.BUKAS, game, sheet, seat, own.worst_bukas, own.worst_bukas_line)
