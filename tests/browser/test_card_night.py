"""A card night of fourteen, from the sign-up list to the diplomas, with phones and paper."""

import json

import pytest
from playwright.sync_api import expect

from tests.tournament.night import names
from tests.visitor import pdf_pages

LAPTOP = {"width": 1280, "height": 720}
LATE = "Késő Kázmér"


class Organiser:
    def __init__(self, laptop, server):
        self.laptop, self.page, self.server = laptop, laptop.page, server

    def begin(self, pasted):
        self.laptop.go("/").tap("Organise a card night")
        self.page.fill("#name", "Falunap")
        self.page.select_option("[name=rounds]", "3")
        self.page.select_option("[name=turns]", "1")
        self.laptop.tap("On to the sign-up")
        self.laptop.sees("Sign up the players")
        self.path = self.page.evaluate("location.pathname")
        self.page.fill("textarea", pasted)
        self.laptop.tap("Add to the list")
        self.laptop.sees("Are these names right?")
        self.laptop.double_tap("css=[name=add]")
        self.laptop.sees("Check who is present")

    @property
    def state(self):
        return json.loads(self.server.request("GET", f"/api{self.path}")[1])

    def tables(self, round_number):
        return self.state["rounds"][round_number - 1]["tables"]

    def draw(self, seating="mixed"):
        self.laptop.double_tap(f"css=[value={seating}]")
        self.laptop.sees("Print the sheets")

    def keys(self, *entries):
        """Each is followed by Enter."""
        self.page.focus("#go-to")
        for entry in entries:
            self.page.keyboard.type(f"{entry}\n")

    def type_in(self, round_number, *numbers):
        """Lower start numbers do better."""
        for number in numbers:
            players = self.tables(round_number)[number - 1]["players"]
            self.keys(number, *(300 - 10 * player for player in players))
            self.laptop.sees("Typed in", f'[data-table="{number}"]')

    def pdf(self, words):
        address = self.laptop.control(words).get_attribute("href")
        return pdf_pages(self.server.request("GET", address, None, {"Accept-Language": "en"})[1])


@pytest.fixture
def organiser(new_phone, server):
    return Organiser(new_phone(viewport=LAPTOP), server)


@pytest.mark.slow
def test_a_night_of_fourteen(organiser, new_phone):
    laptop, everyone = organiser.laptop, [*names(13), LATE]
    organiser.begin(
        "Sorszám\tNév\n" + "".join(f"{n}.\t{name}\n\n" for n, name in enumerate(names(13), 1))
    )
    laptop.tap("css=#paid-2")
    expect(laptop.page.locator("#paid-2")).to_have_attribute("aria-pressed", "true")
    organiser.draw()
    before = [table["players"] for table in organiser.tables(1)]

    # A late arrival gets a seat, and only that table's sheet is printed again.
    laptop.tap("Entrants")
    laptop.page.fill("textarea", LATE)
    laptop.tap("Add to the list", "Propose seats")
    laptop.sees("Sheets to print again: 4.")
    laptop.tap("Save")
    laptop.sees("The seating is saved")
    assert [table["players"] for table in organiser.tables(1)] == [*before[:3], [*before[3], 14]]
    (sheet,) = organiser.pdf("Print the changed sheets (PDF)")
    assert LATE in sheet
    laptop.tap("Back to the results")
    pages = organiser.pdf("Seating and sheets (PDF)")
    for table, text in zip(organiser.tables(1), pages[-4:], strict=True):
        assert all(everyone[player - 1] in text for player in table["players"])

    # Table 2 scores on a phone, and the others on paper.
    table = organiser.tables(1)[1]
    phone = new_phone().open_game(table["key"])
    for taker in (1, 2, 0):
        phone.tap(f"css=#taker-{taker}", "css=#count")
        phone.type_counts(50, 50, 50)
        phone.step("save")
    phone.sees_totals(150, 150, 150)
    laptop.sees("Tables still out: 1, 3, 4")
    organiser.keys(1, 3100, 200, 100, 50)
    laptop.sees("These totals are unlikely")
    organiser.type_in(1, 1, 3, 4)
    laptop.sees("Every table has a result")
    expect(laptop.page.locator("[value=mixed]")).to_be_in_viewport()

    # A leaver blocks nothing, and the phone learns the next tables but not their keys.
    laptop.tap("Has someone come or left?", "css=#present-1")
    expect(laptop.page.locator("#present-1")).to_have_attribute("aria-pressed", "false")
    laptop.tap("What is next")
    organiser.draw()
    seats = {p: n for n, each in enumerate(organiser.tables(2), 1) for p in each["players"]}
    assert sorted(seats) == list(range(2, 15))
    stays = max(table["players"])
    phone.sees("Go to your next table")
    row = phone.page.get_by_role("row", name=everyone[stays - 1])
    expect(row.get_by_role("cell").last).to_have_text(str(seats[stays]))
    assert not any(each["key"] in phone.page.content() for each in organiser.tables(2))
    organiser.type_in(2, 1, 2, 3, 4)
    organiser.draw("by_rank")
    organiser.type_in(3, 1, 2, 3, 4)
    laptop.double_tap("Announce the result")
    laptop.sees("Print the ranking and the diplomas")

    # A correction of the first round reaches the ranking and the diplomas.
    def points_of_the_latecomer():
        return next(s["table_points"] for s in organiser.state["ranking"] if s["number"] == 14)

    assert points_of_the_latecomer() == 0
    laptop.tap("1")
    laptop.sees("Results of round 1")
    organiser.keys(4, 100, 110, 120, 400)
    laptop.sees("table points: 12", '[data-table="4"] label:last-child')
    assert points_of_the_latecomer() == 12
    laptop.tap("What is next")
    laptop.sees("The result is announced")
    state = organiser.state
    ranked = [everyone[each["number"] - 1] for each in state["ranking"]]
    text = " ".join(organiser.pdf("Ranking (PDF)"))
    assert (len(state["rounds"]), sorted(everyone, key=text.index)) == (3, ranked)
    diplomas = organiser.pdf("Diplomas for the first three (PDF)")
    assert len(diplomas) == sum(each["place"] <= 3 for each in state["ranking"])
    assert all(name in page for name, page in zip(ranked, diplomas, strict=False))


