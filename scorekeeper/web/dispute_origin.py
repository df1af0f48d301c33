"""What a dispute inherits from a deal of a game."""

from dataclasses import replace

from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule
from scorekeeper.rules.game import Line
from scorekeeper.rules.layouts import Known
from scorekeeper.rules.melds import could_be
from scorekeeper.rules.playing import declared_so_far
from scorekeeper.storage.games import StoredGame

from .dispute import Dispute, Origin


def written_deal(stored: StoredGame, line: Line, deal: Played) -> Origin:
    score = stored.score
    outcome, rules = line.outcome, score.game.rules
    hands = outcome.play.hands if outcome.play else deal.known_hands
    known = Known(
        outcome.seating.hand_size(rules), outcome.trump, hands, deal.upcard, deal.exchange
    )
    melds = tuple(verdict.meld for verdict in outcome.judgement.verdicts)
    return Origin(score.dealt[line.number], outcome.seating, rules, known, melds, stored.people)


def deal_being_played(stored: StoredGame) -> Origin:
    score, deal = stored.score, stored.playing or Played()
    declared, rules = declared_so_far(deal, score), score.game.rules
    seating, hands = declared.seating, deal.known_hands
    known = Known(seating.hand_size(rules), declared.trump, hands, deal.upcard, deal.exchange)
    melds = tuple(meld for meld in declared.melds if meld.player in seating.active)
    return Origin(score.coming_number, seating, rules, known, melds, stored.people)


def for_watchers(origin: Origin) -> Origin:
    """A watcher could read a known hand off the melds that it refuses.

    Of the hands, only the answers to the referee's questions remain, as at the table.
    """
    blind = replace(origin, known=replace(origin.known, hands={}))
    try:
        held = [verdict.meld for verdict in Dispute.start(origin).judgement().verdicts]
    except BrokenRule:
        return blind
    dispute = Dispute.start(blind)
    while question := dispute.judgement().question:
        true = [
            answer
            for answer, runs in question.answers.items()
            if runs and all(could_be(run, held[i], dispute.trump) for i, run in runs.items())
        ]
        if len(true) != 1:
            break
        dispute = dispute.answering(question, true[0])
    return replace(blind, melds=dispute.named)
