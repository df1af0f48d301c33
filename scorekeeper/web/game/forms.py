"""The forms that set up a game: its players, its first dealer and its house rules."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime
from functools import cached_property

from flask import request
from wtforms import FieldList, RadioField, SelectField, StringField

from scorekeeper.faults import BadInput
from scorekeeper.history import people
from scorekeeper.record.decoding import Json
from scorekeeper.record.reading import read_rules
from scorekeeper.record.text import quoted, read_players
from scorekeeper.record.values import NOON, YEARS, evening_of
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules import CHOICES, NUMBERS, TARGETS, HouseRules
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.web.context import local, table
from scorekeeper.web.forms import Form, RevisionForm, choices
from scorekeeper.web.start.spellings import Spellings

_SEATS = range(max(PLAYER_COUNTS))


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
            fault = BadInput.MOST_DEALS if refusal.key == "most_deals" else BadInput.TARGET
            allowed = NUMBERS[fault.name.lower()]
            span = f"{allowed[0]}–{allowed[-1]}"
            raise Refusal(fault, found=refusal.found, expected=span) from None


for _key, _choices in CHOICES.items():
    setattr(RulesFields, _key, RadioField(choices=choices(_choices), default=_choices[0]))


def rules_data(rules: HouseRules) -> Json:
    shown = asdict(rules) | ({} if rules.has_target else {"target": None})
    return {key: "" if value is None else str(value) for key, value in shown.items()}


class NewGameForm(RulesFields):
    names = FieldList(StringField(default=""), min_entries=len(_SEATS), max_entries=len(_SEATS))
    first_dealer = RadioField(choices=choices(_SEATS), coerce=int, default=0)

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


class RulesForm(RulesFields, RevisionForm):
    pass


class FirstDealerForm(RevisionForm):
    first_dealer = SelectField(coerce=int)


class SeatingForm(RevisionForm):
    order = FieldList(SelectField(coerce=int, choices=choices(_SEATS)), max_entries=len(_SEATS))

    def new_order(self, players: int) -> list[int]:
        order: list[int] = self.order.data
        if sorted(order) != list(range(players)):
            raise Refusal(BadInput.SEATED_TWICE)
        return order


class AboutForm(Form):
    day = StringField(default="")
    time = StringField(default="")
    note = StringField(default="")

    def started(self, was: datetime) -> datetime:
        """In the zone of `was`. A browser without a date picker sends what was typed."""
        typed = f"{self.day.data} {self.time.data or f'{was:%H:%M}'}"
        try:
            year, month, day, hour, minute = map(int, re.findall(r"[0-9]{1,9}", typed))
            moment = was.replace(year, month, day, hour, minute)
        except ValueError:
            moment = None
        if moment is None or moment.year not in YEARS:
            raise Refusal(BadInput.DATE, found=quoted(typed))
        if moment.date() > max(was.date(), local(table().now()).date()):
            raise Refusal(BadInput.FUTURE, found=moment.date().isoformat())
        only_a_date = not self.time.data or (moment != was and moment.time() == was.time())
        if only_a_date and evening_of(moment) != moment.date():
            return moment.replace(hour=NOON, minute=0)
        return moment
