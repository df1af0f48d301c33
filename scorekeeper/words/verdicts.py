"""Verdicts on melds, and the questions that open ones need."""

from collections.abc import Sequence

from scorekeeper.rules.errors import MeldUndecided
from scorekeeper.rules.verdicts import Ground, Judgement, Verdict

from .names import meld_in_a_sentence, meld_kind, meld_name
from .voice import _, later

_VALID = {
    Ground.ALWAYS: later("the Béla always counts."),
    Ground.UNOPPOSED: later("nobody else declared this kind of meld."),
    Ground.LENGTH: later("it is longer than %(rival)s (%(name)s)."),
    Ground.TOP: later("it is higher than %(rival)s (%(name)s)."),
    Ground.TRUMPS: later("it is in trumps, so it beats %(rival)s (%(name)s)."),
    Ground.ANY_DETAILS: later("%(rival)s (%(name)s) can only be weaker."),
    Ground.FOUR_ORDER: later("it ranks above %(rival)s (%(name)s)."),
    Ground.AS_MANY_POINTS: later("%(rival)s (%(name)s) are worth the same, so both count."),
    Ground.WITH_WINNER: later("by house rule, the strongest meld brings the others along."),
}
_VOID = {
    Ground.LENGTH: later("%(rival)s (%(name)s) is longer."),
    Ground.TOP: later("%(rival)s (%(name)s) is higher."),
    Ground.TRUMPS: later("%(rival)s (%(name)s) is as high, and in trumps."),
    Ground.ANY_DETAILS: later("%(rival)s (%(name)s) can only be stronger."),
    Ground.FOUR_ORDER: later("%(rival)s (%(name)s) rank higher."),
    Ground.EQUAL: later("%(rival)s (%(name)s) is as strong, and neither is in trumps."),
    Ground.NO_WEAKER: later("%(rival)s (%(name)s) is at least as strong."),
}
# A hand of twelve cards holds four runs at most.
_ONE_OF_SEVERAL = (
    later("first %(run)s"),
    later("second %(run)s"),
    later("third %(run)s"),
    later("fourth %(run)s"),
)


def verdict_sentence(verdict: Verdict, players: Sequence[str]) -> str:
    """Whether the meld is valid, and why."""
    if verdict.valid is None:
        return _("Not decided yet.")
    rival = verdict.rival
    values = {"rival": meld_in_a_sentence(rival), "name": players[rival.player]} if rival else {}
    why = _((_VALID if verdict.valid else _VOID)[verdict.ground], **values)
    answer = _("Valid") if verdict.valid else _("Void")
    return f"{answer}: {why}"


def who_writes(judgement: Judgement, names: Sequence[str]) -> str:
    writers = [(name, judgement.points(seat)) for seat, name in enumerate(names)]
    writers = [(name, points) for name, points in writers if points]
    if not writers:
        return _("No meld counts.")
    (name, points), *others = writers
    if not others:
        return _("%(name)s writes %(points)s.", name=name, points=points)
    rest = ", ".join(f"{name} {points}" for name, points in others)
    return _("%(name)s writes %(points)s, %(others)s.", name=name, points=points, others=rest)


def question_sentence(judgement: Judgement, players: Sequence[str]) -> str:
    question = judgement.question
    if question is None:
        return ""
    if question.about is MeldUndecided.TRUMP:
        return _("Which suit is trumps?")
    melds = [verdict.meld for verdict in judgement.verdicts]
    run = melds[question.index]
    if question.about is MeldUndecided.SUIT:
        return _("Whose %(run)s is in trumps?", run=meld_name(run))
    name, kind = meld_name(run), meld_kind(run)
    alike = [i for i, m in enumerate(melds) if (m.player, meld_kind(m)) == (run.player, kind)]
    if len(alike) > 1:
        name = _(_ONE_OF_SEVERAL[alike.index(question.index)], run=name)
    return _("%(name)s, %(run)s: what is its top card?", name=players[run.player], run=name)
