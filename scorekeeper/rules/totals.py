"""Games that begin from totals: a result from paper, or a change of company."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from .deal import Adjustment
from .game import Game, Score, replay


def results_by_winner(game: Game, totals: Sequence[int], line_id: str) -> dict[int, Adjustment]:
    """The line that finishes an empty game with these totals, for each player who could have won.

    There are several if it depends on who counted first, which the totals do not tell.
    """
    found: dict[int, Adjustment] = {}
    for dealer in (game.first_dealer, *range(len(totals))):
        line = Adjustment(id=line_id, dealer=dealer, amounts=tuple(totals), ends=True, carried=True)
        found.setdefault(replay(replace(game, deals=(line,))).leader, line)
    return found


def seated(
    before: Sequence[str], staying: Collection[str], newcomers: Sequence[tuple[str, str]]
) -> list[str]:
    """The new order of play. Each newcomer comes with the player whom they sit after.

    That may be one who leaves, and whose chair they then take.
    """
    order = []
    for player in before:
        order += [player] if player in staying else []
        order += [name for name, after in newcomers if after == player]
    return order + [name for name, after in newcomers if after not in before]


def going_on(score: Score, totals: Mapping[str, int], line_id: str) -> Game:
    """The rest of a game, for the players of `totals`, of whom at least one was in it.

    The deal passes to the first who stays, from the player whose turn it was.
    """
    game, players = score.game, tuple(totals)
    *others, dealer = (game.players[seat] for seat in score.next_seating.counting_order)
    first_dealer = next(players.index(name) for name in (dealer, *others) if name in totals)
    line = Adjustment(id=line_id, dealer=first_dealer, amounts=tuple(totals.values()), carried=True)
    return Game(players, first_dealer, replace(game.rules, most_deals=score.deals_left), (line,))


def carried_on(later: Game, earlier: Game) -> dict[str, int]:
    """By name, the totals that those who stayed begin with. Empty if it has no such line."""
    if not later.deals or not isinstance(line := later.deals[0], Adjustment) or not line.carried:
        return {}
    pairs = zip(later.players, line.amounts, strict=True)
    return {name: amount for name, amount in pairs if name in earlier.players}


def with_totals_carried(later: Game, before: Score, after: Score) -> Game:
    """The rest of a game, once its earlier sheet has been corrected from `before` to `after`."""
    if not later.deals or not isinstance(line := later.deals[0], Adjustment) or not line.carried:
        return later
    totals = dict(zip(after.game.players, after.totals, strict=True))
    amounts = tuple(map(totals.get, later.players, line.amounts))
    rules = later.rules
    if rules.most_deals == before.deals_left and after.deals_left:
        rules = replace(rules, most_deals=after.deals_left)
    return replace(later, rules=rules, deals=(replace(line, amounts=amounts), *later.deals[1:]))
