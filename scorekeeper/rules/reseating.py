"""Changes to a game's seating and dealers that carry its deals along."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from .deal import Adjustment, CardPoints, Counts, Deal, Played
from .errors import BadPlay, BrokenRule, Refusal
from .game import Game, Score, replay
from .melds import Meld
from .scoring import Outcome, score_deal
from .seating import Seating

Item = TypeVar("Item")


def reorder(per_seat: Sequence[Item], order: Sequence[int]) -> tuple[Item, ...]:
    """`order` lists the old seats in their new order."""
    return tuple(per_seat[seat] for seat in order)


def inverse(order: Sequence[int]) -> tuple[int, ...]:
    """The order that takes this one back."""
    return tuple(order.index(seat) for seat in range(len(order)))


def order_by_name(old: Sequence[str], new: Sequence[str]) -> tuple[int, ...]:
    """Known names keep their players. New names take those who are left, in order."""
    seats = {name: seat for seat, name in enumerate(old)}
    sure = [seats.pop(name, None) for name in new]
    left = [seat for seat in range(len(old)) if seat not in sure]
    return tuple(left.pop(0) if seat is None else seat for seat in sure)


def reseat_melds(melds: Sequence[Meld], order: Sequence[int]) -> tuple[Meld, ...]:
    return tuple(replace(meld, player=order.index(meld.player)) for meld in melds)


def reseat_deal(deal: Deal, order: Sequence[int]) -> Deal:
    def moved(seat: int | None) -> int | None:
        return None if seat is None else order.index(seat)

    deal = replace(deal, dealer=moved(deal.dealer))
    if isinstance(deal, Adjustment):
        return replace(deal, amounts=reorder(deal.amounts, order))
    if not isinstance(deal, Played):
        return deal
    result = deal.result
    if isinstance(result, Counts):
        result = Counts(reorder(result.counts, order))
    elif isinstance(result, CardPoints):
        result = CardPoints(reorder(result.points, order), order.index(result.last_trick))
    return replace(
        deal,
        result=result,
        taker=moved(deal.taker),
        exchange=moved(deal.exchange),
        hands=deal.hands and reorder(deal.hands, order),
        melds=deal.melds and reseat_melds(deal.melds, order),
    )


def reseat(score: Score, order: Sequence[int]) -> Game:
    """Every number stays with its player. Refused if bids or tricks need the old order."""
    game = with_dealers(score)
    game = replace(
        game,
        players=reorder(game.players, order),
        first_dealer=order.index(game.first_dealer),
        deals=tuple(reseat_deal(deal, order) for deal in game.deals),
    )
    check_same_players(score, replay(game))
    return game


def check_same_players(before: Score, after: Score) -> None:
    """Bids and tricks name no seats, so another order could silently credit other players."""
    players = after.game.players
    for was, line in zip(before.lines, after.lines, strict=True):
        if _credited(was.outcome, before.game.players) != _credited(line.outcome, players):
            raise Refusal(BadPlay.OTHER_SEATING).at(line.number, players, after.dealt[line.number])


def _credited(outcome: Outcome, names: Sequence[str]) -> object:
    taker = None if outcome.taker is None else names[outcome.taker]
    return taker, outcome.play and {names[s]: hand for s, hand in outcome.play.hands.items()}


def with_dealers(score: Score) -> Game:
    """The game with each deal naming its dealer, so that removing one shifts no other."""
    deals = (replace(ln.outcome.deal, dealer=ln.outcome.seating.dealer) for ln in score.lines)
    return replace(score.game, deals=tuple(deals))


def with_first_dealer(score: Score, dealer: int) -> Game:
    """Another first dealer, and every deal's dealer following on from there."""
    moved = _dealt_in_turn(replace(score.game, first_dealer=dealer), 0)
    check_same_players(score, moved)
    return with_dealers(moved)


def dealers_following_on(game: Game, start: int) -> Game:
    """From the deal at index `start`, let the deal pass round the table in order."""
    moved = _dealt_in_turn(game, start)
    check_same_players(replay(game), moved)
    return with_dealers(moved)


def _dealt_in_turn(game: Game, start: int) -> Score:
    loose = tuple(replace(deal, dealer=None) for deal in game.deals[start:])
    return replay(replace(game, deals=game.deals[:start] + loose))


def with_inserted(score: Score, index: int, deal: Deal) -> Game:
    """With a forgotten deal put in, after which the deal passes one seat further round the table.

    That stops at a dealer whom the table has chosen out of turn, or whom the deal itself shows to
    be right: by its bids or tricks, or by who sat out.
    """
    game, rules = with_dealers(score), score.game.rules
    in_turn = score.seating_before(index)
    seating = in_turn if deal.dealer is None else Seating(in_turn.players, deal.dealer)
    deals = [*game.deals[:index], replace(deal, dealer=seating.dealer), *game.deals[index:]]
    seating = score_deal(deal, seating, rules, check_sums=False).next_seating
    for line in score.lines[index:]:
        was = line.outcome
        if was.seating != score.seating_before(line.number - 1):
            break
        try:
            moved = score_deal(replace(was.deal, dealer=seating.dealer), seating, rules)
        except BrokenRule:
            break
        if _credited(moved, game.players) != _credited(was, game.players):
            break
        deals[line.number], seating = moved.deal, moved.next_seating
    return replace(game, deals=tuple(deals))
