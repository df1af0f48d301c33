"""An evening at one table, written down in three copies and an outbox by careless scorers.

Whoever answers a question knows what was played. Each thing on a sheet has a rank, and a higher
one is nearer to the truth: a deal is mistyped or right, and each new name or target is higher than
the last. Copies that meet must keep every deal once, in order, and each thing at its higher rank.
"""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from tests.history.copies import PLAYERS, Outbox, accepted

MISTYPED, RIGHT = 0, 1
# Six ordinary deals stay below every target, and a winning deal passes it by itself.
TARGET, _MOST_DEALS, _MOST_GAMES = 801, 6, 3


class Typed(NamedTuple):
    """A deal as somebody wrote it. Two different deals have no count in common."""

    serial: int
    rank: int
    # None for the line by which the table ends a game.
    taker: str | None
    counts: dict[str, int]

    def among(self, people):
        if self.taker is None:
            return {"adjust": [0, 0, 0], "ends": True}
        return {"taker": people.index(self.taker), "counts": [self.counts[each] for each in people]}

    def __repr__(self):
        return f"deal {self.serial}{' (mistyped)' * (self.rank == MISTYPED)}"


def people_in(game):
    """A new name is the old one with a number."""
    return [name.split()[0] for name in game["players"]]


def number_in(text):
    return int(re.search(r"\d+|$", text)[0] or 0)


