"""The global functions and values of every template, for pages and for print."""

from scorekeeper import limits
from scorekeeper.record.notation import meld_code
from scorekeeper.rules import cards, house_rules, melds
from scorekeeper.rules.game import struck_numerals
from scorekeeper.words import names
from scorekeeper.words.house_rules import rule_words, rules_in_force
from scorekeeper.words.outcomes import deal_of, ranking_rule, taker_sentence, why_won
from scorekeeper.words.rulebook import meld_values, rulebook
from scorekeeper.words.shortening import table_names
from scorekeeper.words.verdicts import question_sentence, verdict_sentence
from scorekeeper.words.voice import _, current

from . import ledger, marks
from .chart import chart_svg

_FUNCTIONS = (
    _,
    names.bid_name,
    names.card_name,
    names.date_name,
    names.meld_kind,
    names.meld_name,
    names.month_name,
    names.number,
    names.out_of,
    names.percent,
    names.rank_name,
    names.rank_on_card,
    names.run_name,
    names.suit_name,
    ledger.as_entered,
    ledger.count_steps,
    ledger.is_bare_ending,
    ledger.is_from_paper,
    ledger.remarks_of,
    ledger.row_of,
    ledger.written,
    marks.key_marks,
    marks.mark_svg,
    marks.marks_in_words,
    marks.numerals_html,
    marks.printed_key,
    marks.printed_marks,
    marks.tally_in_words,
    marks.tally_svgs,
    chart_svg,
    struck_numerals,
    deal_of,
    table_names,
    taker_sentence,
    why_won,
    meld_code,
    meld_values,
    question_sentence,
    ranking_rule,
    rule_words,
    rulebook,
    rules_in_force,
    verdict_sentence,
)

VOCABULARY: dict[str, object] = {
    **{function.__name__: function for function in _FUNCTIONS},
    "voice": current.get,
    "limits": limits,
    "cards": cards,
    "melds": melds,
    "house_rules": house_rules,
}
