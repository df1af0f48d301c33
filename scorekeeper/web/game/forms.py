"""The fields that set up a game: its players, its first dealer and its house rules."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cached_property

from flask import request
from wtforms import FieldList, RadioField, StringField

from scorekeeper.faults import BadInput
from scorekeeper.history import people
from scorekeeper.record.decoding import Json
from scorekeeper.record.reading import read_rules
from scorekeeper.record.text import read_players
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules import CHOICES, NUMBERS, TARGETS, HouseRules
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.web.context import table
from scorekeeper.web.forms import Form, choices
from scorekeeper.web.start.spellings import Spellings

SEATS = range(max(PLAYER_COUNTS))


class RulesFields(Form):
    target = StringField(default=str(HouseRules().target))
    most_deals = StringField(default="")

    def house_rules(self) -> HouseRules:
        typed = {key: self[key].data for key in (*NUMBERS, *CHOICES)}
        if not (self.most_deals.data or "").strip():
            del typed["most_deals"]
        elif not (self.target.data or "").strip():
            typed["target"] = TARGETS[-1]
        try:
            return read_rules(typed)
        except Unreadable as refusal:
            fault, allowed = BadInput.TARGET, TARGETS
            if refusal.key == "most_deals":
                fault, allowed = BadInput.MOST_DEALS, NUMBERS["most_deals"]
            span = f"{allowed[0]}–{allowed[-1]}"
            raise Refusal(fault, found=refusal.found, expected=span) from None


for _key, _choices in CHOICES.items():
    setattr(RulesFields, _key, RadioField(choices=choices(_choices), default=_choices[0]))


def rules_data(rules: HouseRules) -> Json:
    shown = asdict(rules) | ({} if rules.has_target else {"target": None})
    return {key: "" if value is None else str(value) for key, value in shown.items()}


class NewGameForm(RulesFields):
    names = FieldList(StringField(default=""), min_entries=len(SEATS), max_entries=len(SEATS))
    first_dealer = RadioField(choices=choices(SEATS), coerce=int, default=0)

    def known_names(self) -> Mapping[str, str]:
        return people.known_names(table())

    @property
    def typed(self) -> dict[int, str]:
        """By seat."""
        return {seat: name for seat, name in enumerate(self.names.data) if name and name.strip()}

    @cached_property
    def spellings(self) -> Spellings:
        known = self.known_names() if self.typed else {}
        return Spellings(self.typed.values(), known, request.values)

    def game(self) -> Game:
        names = self.typed
        players = read_players([self.spellings.meant(name) for name in names.values()])
        self.spellings.check()
        if self.first_dealer.data not in names:
            raise Refusal(BadInput.DEALER_HAS_NO_NAME)
        return Game(players, list(names).index(self.first_dealer.data), self.house_rules())
