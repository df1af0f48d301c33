"""A seeded random evening. Two scorers and a watcher tap, tap twice, go back, reload, lose the
connection and return. One scorer enters every deal, and the other some of them too."""

import random

import pytest
from playwright.sync_api import expect

from scorekeeper.record import read_record
from tests.server import wait_for
from tests.simulator import record

DEALS = 7


class Scorer:
    def __init__(self, phone, rng):
        self.phone, self.page, self.rng, self.online = phone, phone.page, rng, True
        # How often it taps depends on when answers come, which must not change the evening.
        self.thumb = random.Random(rng.random())

    def connect(self, online):
        self.online = online
        self.phone.context.set_offline(not online)

    def tap(self, selector):
        tap = self.phone.double_tap if self.thumb.random() < 0.35 else self.phone.tap
        tap(f"css={selector}")

    def open_entry(self, taker):
        """The deal may be on the table already, from this phone or the other."""
        self.tap('.entry [value="view more"]')
        self.tap(self.phone.button(f"taker {taker}").removeprefix("css="))
        self.tap('#view-more [value="view counts"]')

    def stumble(self, taker):
        luck = self.rng.random()
        if luck < 0.15:
            self.page.go_back()
            self.open_entry(taker)
        elif luck < 0.3 and self.online:
            self.page.reload()
        elif luck < 0.5:
            self.connect(not self.online)

    def type(self, seat, count):
        self.tap(f"#points-{seat}")
        self.page.locator(f"#points-{seat}").select_text()
        self.phone.type_counts(count)

    def enter(self, deal, *, calmly=False):
        self.open_entry(deal["taker"])
        for seat, count in enumerate(deal["counts"]):
            self.type(seat, count)
            if not calmly:
                self.stumble(deal["taker"])
        self.tap(".go [name=do]")
        self.page.locator("#board:visible, #status [data-reason]").wait_for()
        self._leave_if_told(calmly)

    def drop_refused(self):
        """An answer that came late is shown on the board, and not in the entry."""
        if self.page.locator("#waiting [data-refused]").count():
            self.tap("#waiting li:first-child button")
            self.page.locator("#board:visible, #status [data-reason]").wait_for()
            self._leave_if_told(calmly=True)
        return not self.page.locator("#waiting li").count()

    def _leave_if_told(self, calmly):
        if self.page.locator("#status [data-reason]").count():
            # Only the second scorer can be told that the deal is written, and then leaves it.
            assert calmly, self.page.inner_text("#status")
            if not self.page.locator("#status [data-cancel]").count():
                self.tap('.entry [value="view more"]')
            self.tap("[data-cancel]:visible")
            self.page.locator("#board").wait_for()


def random_deal(rng, before):
    """With another taker than the deal `before`, so that only a deal typed twice is asked about."""
    takers = [seat for seat in range(3) if not before or seat != before[-1]["taker"]]
    return {"taker": rng.choice(takers), "counts": [rng.randint(32, 54) for _ in range(3)]}


@pytest.mark.seeds(1, most=20)
@pytest.mark.slow
def test_the_stored_game_is_what_the_table_meant(new_phone, server, seed):
    rng, meant = random.Random(seed), []
    key, watch_key = server.new_table(record([], rules={"target": 5001}))
    lead, other = (Scorer(new_phone().open_game(key), rng) for _ in range(2))
    watcher = new_phone().open_game(watch_key)

    def settle():
        totals = read_record(record(meant, rules={"target": 5001})).score.totals
        for scorer in (lead, other):
            scorer.connect(True)
        for scorer in (lead, other):
            wait_for(scorer.drop_refused, pause=0.1)
            # While a page says that there is no connection, it does not follow Undo.
            expect(scorer.page.locator("body.offline")).to_have_count(0)
        for phone in (lead.phone, other.phone, watcher):
            phone.sees_totals(*totals)
            expect(phone.page.locator("#choices a")).to_have_count(0)

    def catch_up():
        """A deal that arrives before anything is typed takes a phone back to the board."""
        online = [scorer for scorer in (lead, other) if scorer.online]
        for scorer in online:
            wait_for(scorer.drop_refused, pause=0.1)
        for scorer in online:
            written = len(server.game(key)["record"]["deals"])
            expect(scorer.page.locator("[data-deal]")).to_have_count(written)

    while len(meant) < DEALS:
        meant.append(random_deal(rng, meant))
        catch_up()
        lead.enter(meant[-1])
        luck = rng.random()
        if luck < 0.45:
            if rng.random() < 0.5:
                other.connect(not other.online)
            catch_up()
            other.enter(meant[-1], calmly=True)
        elif luck < 0.6:
            settle()
            lead.tap("#undo")
            meant.pop()
            settle()
        elif luck < 0.8:
            settle()
            lead, other = other, lead
    settle()
    stored = server.game(key)["record"]["deals"]
    assert [{"taker": deal["taker"], "counts": deal["counts"]} for deal in stored] == meant
    assert [deal["dealer"] for deal in stored] == [(2 + n) % 3 for n in range(DEALS)]
