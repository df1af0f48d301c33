"""Verdicts on melds, and the questions that open ones need."""

from collections.abc import Sequence

from scorekeeper.rules.errors import MeldUndecided
from scorekeeper.rules.verdicts import Ground, Judgement, Verdict

from .names import meld_in_a_sentence, meld_name
from .voice import _, later

_VALID = {
    Ground.ALWAYS: later("Valid: the Béla always counts."),
    Ground.UNOPPOSED: later("Valid: nobody else declared this kind of meld."),
    Ground.LENGTH: later("Valid: it is longer than %(rival)s (%(name)s)."),
    Ground.TOP: later("Valid: it is higher than %(rival)s (%(name)s)."),
    Ground.TRUMPS: later("Valid: it is in trumps, so it beats %(rival)s (%(name)s)."),
    Ground.ANY_DETAILS: later("Valid: %(rival)s (%(name)s) can only be weaker."),
    Ground.FOUR_ORDER: later("Valid: it ranks above %(rival)s (%(name)s)."),
    Ground.AS_MANY_POINTS: later("Valid: %(rival)s (%(name)s) are worth the same, so both count."),
    Ground.WITH_WINNER: later("Valid by house rule: the strongest meld brings the others along."),
}
_VOID = {
    Ground.LENGTH: later("Void: %(rival)s (%(name)s) is longer."),
    Ground.TOP: later("Void: %(rival)s (%(name)s) is higher."),
    Ground.TRUMPS: later("Void: %(rival)s (%(name)s) is as high, and in trumps."),
    Ground.ANY_DETAILS: later("Void: %(rival)s (%(name)s) can only be stronger."),
    Ground.FOUR_ORDER: later("Void: %(rival)s (%(name)s) rank higher."),
    Ground.EQUAL: later("Void: %(rival)s (%(name)s) is as strong, and neither is in trumps."),
    Ground.NO_WEAKER: later("Void: %(rival)s (%(name)s) is at least as strong."),
}


def verdict_sentence(verdict: Verdict, players: Sequence[str]) -> str:
    if verdict.valid is None:
        return _("Not decided yet.")
    sentence = (_VALID if verdict.valid else _VOID)[verdict.ground]
    rival = verdict.rival
    if rival is None:
        return _(sentence)
    return _(sentence, rival=meld_in_a_sentence(rival), name=players[rival.player])


def question_sentence(judgement: Judgement, players: Sequence[str]) -> str:
    question = judgement.question
    if question is None:
        return ""
    if question.about is MeldUndecided.TRUMP:
        return _("Which suit is trumps?")
    meld = judgement.verdicts[question.index].meld
    name, run = players[meld.player], meld_name(meld)
    if question.about is MeldUndecided.TOP:
        return _("%(name)s, %(run)s: what is its top card?", name=name, run=run)
    return _("%(name)s, %(run)s: which suit is it in?", name=name, run=run)