class Evening:
    def __init__(self, server, phone, rng, clock):
        self.rng, self.clock = rng, clock
        self.server, self.phone, self.other = server, phone, server.copy()
        self.copies = [server, phone, self.other]
        self.names = dict(zip(self.copies, ("server", "phone", "other table"), strict=True))
        self.outbox = self.on_its_way = None
        # When each game began, and by serial each deal as it was played.
        self.beginnings, self.played = [datetime.now(UTC)], []
        self.deals_in_game, self.is_over, self.changes = 0, False, 0
        # The serials of deals that were written but never played, and of those removed since.
        self.strays, self.struck = set(), set()
        self._typed, self._endings, self._targets = {}, {}, set()

    def say(self, copy, *words):
        """Pytest shows the evening's story if it goes wrong."""
        print(self.names.get(copy, copy), *words)

    # What the copies hold

    @property
    def game(self):
        return len(self.beginnings) - 1

    def index_of(self, game):
        started = datetime.fromisoformat(game["started"])
        return sum(each <= started for each in self.beginnings) - 1

    def games(self, copy):
        exported = copy.export()["games"]
        found = {self.index_of(game): game for game in exported}
        assert len(found) == len(exported), f"the {self.names[copy]} has a game twice"
        return found

    def deals_of(self, game):
        found = []
        for each in game["deals"]:
            if each.get("ends"):
                found.append(self._endings[self.index_of(game)])
                continue
            found.append(typed := self._typed[frozenset(each["counts"])])
            assert each.items() >= typed.among(people_in(game)).items(), "seats are mixed up"
        return found

    def known(self, copy):
        """The highest rank of each thing that is on a sheet or waits in a question."""
        found = {}
        for index, game in self.games(copy).items():
            for version in (game, *game.get("waiting", ())):
                names = {name.split()[0]: number_in(name) for name in version["players"]}
                deals = {each.serial: each.rank for each in self.deals_of(version)}
                found = best_of(found, names, deals)
                # A target that the game has only inherited may yield to another copy's.
                if (index, target := version["rules"]["target"]) in self._targets:
                    found = best_of(found, {f"target {index}": target})
        return found

    def check_has(self, copy, wanted):
        known = self.known(copy)
        lost = {thing for thing, rank in wanted.items() if known.get(thing, -1) < rank}
        assert not lost - self.struck, f"the {self.names[copy]} has lost {lost - self.struck}"

    def check_order(self):
        for copy in self.copies:
            for game in self.games(copy).values():
                serials = [each.serial for each in self.deals_of(game)]
                assert serials == sorted(set(serials)), f"on the {self.names[copy]}"

    def running(self, copy):
        """The game on the table, unless this copy lacks it or has its end."""
        game = self.games(copy).get(self.game)
        return game if game and copy.game(game["number"])["report"]["winner"] is None else None

    # What happens at the table

    def step(self):
        steps = [self.play] * 7 + [self.send_file, self.sync, self.answer] * 3
        steps += [self.correct, self.use_outbox, self.play_again, self.half_sync] * 2
        steps += [self.reseat, self.rename, self.change_rules, self.stray, self.end_here]
        steps += [self.undo_and_redo, self.delete_and_restore]
        self.clock.shift(120)
        self.rng.choice(steps)(self.rng.choice(self.copies))
        self.check_order()

    def new_deal(self, *, wins=False):
        serial, taker = len(self.played), self.rng.choice(PLAYERS)
        others = [each for each in PLAYERS if each != taker]
        counts = dict(zip(others, (45 + serial, 44 - serial), strict=True))
        counts[taker] = (900 if wins else 75) + serial
        self.played.append(self._noted(Typed(serial, RIGHT, taker, counts)))
        self.deals_in_game, self.is_over = self.deals_in_game + 1, wins
        return self.played[-1]

    def mistyped(self, deal):
        counts = deal.counts | {deal.taker: deal.counts[deal.taker] + self.rng.choice([30, 31])}
        return self._noted(deal._replace(rank=MISTYPED, counts=counts))

    def _noted(self, deal):
        self._typed[frozenset(deal.counts.values())] = deal
        return deal

    def change(self, copy, game, act, *words):
        """Sometimes it is undone at once, which gives exactly what was. Returns if it stands."""
        number, before = game["number"], copy.game(game["number"])
        self.say(copy, f"game {number}:", *words)
        act()
        if copy.game(number)["revision"] != before["revision"] + 1 or self.rng.random() > 0.15:
            return True
        self.say(copy, "undoes it")
        copy.press("undo", number)
        assert copy.record(number) == before["record"]
        return False

    def play(self, copy):
        if self.is_over:
            self.play_again(copy)
            return
        deal = self.new_deal(wins=self.deals_in_game >= _MOST_DEALS or self.rng.random() < 0.15)
        for scorer in self.rng.sample([*self.copies, "outbox"], self.rng.choice([1, 2, 2, 3])):
            typed = self.mistyped(deal) if self.rng.random() < 0.25 else deal
            if scorer != "outbox":
                self.write(scorer, typed)
            elif self.outbox and self.outbox.game == self.game:
                self.say(scorer, "holds", typed)
                self.outbox.browser.add(typed.among(self.outbox.people))
                self.outbox.ranks[typed.serial] = typed.rank

    def write(self, copy, deal):
        game = self.running(copy)
        if game and deal not in self.deals_of(game):
            new, number = deal.among(people_in(game)), game["number"]
            self.change(copy, game, lambda: copy.write(new, number=number), "writes", deal)

    def written(self, copy):
        return [
            (game, place, deal)
            for game in self.games(copy).values()
            for place, deal in enumerate(self.deals_of(game))
        ]

    def correct(self, copy):
        if wrong := [each for each in self.written(copy) if each[2].rank == MISTYPED]:
            game, place, deal = self.rng.choice(wrong)
            right = self.played[deal.serial].among(people_in(game))
            number = game["number"]
            self.change(copy, game, lambda: copy.correct(place, right, number), "corrects", deal)

    def stray(self, copy):
        """Removes a deal that was never played, or else writes one."""
        if found := [each for each in self.written(copy) if each[2].serial in self.strays]:
            game, place, deal = found[0]
            if self.change(copy, game, lambda: copy.remove(place, game["number"]), "removes", deal):
                self.struck.add(deal.serial)
        elif not self.is_over and self.deals_in_game < _MOST_DEALS:
            self.strays.add((deal := self.new_deal()).serial)
            self.write(copy, deal)

    def end_here(self, _copy):
        """The table stops early, or a scorer who has missed a deal ends a game that is over."""
        if self.game not in self._endings:
            self.played.append(Typed(len(self.played), RIGHT, None, {}))
            self._endings[self.game], self.is_over = self.played[-1], True
        for copy in self.rng.sample(self.copies, 2):
            self.write(copy, self._endings[self.game])

    def set_up(self, copy, page, fields):
        if game := self.games(copy).get(self.game):
            self.change(copy, game, lambda: copy.setup(page, fields, game["number"]), page, fields)

    def reseat(self, copy):
        order = self.rng.sample(range(3), 3)
        self.set_up(copy, "seating", {f"order-{place}": seat for place, seat in enumerate(order)})

    def change_rules(self, copy):
        self.changes += 1
        self._targets.add((self.game, TARGET + self.changes))
        self.set_up(copy, "rules", {"target": TARGET + self.changes})

    def rename(self, copy):
        self.changes += 1
        old = self.rng.choice(copy.players()[0])
        self.say(copy, "renames", old)
        copy.rename(old, f"{old.split()[0]} {self.changes}")

    def play_again(self, _copy):
        """Each copy that has the last game's end may begin the next game by itself."""
        if self.is_over and len(self.beginnings) < _MOST_GAMES:
            self.beginnings.append(datetime.now(UTC).replace(microsecond=0))
            self.deals_in_game, self.is_over = 0, False
        for copy in self.rng.sample(self.copies, 2):
            games = self.games(copy)
            last = games.get(self.game - 1)
            if self.game in games or not last:
                continue
            if copy.game(last["number"])["report"]["winner"] is not None:
                self.say(copy, "plays again")
                self.clock.shift(3)
                copy.press("again", last["number"])

    def undo_and_redo(self, copy):
        """Back through the last changes, merges among them, and forward again."""
        number, records = self.rng.choice(list(self.games(copy).values()))["number"], []
        for _ in range(self.rng.randint(1, 3)):
            before = copy.game(number)
            copy.visitor.press(f"{copy.url}/games/{number}/undo", revision=before["revision"])
            if copy.game(number)["revision"] > before["revision"]:
                records.append(before["record"])
        self.say(copy, f"game {number}: undoes and redoes {len(records)} changes")
        for record in reversed(records):
            copy.press("redo", number)
            assert copy.record(number) == record

    def delete_and_restore(self, copy):
        number = self.rng.choice(list(self.games(copy).values()))["number"]
        self.say(copy, f"game {number}: deletes and restores it")
        for button in ("delete", "restore"):
            copy.press(button, number)

    # How the copies meet

    def send_file(self, copy, source=None):
        source = source or self.rng.choice([each for each in self.copies if each is not copy])
        self.say(copy, "imports the file of the", self.names[source])
        wanted = best_of(self.known(copy), self.known(source))
        accepted(copy.take(source))
        self.check_has(copy, wanted)

    def sync(self, _copy=None):
        self.say(self.phone, "syncs")
        wanted, self.on_its_way = best_of(self.known(self.server), self.known(self.phone)), None
        self.phone.sync()
        for copy in (self.server, self.phone):
            self.check_has(copy, wanted)

    def half_sync(self, _copy):
        """The answer comes late, or never."""
        self.say(self.phone, "hears an answer" if self.on_its_way else "sends")
        if self.on_its_way:
            self.phone.hear(*self.on_its_way)
        self.on_its_way = None if self.on_its_way else self.phone.send()

    def use_outbox(self, copy):
        """A browser loses its signal, or gets it back. On the phone, an entry stays open."""
        outbox, self.outbox = self.outbox, None
        if outbox and outbox.ranks:
            self.say("outbox", "is delivered")
            wanted = best_of(self.known(outbox.copy), outbox.ranks)
            for _ in range(self.rng.choice([1, 1, 2])):
                outbox.browser.deliver()
            self.check_has(outbox.copy, wanted)
        elif game := self.running(copy):
            self.say("outbox", "goes offline from the", self.names[copy])
            browser = Outbox(copy, game["number"])
            self.outbox = _Offline(browser, copy, self.game, people_in(game), {})

    def answer(self, copy):
        for _ in range(10):
            if not copy.questions:
                return
            question, known = copy.question(), self.known(copy)
            assert question.picks, f"the {self.names[copy]} has a question with nothing to ask"
            self._put_in_order(question)
            rows = self._rows(question)
            picks = self._true_picks(rows)
            self.say(copy, "answers", *zip(rows, picks, strict=True))
            question.answer(*picks)
            self.check_has(copy, known)
        raise AssertionError(f"the {self.names[copy]} keeps asking")

    def _rows(self, question):
        """For each row, what its picks stand for: a deal, or words about the set-up."""

        def meant(shown):
            if isinstance(shown, tuple):
                return self._typed[frozenset(shown)]
            return Typed(len(self.played), RIGHT, None, {}) if "ended" in shown else shown

        return [{pick: meant(shown) for pick, shown in row.items()} for row in question.sides]

    def _put_in_order(self, question):
        for _ in range(30):
            rows = self._rows(question)
            serials = [[each.serial for each in _deals_in(row).values()] for row in rows]
            late = (
                index for index in question.movable if min(serials[index]) < min(serials[index - 1])
            )
            if (index := next(late, None)) is None:
                return
            question.move_up(index)

    def _true_picks(self, rows):
        best = {}
        for deal in (deal for row in rows for deal in _deals_in(row).values()):
            if deal.serial not in self.struck and deal.rank >= best.get(deal.serial, deal).rank:
                best[deal.serial] = deal
        picks = []
        for row in rows:
            if not (deals := _deals_in(row)):
                picks.append(max(row, key=lambda pick, row=row: number_in(row[pick])))
                continue
            # Each deal is ticked once, where it is first offered.
            true = [
                pick
                for pick, deal in deals.items()
                if best.get(deal.serial) == deal and best.pop(deal.serial)
            ]
            if len(true) == 2:
                true = ["both" if deals["ours"].serial < deals["theirs"].serial else "swapped"]
            picks.append(true[0] if true else None)
        return picks

    def end(self):
        """Everybody meets and answers, and then all hold the best that anybody wrote."""
        self.say("the evening", "ends")
        if self.outbox and self.outbox.ranks:
            self.use_outbox(self.server)
        best = best_of(*map(self.known, self.copies))
        self.sync()
        self.send_file(self.server, self.other)
        self.answer(self.server)
        self.sync()
        self.send_file(self.other, self.server)
        self.check_order()
        sheets = [{i: _sheet(game) for i, game in self.games(c).items()} for c in self.copies]
        assert sheets[0] == sheets[1] == sheets[2]
        for copy in self.copies:
            assert not copy.questions, f"the {self.names[copy]} still asks"
            self.check_has(copy, best)
        assert not self.struck & {deal.serial for _, _, deal in self.written(self.server)}
        assert self.phone.unsent is None


class _Offline(NamedTuple):
    browser: Outbox
    copy: object
    game: int
    people: list[str]
    ranks: dict[int, int]


def best_of(*ranks):
    things = {thing for each in ranks for thing in each}
    return {thing: max(each.get(thing, -1) for each in ranks) for thing in things}


def _deals_in(row):
    return {pick: each for pick, each in row.items() if isinstance(each, Typed)}


def _sheet(game):
    return {key: game[key] for key in ("started", "players", "first_dealer", "rules", "deals")}
