"""A deal that is still being played: what is settled so far, and whether it can be true."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import cast

from .bidding import replay_bids
from .cards import Suit
from .contest import asking_for_bela
from .deal import Adjustment, Played
from .errors import BrokenRule
from .game import Game, Score
from .hands import check_exchange, check_hands, check_upcard_is_free
from .melds import Meld
from .reseating import order_by_name, reseat_deal
from .scoring import contract, judge_melds
from .seating import Seating
from .verdicts import Judgement


@dataclass(frozen=True, slots=True)
class Declared:
    seating: Seating
    taker: int | None
    trump: Suit | None
    # As the table heard them. The verdicts may hold details that only a hand knows.
    melds: tuple[Meld, ...]
    judgement: Judgement = field(default_factory=Judgement)


def seating_of(deal: Played, score: Score) -> Seating:
    """Its dealer follows the game, unless one was given."""
    in_turn = score.next_seating
    return in_turn if deal.dealer is None else Seating(in_turn.players, deal.dealer)


def referee_so_far(deal: Played, score: Score) -> Declared:
    """The bidding may be unfinished and verdicts open, but nothing may be impossible."""
    seating, rules, hands = seating_of(deal, score), score.game.rules, deal.known_hands
    bidding = replay_bids(seating, deal.upcard, deal.bids or ()) if deal.upcard else None
    taker, trump = contract(deal, seating, bidding)
    check_hands(hands, seating, seating.hand_size(rules))
    if deal.exchange is None:
        check_upcard_is_free(deal.upcard, hands)
    else:
        check_exchange(deal.exchange, deal.upcard, trump, hands, seating)
    melds = deal.declared(trump)
    judgement = judge_melds(replace(deal, melds=melds), seating, rules, trump, hands)
    return Declared(seating, taker, trump, melds, asking_for_bela(judgement, hands.values(), trump))


def declared_so_far(deal: Played, score: Score) -> Declared:
    """Never refused: a deal that a later change of the game has made impossible has no verdicts."""
    try:
        return referee_so_far(deal, score)
    except BrokenRule:
        seating = seating_of(deal, score)
        taker = deal.taker if deal.taker in seating.active else None
        return Declared(seating, taker, deal.trump, deal.declared(deal.trump))


def without_hands(deal: Played, score: Score) -> Played:
    """What every player at the table may know."""
    if deal.hands is None:
        return deal
    return replace(deal, hands=None, melds=declared_so_far(deal, score).melds)


def carried_over(deal: Played, old: Game, new: Game, order: Sequence[int] | None) -> Played | None:
    """It ends when a deal or a redeal is added at the end, and moves with a changed seating."""
    known = {each.id for each in old.deals}
    added = takewhile(lambda each: each.id not in known, reversed(new.deals))
    if any(not isinstance(each, Adjustment) for each in added):
        return None
    return cast("Played", reseat_deal(deal, order or order_by_name(old.players, new.players)))
