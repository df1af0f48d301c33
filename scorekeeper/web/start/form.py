"""The start page's form. It begins a game at the table that its players have, or at a new one."""

import secrets
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from wtforms import BooleanField, HiddenField, StringField

from scorekeeper.history import people
from scorekeeper.record.content import digest
from scorekeeper.record.text import person
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules import NEW_TABLE_RULES, HouseRules
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.book.evening import unfinished_games
from scorekeeper.web.context import at_table
from scorekeeper.web.game.forms import NewGameForm, rules_data
from scorekeeper.web.start import own_tables
from scorekeeper.web.start.own_tables import KnownTable
from scorekeeper.web.start.spellings import Unanswered


def _rules_of(known: KnownTable | None) -> HouseRules:
    return known.current.game.rules if known and known.current else NEW_TABLE_RULES


class StartForm(NewGameForm):
    new_table = BooleanField()
    # The id of the table on offer, or "new".
    goes_to = StringField(default="")
    # The table whose house rules the form shows, and the unfinished games that it has warned of.
    shown_table = StringField(default="")
    warned_of = HiddenField(default="")
    # New with each drawing of the page, to know a second tap from a second wish.
    drawing = HiddenField(default=secrets.token_hex)

    known: Sequence[KnownTable] = ()

    def known_names(self) -> dict[str, str]:
        every = (people.known_names(each.table) for each in self.known)
        return dict(ChainMap(*every))

    @cached_property
    def players(self) -> list[str]:
        return [self.spellings.meant(name) for name in self.typed.values()]

    @cached_property
    def matching(self) -> KnownTable | None:
        return own_tables.table_of(self.players, self.known)

    @cached_property
    def offered(self) -> KnownTable | None:
        """Where some of these players have played tonight, if no table knows them all."""
        if self.matching or len(self.players) not in PLAYER_COUNTS or self.spellings.open:
            return None
        return own_tables.played_at_tonight(self.players, self.known)

    @property
    def joined(self) -> KnownTable | None:
        if self.offered and self.goes_to.data == self.offered.table.uid:
            return self.offered
        return None if self.new_table.data else self.matching

    @cached_property
    def unfinished(self) -> list[StoredGame]:
        if self.joined is None:
            return []
        with at_table(self.joined.table):
            return unfinished_games()

    def follow_table(self) -> bool:
        """Takes over the table's house rules, but for those that the user has changed.

        From here on the form names that table. Returns whether it did so before.
        """
        shown = next((k for k in self.known if k.table.uid == self.shown_table.data), None)
        before = rules_data(_rules_of(shown))
        for key, value in rules_data(_rules_of(self.joined)).items():
            if key in self and (self[key].data or "") == before[key]:
                self[key].process_formdata([value])
                self[key].raw_data = [value]
        self.shown_table.data = self.joined.table.uid if self.joined else ""
        return shown is self.joined

    def warn(self) -> bool:
        """From here on the form names the unfinished games. Returns whether any is news."""
        before, ids = self.warned_of.data or "", [game.uid for game in self.unfinished]
        self.warned_of.data = " ".join(ids)
        return not set(ids) <= set(before.split())

    def shown_fields(self) -> dict[str, str]:
        """Those that follow from the names, for a script to fill in."""
        keys = (*rules_data(NEW_TABLE_RULES), "shown_table", "warned_of")
        return {key: self[key].data or "" for key in keys if key in self}

    def game(self) -> Game:
        game, spelled = super().game(), self.joined.names if self.joined else {}
        if self.offered and not self.joined and self.goes_to.data != "new":
            raise Refusal(Unanswered.TABLE)
        return replace(game, players=tuple(spelled.get(person(n), n) for n in game.players))

    def new_table_id(self) -> str:
        return digest([self.drawing.data or secrets.token_hex(), repr(self.game())], 16)
