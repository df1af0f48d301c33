"""What is asked before a deal is saved, as only the table can know it. The API asks nothing."""

import re
from dataclasses import dataclass, field, replace

from scorekeeper.faults import BadInput
from scorekeeper.record.notation import read_sum
from scorekeeper.rules.deal import Counts, Deal, Played
from scorekeeper.rules.doubts import exceeded_sum, repeated_digit, with_melds_added
from scorekeeper.rules.errors import Declined, Fault, Refusal, later
from scorekeeper.rules.scoring import Outcome, score_deal

from .draft import Draft
from .finishing import as_played, as_redeal, judgement_of


class Asked(Fault, code="doubt", kind=Declined):
    FAILS_WITHOUT_MELDS = later("With %(melds)s added, this is no bukás.")
    FAILS_WITH_MELDS = later("With %(melds)s added, this is a bukás.")
    MELDS_CHANGED = later("The valid melds have changed. Do the counts change with them?")
    REPEATED_DIGIT = later(
        "%(name)s: %(found)s, or %(expected)s? A digit may have been tapped twice."
    )
    TOO_HIGH = later(
        "The sum is %(found)s, but cards and melds give at most %(expected)s. Is it right?"
    )
    SHEET_CLOSED = later(
        "The players have gone on with a new sheet. Was this deal played before that?"
    )
    MELD_ELSEWHERE = later("Another phone has entered %(melds)s. Add it to this deal?")
    JUST_WRITTEN = later(
        "Another phone has just written deal %(found)s. %(expected)s. Is yours the same deal?"
    )


@dataclass(frozen=True, slots=True)
class Doubt:
    question: Refusal
    # By seat, what the fields would hold under the other answer.
    otherwise: dict[int, str] = field(default_factory=dict)

    @property
    def is_about_left_out_melds(self) -> bool:
        return self.question.fault in (Asked.FAILS_WITH_MELDS, Asked.FAILS_WITHOUT_MELDS)

    def words(self, draft: Draft) -> str:
        """The other answer, as a button holds it."""
        return " ".join(f"{draft.people[seat]} {text}" for seat, text in self.otherwise.items())


def deal_to_save(draft: Draft, verb: str, written: Outcome | None, told: str | None) -> Deal:
    """Refused while the rules object to it, a question is open or its numbers look like a slip.

    `written` is the deal that it corrects, and `told` the doubt that its preview has shown.
    """
    if verb == "redeal":
        return as_redeal(draft)
    deal = as_played(draft)
    if verb == "save" and (doubt := changed_melds(draft, written)):
        raise doubt.question
    if verb == "anyway":
        deal = replace(deal, unchecked=True)
    outcome = score_deal(deal, draft.seating, draft.rules)
    # Only the Béla of cards that were shown can still be open.
    if judgement_of(draft)[0].question:
        raise Refusal(BadInput.BELA_NEEDS_TRUMPS)
    if verb == "save" and (doubt := doubt_about(draft, outcome)) and doubt.words(draft) != told:
        raise doubt.question
    return deal


def changed_melds(draft: Draft, written: Outcome | None) -> Doubt | None:
    """Whole counts include the valid melds, so a correction of those may or may not alter them."""
    if not (written and _has_whole_counts(written)) or draft.by_card_points or draft.played_out:
        return None
    judgement, fault = judgement_of(draft)
    otherwise = {}
    for seat, (count, melds) in enumerate(zip(written.counts, written.meld_points, strict=True)):
        if judgement.points(seat) != melds and read_sum(draft.typed[seat]) == count:
            otherwise[seat] = str(max(count - melds + judgement.points(seat), 0))
    if otherwise and not (fault or judgement.question):
        return Doubt(Refusal(Asked.MELDS_CHANGED), otherwise)
    return None


def doubt_about(draft: Draft, outcome: Outcome) -> Doubt | None:
    if not _has_whole_counts(outcome):
        return None
    terms = [[int(term) for term in re.findall(r"\d+", text)] for text in draft.typed]
    if repeat := repeated_digit(outcome, draft.rules, terms):
        seat, typed, likely = repeat
        mended = terms[seat].copy()
        mended[mended.index(typed)] = likely
        question = Refusal(Asked.REPEATED_DIGIT, seat=seat, found=typed, expected=likely)
        return Doubt(question, {seat: "+".join(map(str, mended))})
    if (most := exceeded_sum(outcome, draft.rules)) is not None:
        return Doubt(Refusal(Asked.TOO_HIGH, found=sum(outcome.counts), expected=most))
    for seat, text in with_left_out_melds(draft, outcome).items():
        other = with_melds_added(outcome, draft.rules, [seat])
        if other and other.failed != outcome.failed:
            verdicts = outcome.judgement.verdicts
            melds = tuple(v.meld for v in verdicts if v.valid and v.meld.player == seat)
            fault = Asked.FAILS_WITH_MELDS if other.failed else Asked.FAILS_WITHOUT_MELDS
            return Doubt(Refusal(fault, melds=melds, found=outcome.meld_points[seat]), {seat: text})
    return None


def with_left_out_melds(draft: Draft, outcome: Outcome) -> dict[int, str]:
    """Each typed whole count with its valid melds added, unless it has them as a term already."""
    if not _has_whole_counts(outcome):
        return {}
    added = {}
    for seat, points in enumerate(outcome.meld_points):
        terms = re.findall(r"\d+", draft.typed[seat])
        if points and terms and str(points) not in terms[1:]:
            added[seat] = "+".join([*terms, str(points)])
    return added


def _has_whole_counts(outcome: Outcome) -> bool:
    return isinstance(outcome.deal, Played) and isinstance(outcome.deal.result, Counts)
