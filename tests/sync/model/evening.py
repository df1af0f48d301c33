"""An evening at one table, written down in three copies by careless scorers."""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from scorekeeper.record.writing import write_game
from scorekeeper.rules.reseating import reorder
from scorekeeper.storage import games, tables
from scorekeeper.storage.changes import Action
from tests.sync.model.answering import right_answer, tick
from tests.sync.model.places import Copy, Kept, Outbox, content
from tests.sync.model.truth import (
    FIRST_TARGET,
    MISTYPED,
    PEOPLE,
    Truth,
    person,
    short_of,
)
from tests.visitor import Visitor

_MOST_GAMES = 3


def now():
    return datetime.now(UTC)


def contents(records):
    return {number: content(record) for number, record in records.items()}


def is_for_the_next_game(copy, conflict):
    """An outbox's deals for a deleted game are offered to the next one, until it is restored."""
    return conflict.source == "outbox" and conflict.stored.number not in copy.records()


class Evening:
    def __init__(self, app, phone, rng, clock):
        self.rng, self.clock, self.truth = rng, clock, Truth([now()])
        first = {"format": "terc-game", "version": 1, "players": PEOPLE}
        key = Visitor(app).new_table(first | {"rules": {"target": FIRST_TARGET}, "deals": []}).key
        self.server = Copy("server", app, key)
        self.phone = Kept(phone, self.server)
        self.other = Copy("other table", app, self.server.new_table_from(self.server.export()))
        self.copies = [self.server, self.phone, self.other]
        self.outbox, self.ever_deleted = None, set()
        # By copy and game: its content at each revision that has been seen.
        self.past = defaultdict(dict)
        self.check()

    def step(self):
        steps = [self.play] * 7 + [self.send_file, self.sync, self.answer] * 3
        steps += [self.correct, self.use_outbox, self.play_again] * 2
        steps += [self.reseat, self.rename, self.change_rules, self.delete, self.stray]
        steps += [self.undo_and_redo, self.shorten, self.end_here]
        self.clock.shift(timedelta(seconds=20))
        self.rng.choice(steps)(self.rng.choice(self.copies))
        self.check()

    def say(self, *words):
        """Pytest shows the evening's story if it goes wrong."""
        print(*words)

    def number_in(self, copy, game):
        found = (n for n, record in copy.records().items() if self.truth.game_of(record) == game)
        return next(found, None)

    def running(self, copy):
        """The number that the game on the table has in the copy, unless it is missing or over."""
        number = self.number_in(copy, self.truth.game)
        return number if number and copy.stored(number).score.winner is None else None

    def change(self, copy, number, act, *words):
        """One change through a form. Undo takes it back exactly, and sometimes it stays undone."""
        self.say(copy, f"game {number}:", *words)
        before = contents(copy.records())
        revision = copy.stored(number).revision
        act()
        if copy.stored(number).revision != revision and self.rng.random() < 0.15:
            self.say(copy, "undoes it")
            copy.press_in_game(number, "undo")
            assert contents(copy.records()) == before
            return False
        return True

    def play(self, _copy):
        truth, rng = self.truth, self.rng
        if truth.is_over:
            self.play_again(_copy)
            return
        self.clock.shift(timedelta(minutes=5))
        wins = not truth.has_room or rng.random() < 0.15
        deal = truth.play(rng.choice(PEOPLE), wins=wins)
        for copy in rng.sample([*self.copies, self.outbox], rng.choice([1, 2, 2, 3])):
            self.clock.shift(timedelta(seconds=3))
            typed = truth.mistyped(deal, rng.randint(1, 2)) if rng.random() < 0.25 else deal
            if isinstance(copy, Outbox):
                if copy.number == self.number_in(copy.server, truth.game):
                    self.say("outbox holds", typed)
                    copy.add(typed, now())
            elif copy and (number := self.running(copy)):
                self.write(copy, number, typed)

    def write(self, copy, number, deal):
        before = self.truth.deals_of(copy.stored(number).record)
        if self.change(copy, number, lambda: copy.write(number, deal), "writes", deal):
            assert self.truth.deals_of(copy.stored(number).record) == [*before, deal]

    def written(self, copy, is_wanted):
        """Each such deal in the copy: its game's number, its id and the deal."""
        return [
            (number, stored.id, deal)
            for number, record in copy.records().items()
            for stored, deal in zip(record.game.deals, self.truth.deals_of(record), strict=True)
            if is_wanted(deal)
        ]

    def correct(self, copy):
        if wrong := self.written(copy, lambda deal: deal.rank == MISTYPED):
            number, deal_id, deal = self.rng.choice(wrong)
            path, right = f"deals/{deal_id}/entry", self.truth.played[deal.serial]
            self.change(copy, number, lambda: copy.enter(number, path, right), "corrects", right)

    def stray(self, copy):
        """Removes a deal that was never played, or else writes one."""
        truth = self.truth
        if found := self.written(copy, lambda deal: deal.serial in truth.strays):
            number, deal_id, deal = found[0]
            path = f"deals/{deal_id}/remove"
            if self.change(copy, number, lambda: copy.press_in_game(number, path), "removes", deal):
                truth.struck.add(deal.serial)
        elif (number := self.running(copy)) and truth.has_room:
            self.clock.shift(timedelta(minutes=5))
            deal = truth.play(self.rng.choice(PEOPLE))
            truth.strays.add(deal.serial)
            self.say("a stray deal:")
            self.write(copy, number, deal)

    def set_up(self, copy, number, page, fields):
        path = f"/games/{number}/setup/{page}"
        return self.change(copy, number, lambda: copy.submit(path, fields), page, fields)

    def reseat(self, copy):
        if number := self.number_in(copy, self.truth.game):
            order, before = self.rng.sample(range(3), 3), copy.stored(number).record
            if self.set_up(copy, number, "seating", {f"order-{i}": s for i, s in enumerate(order)}):
                after = copy.stored(number).record
                assert after.game.players == reorder(before.game.players, order)
                assert self.truth.deals_of(after) == self.truth.deals_of(before)

    def rename(self, copy):
        if number := self.number_in(copy, self.truth.game):
            old = self.rng.choice(copy.stored(number).game.players)
            new = f"{person(old)} {self.truth.next_change()}"
            self.set_up(copy, number, "name", {"old": old, "new": new})

    def change_rules(self, copy):
        if number := self.number_in(copy, self.truth.game):
            fields = {"target": FIRST_TARGET + self.truth.next_change()}
            fields["failed_taker"] = self.rng.choice(["loses_count", "keeps_count"])
            self.set_up(copy, number, "rules", fields)

    def shorten(self, copy):
        truth = self.truth
        if (number := self.running(copy)) and truth.shorter_games:
            truth.most_deals = self.rng.choice(truth.shorter_games)
            self.set_up(copy, number, "rules", {"most_deals": truth.most_deals})

    def end_here(self, _copy):
        """The table stops early, or a scorer who has missed a deal ends a game that is over."""
        self.clock.shift(timedelta(minutes=5))
        for copy in self.rng.sample(self.copies, 2):
            if number := self.running(copy):
                self.write(copy, number, self.truth.end_game())

    def play_again(self, _copy):
        """Each copy that has the last game's end may begin the next game by itself."""
        truth = self.truth
        if truth.is_over and len(truth.beginnings) < _MOST_GAMES:
            self.clock.shift(timedelta(minutes=5))
            truth.begin(now().replace(microsecond=0))
        for copy in self.rng.sample(self.copies, 2):
            number = self.number_in(copy, truth.game - 1)
            begun = truth.game in map(truth.game_of, copy.all_records().values())
            if number and not begun and copy.stored(number).score.winner is not None:
                self.say(copy, "plays again")
                self.clock.shift(timedelta(seconds=3))
                copy.press(f"/games/{number}/again")
                assert self.number_in(copy, truth.game)

    def delete(self, copy):
        """Brings back a deleted game, or else deletes one."""
        if deleted := copy.records(deleted=True):
            self.say(copy, "restores game", min(deleted))
            copy.press(f"/games/{min(deleted)}/restore")
        elif len(records := copy.records()) > 1:
            number = self.rng.choice(sorted(records))
            # By the rule, a deleted game is not joined with one that was begun apart from it.
            begun = ({r.started for r in each.all_records().values()} for each in self.copies)
            if records[number].started not in set.intersection(*begun):
                return
            self.say(copy, "deletes game", number)
            self.ever_deleted.add(self.truth.game_of(records[number]))
            copy.submit(f"/games/{number}/delete", {})
            assert number not in copy.records()

    def undo_and_redo(self, copy):
        """Back through the last changes, merges among them, and forward again."""
        if not (records := copy.records()):
            return
        number, states = self.rng.choice(sorted(records)), []
        past = self.past[copy, records[number].id]
        while len(states) < 3 and (change := (stored := copy.stored(number)).to_undo):
            self.say(copy, f"game {number}: undoes", change.action)
            states.append(content(stored.record))
            copy.press_in_game(number, "undo")
            if change.action is Action.RENAME:
                self.take_out_of_past(copy, number, records, change.former_names)
            if change.revision - 1 in past:
                assert content(copy.stored(number).record) == past[change.revision - 1]
        for state in reversed(states):
            self.say(copy, f"game {number}: redoes")
            copy.press_in_game(number, "redo")
            assert content(copy.stored(number).record) == state

    def take_out_of_past(self, copy, number, before, former):
        """In its other games, a rename that is undone and redone is then the latest change."""
        for other, record in copy.records().items():
            if other != number and record.game.players != before[other].game.players:
                past = self.past[copy, record.id]
                for revision, (game, *about) in past.items():
                    players = tuple(former.get(name, name) for name in game.players)
                    past[revision] = replace(game, players=players), *about

    def known(self, copy, records=None):
        """By game, the best of what is on the copy's sheet and what waits there in a question."""
        found = defaultdict(list)
        if records is None:
            records = [*copy.all_records().values(), *(each.theirs for each in copy.conflicts())]
        for record in records:
            found[self.truth.game_of(record)].append(record)
        return {game: self.truth.best_of(*each) for game, each in found.items()}

    def sheets(self, copy, *, deleted_too=True):
        return self.known(copy, (copy.all_records() if deleted_too else copy.records()).values())

    def has_all(self, copy, *sources):
        known = self.known(copy)
        # While one game's question is open, a new name may not have reached the others yet.
        names = {name: max(each[name] for each in known.values()) for name in PEOPLE}
        for source in sources:
            for game, wanted in source.items():
                lost = short_of(known.get(game, {}) | names, wanted)
                assert not lost, f"the {copy} has lost {lost} of game {game + 1}"

    def send_file(self, copy, source=None):
        source = source or self.rng.choice([each for each in self.copies if each is not copy])
        if source.records():
            self.say(copy, "imports the file of the", source)
            before = self.known(copy), self.sheets(source, deleted_too=False)
            copy.take_file(source.export())
            self.has_all(copy, *before)

    def sync(self, _copy=None):
        self.say("the phone syncs")
        before = self.sheets(self.server), self.sheets(self.phone)
        if self.rng.random() < 0.2:
            self.say("and an answer is lost")
            self.phone.send()
        self.phone.sync()
        self.has_all(self.server, *before)
        self.has_all(self.phone, *before)

    def use_outbox(self, copy=None):
        """A browser loses its connection, or gets it back. On the phone, an entry stays open."""
        outbox, self.outbox = self.outbox, None
        copy = self.phone if copy is self.phone else self.server
        if outbox and outbox.waiting:
            copy, number = outbox.server, outbox.number
            if number not in copy.records():
                copy.press(f"/games/{number}/restore")
            self.say("the outbox is delivered to the", copy)
            game, before = self.truth.game_of(copy.stored(number).record), self.known(copy)
            for _ in range(self.rng.choice([1, 1, 2])):
                outbox.deliver(now())
            self.has_all(copy, before, {game: {d.serial: d.rank for d, *_ in outbox.waiting}})
        elif number := self.running(copy):
            self.say("a browser goes offline from the", copy)
            self.outbox = Outbox(copy, number)

    def answer(self, copy):
        for _ in range(10):
            if not (waiting := copy.conflicts()):
                return
            conflict, known = waiting[0], self.known(copy)
            if is_for_the_next_game(copy, conflict):
                copy.press(f"/games/{conflict.stored.number}/restore")
            picked, shown = right_answer(self.truth, copy, conflict)
            self.say(copy, f"game {conflict.stored.number}: answers {conflict.source}", picked)
            if tick(copy, conflict, picked):
                assert copy.all_records()[conflict.stored.number].game == shown.game
            self.has_all(copy, known)
        raise AssertionError(f"the {copy} keeps asking")

    def check(self):
        for copy in self.copies:
            records, changed = copy.records(), False
            held = [self.truth.game_of(record) for record in copy.all_records().values()]
            assert len(held) == len(set(held)), f"the {copy} has a game twice"
            gone = set(held) - set(map(self.truth.game_of, records.values()))
            assert gone <= self.ever_deleted
            for number, record in records.items():
                past, revision = self.past[copy, record.id], copy.stored(number).revision
                if revision not in past:
                    past[revision], changed = content(record), True
                    assert self.truth.is_in_order(record), (copy, self.truth.serials_of(record))
                    assert copy.opens(f"/games/{number}")
                    assert copy.opens(f"/games/{number}/history")
            if changed:
                database, key = self.server.database, self.server.new_table_from(copy.export())
                again = dict(games.records(database, tables.find(database, key)))
                assert contents(again) == contents(records)
            for conflict in copy.conflicts():
                if not is_for_the_next_game(copy, conflict):
                    right_answer(self.truth, copy, conflict)

    def end(self):
        """Everybody meets and answers, until all hold the best that anybody wrote."""
        self.say("the evening ends")
        if self.outbox and self.outbox.waiting:
            self.use_outbox()
        for copy in self.copies:
            for number in copy.records(deleted=True):
                copy.press(f"/games/{number}/restore")
        best = [self.known(copy) for copy in self.copies]
        for _ in range(4):
            for copy in self.copies:
                self.answer(copy)
            self.sync()
            self.answer(self.server)
            self.send_file(self.server, self.other)
            self.answer(self.server)
            self.sync()
            self.send_file(self.other, self.server)
            self.check()
            held = [{r.started: r.game for r in copy.records().values()} for copy in self.copies]
            if held[0] == held[1] == held[2] and not any(c.conflicts() for c in self.copies):
                break
        for one, other in pairwise(held):
            assert one.keys() == other.keys()
            for started, game in one.items():
                assert write_game(game) == write_game(other[started])
        for copy in self.copies:
            assert not copy.conflicts()
            self.has_all(copy, *best)
        assert not self.written(self.server, lambda deal: deal.serial in self.truth.struck)
        names = {name for game in held[0].values() for name in game.players}
        assert len(names) == len(PEOPLE), f"the standings list somebody twice: {names}"
