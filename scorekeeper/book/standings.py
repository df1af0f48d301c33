"""A table's standings over its finished games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from scorekeeper.record.text import person
from scorekeeper.rules.melds import Meld
from scorekeeper.sheet.summary import PlayerSummary
from scorekeeper.words.voice import _

from .games import BookGame

_MOST_GAMES_ASKED_FOR = 10


@dataclass(slots=True)
class Standing:
    name: str
    games: int = 0
    won: int = 0
    # The losers of the games that they won, each counted once a game.
    beaten: int = 0
    # Only deals in which they held cards: the talon of a dealer who sat out is left out.
    deals: int = 0
    taken: int = 0
    failed: int = 0
    counted: int = 0
    best_deal: int = 0
    best_meld: Meld | None = None
    # The sum of their totals, also in games that they left.
    points: int = 0
    # Shared by equals. It is 0 for someone with too few games to be ranked.
    place: int = 0

    @property
    def lost(self) -> int:
        return self.games - self.won

    @property
    def average(self) -> int:
        return round(self.counted / self.deals) if self.deals else 0

    @property
    def share(self) -> float:
        return self.won / self.games if self.games else 0


def standings_from(games: Sequence[BookGame], *, by_share: bool = False) -> list[Standing]:
    """The best first: by wins and then points, or by the share of games won and then wins."""
    people = people_in(games)
    least = _least_games(people) if by_share else 1

    def merit(standing: Standing) -> tuple[bool, float, int]:
        if by_share:
            return standing.games >= least, standing.share, standing.won
        return standing.games >= least, standing.won, standing.points

    people.sort(key=merit, reverse=True)
    places: dict[object, int] = {}
    for place, standing in enumerate(people, 1):
        if standing.games >= least:
            standing.place = places.setdefault(merit(standing), place)
    return people


def ranking_rule(people: Iterable[Standing], by_share: bool) -> str:
    if not by_share:
        return _("Games won decide, then total points. Only finished games count.")
    return _(
        "The share of games won decides. Finished games needed for a place: %(least)s.",
        least=_least_games(people),
    )


def _least_games(people: Iterable[Standing]) -> int:
    """For a place by share, so that a guest's one lucky game does not top the list."""
    most_played = max((standing.games for standing in people), default=0)
    return max(1, min(ceil(most_played / 2), _MOST_GAMES_ASKED_FOR))


def people_in(games: Iterable[BookGame]) -> list[Standing]:
    """Everyone who sat down to one of the games, without their places."""
    people: dict[str, Standing] = {}
    for game in games:
        for name, deals in game.everyone():
            if person(name) not in people:
                people[person(name)] = Standing(name)
            people[person(name)].name = name
            if game.winner is not None:
                _add_deals(people[person(name)], deals)
        if game.winner is not None:
            for who, total in game.last_totals.items():
                people[who].points += total
            for seat, name in enumerate(game.players):
                _add_result(people[person(name)], game, seat)
    return list(people.values())


def _add_result(standing: Standing, game: BookGame, seat: int) -> None:
    standing.games += 1
    if seat == game.winner:
        standing.won += 1
        standing.beaten += len(game.players) - 1


def _add_deals(standing: Standing, own: PlayerSummary) -> None:
    standing.deals += own.deals
    standing.taken += own.taken
    standing.failed += own.failed
    standing.counted += own.counted
    standing.best_deal = max(standing.best_deal, own.best_count)
    meld, best = own.best_meld, standing.best_meld
    if meld and (not best or meld.points > best.points):
        standing.best_meld = meld