def test_a_query_never_moves_the_focus_and_players_move_in_place(organiser):
    laptop = organiser.laptop
    organiser.begin("\n".join(names(9)))
    organiser.draw()
    organiser.keys(2, 5120, 330, 210)
    laptop.sees("Not saved. Look at table: 2")
    laptop.page.keyboard.type("3\n420\n380\n150\n")
    laptop.sees("Typed in", '[data-table="3"]')
    assert [table["totals"] for table in organiser.tables(1)] == [None, None, [420, 380, 150]]

    laptop.page.on("dialog", lambda leaving: leaving.accept())
    before = [table["players"] for table in organiser.tables(1)]
    laptop.tap("Move players", f"css=#player-{before[0][0]}", "css=#to-2")
    laptop.sees("Sheets to print again: 1, 2.")
    laptop.double_tap("Save")
    laptop.sees("The seating is saved")
    assert [len(table["players"]) for table in organiser.tables(1)] == [2, 4, 3]
    laptop.tap("Take the last move back", "Save")
    laptop.sees("The seating is saved")
    assert [table["players"] for table in organiser.tables(1)] == before


@pytest.mark.slow
def test_what_is_being_typed_outlasts_updates_and_an_outage(organiser, new_phone, server):
    organiser.begin("\n".join(names(9)))
    organiser.draw()
    other = Organiser(new_phone(viewport=LAPTOP).go(organiser.path), server)
    other.path = organiser.path
    organiser.keys(1, 210)
    other.type_in(1, 2)
    organiser.laptop.sees("Typed in", '[data-table="2"]')
    organiser.laptop.context.set_offline(True)
    organiser.page.keyboard.type("120\n-30\n")
    organiser.laptop.sees("No connection")
    organiser.laptop.sees("Not saved yet", '[data-table="1"]')
    organiser.laptop.context.set_offline(False)
    organiser.keys(1, "", "", "")
    other.laptop.sees("Tables still out: 3")
    assert organiser.tables(1)[0]["totals"] == [210, 120, -30]

    # An empty table number leads to the first that is still out.
    organiser.keys("", 100, 200, 300)
    other.laptop.sees("Every table has a result")
    other.draw()
    organiser.laptop.sees("Results of round 2")
