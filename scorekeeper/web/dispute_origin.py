"""What a dispute inherits from a deal of a game."""

from dataclasses import replace

from scorekeeper.rules.bidding import replay_bids
from scorekeeper.rules.cards import Rank, Suit
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule, MeldUndecided
from scorekeeper.rules.game import Line, Score
from scorekeeper.rules.layouts import Known
from scorekeeper.rules.melds import Meld, Run, find_melds
from scorekeeper.rules.seating import Seating
from scorekeeper.rules.verdicts import Question

from .dispute import Dispute, Origin


def written_deal(score: Score, line: Line, deal: Played) -> Origin:
    outcome, rules = line.outcome, score.game.rules
    hands = outcome.play.hands if outcome.play else deal.known_hands
    known = Known(
        outcome.seating.hand_size(rules), outcome.trump, hands, deal.upcard, deal.exchange
    )
    melds = tuple(verdict.meld for verdict in outcome.judgement.verdicts)
    return Origin(score.dealt[line.number], outcome.seating, rules, known, melds)


def deal_being_played(score: Score, deal: Played) -> Origin:
    rules, seating, trump = score.game.rules, score.next_seating, deal.trump
    if deal.dealer is not None:
        seating = Seating(seating.players, deal.dealer)
    if deal.upcard and not trump:
        bidding = replay_bids(seating, deal.upcard, deal.bids or ())
        trump = bidding.trump if deal.exchange is None else deal.upcard.suit
    hands, melds = deal.known_hands, deal.melds
    if melds is None:
        melds = tuple(m for seat, hand in hands.items() for m in find_melds(seat, hand, trump))
    known = Known(seating.hand_size(rules), trump, hands, deal.upcard, deal.exchange)
    melds = tuple(meld for meld in melds if meld.player in seating.active)
    return Origin(score.coming_number, seating, rules, known, melds)


def without_hands(origin: Origin) -> Origin:
    """For a watcher, who could read a known hand off the melds that it refuses.

    Of the hands, only the answers to the referee's questions remain, as at the table.
    """
    blind = replace(origin, known=replace(origin.known, hands={}))
    try:
        held = [verdict.meld for verdict in Dispute.start(origin).judgement().verdicts]
    except BrokenRule:
        return blind
    dispute = Dispute.start(blind)
    while (question := dispute.judgement().question) and (told := _answer(question, held)):
        dispute = dispute.answering(question, told)
    return replace(blind, melds=dispute.named)


def _answer(question: Question, held: list[Meld]) -> Rank | Suit | None:
    run = held[question.index]
    if question.about is MeldUndecided.TRUMP or not isinstance(run, Run):
        return None
    return run.top if question.about is MeldUndecided.TOP else run.suit
