"""The one Jinja environment, for pages and for print, and what every template may use."""

from collections.abc import MutableMapping
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scorekeeper import limits
from scorekeeper.record.notation import meld_code
from scorekeeper.resources import TEMPLATES
from scorekeeper.rules import cards, house_rules, melds
from scorekeeper.rules.game import struck_numerals
from scorekeeper.words import names
from scorekeeper.words.house_rules import rule_words, rules_in_force
from scorekeeper.words.outcomes import deal_of, taker_sentence, why_won
from scorekeeper.words.rulebook import meld_values, rulebook
from scorekeeper.words.shortening import table_names
from scorekeeper.words.verdicts import question_sentence, verdict_sentence
from scorekeeper.words.voice import _, current

from . import ledger, marks, printed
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
    ledger.row_of,
    ledger.written,
    marks.key_marks,
    marks.mark_svg,
    marks.marks_in_words,
    marks.numerals_html,
    marks.tally_in_words,
    marks.tally_svgs,
    printed.printed_key,
    printed.printed_marks,
    chart_svg,
    struck_numerals,
    deal_of,
    table_names,
    taker_sentence,
    why_won,
    meld_code,
    meld_values,
    question_sentence,
    rule_words,
    rulebook,
    rules_in_force,
    verdict_sentence,
)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja's ChainMap is walked key by key at every include and import.

        So globals must be added before the first template is loaded.
        """
        return {**self.globals, **(d or {})}


def environment() -> Environment:
    made = _Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.globals.update({function.__name__: function for function in _FUNCTIONS})
    made.globals.update(
        voice=current.get, limits=limits, cards=cards, melds=melds, house_rules=house_rules
    )
    return made
