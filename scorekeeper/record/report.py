"""The report: everything that follows from a record."""

from scorekeeper.rules.deal import Adjustment, Played, Redeal
from scorekeeper.rules.game import Line, Score

from .decoding import Json
from .writing import write_meld

KINDS = {Played: "played", Redeal: "redeal", Adjustment: "adjust"}


def report_of(score: Score) -> Json:
    return {
        "players": list(score.game.players),
        "deals": [_report_line(line) for line in score.lines],
        "totals": list(score.totals),
        "winner": score.winner,
        "next_dealer": score.next_seating.dealer,
        "tally": [
            {
                "marks": [{"shape": shape, "value": value} for shape, value in tally.marks],
                "numerals": list(tally.numerals),
                "bad": list(tally.bad),
            }
            for tally in score.tally
        ],
    }


def _report_line(line: Line) -> Json:
    outcome = line.outcome
    found: Json = {"kind": KINDS[type(outcome.deal)]}
    if not isinstance(outcome.deal, Adjustment):
        found["dealer"] = outcome.seating.dealer
    if isinstance(outcome.deal, Played):
        found |= {
            "taker": outcome.taker,
            "trump": outcome.trump,
            "melds": [
                write_meld(v.meld) | {"points": v.meld.points, "valid": v.valid, "reason": v.reason}
                for v in outcome.judgement.verdicts
            ],
            "meld_points": list(outcome.meld_points),
            "counts": list(outcome.counts),
            "failed": outcome.failed,
        }
    return found | {
        "scores": list(outcome.scores),
        "totals": list(line.totals),
        "counted": line.counted,
    }
