"""Random changes of company on a server and a kept phone, whose sheets must stay one game."""

import random

import pytest

from tests.history.copies import Copy, deal

PEOPLE = ["Anna", "Béla", "Csaba", "Dóra", "Elek"]
STEPS = 14


def send(copy, path, changes):
    """The page may be gone or may refuse, since the step is taken blindly."""
    page = copy.open(path)
    if page.status == 200 and page.forms:
        assert copy.visitor.send(page, changes).status < 500


def adjust(copy, sheet, rng):
    url = f"/api/tables/{copy.key}/games/{sheet['number']}"
    amounts = [rng.randrange(1, 30) for _ in sheet["players"]]
    body = {"id": f"d{rng.getrandbits(32)}", "deal": {"adjust": amounts}}
    revision = copy.game(sheet["number"])["revision"]
    assert copy.client.post(f"{url}/deals", json=body | {"revision": revision}).status_code < 500


def correct(copy, _sheet, rng):
    if copy.game(1).get("record", {}).get("deals"):
        copy.correct(0, deal(rng.randrange(70, 100)))


def go_on(copy, sheet, rng):
    changes = {"staying": rng.sample(sheet["players"], 2), "names-0": rng.choice(PEOPLE)}
    send(copy, f"/games/{sheet['number']}/go-on", changes)


def substitute(copy, sheet, rng):
    changes = {"old": rng.choice(sheet["players"]), "new": rng.choice(PEOPLE)}
    send(copy, f"/games/{sheet['number']}/setup/name", changes | {"only_this_game": "y"})


def redate(copy, sheet, rng):
    send(copy, f"/games/{sheet['number']}/setup/about", {"day": f"2026-02-1{rng.randrange(9)}"})


def undo(copy, sheet, _rng):
    revision = copy.game(sheet["number"])["revision"]
    page = copy.visitor.press(f"{copy.url}/games/{sheet['number']}/undo", revision=revision)
    assert page.status < 500


def assert_in_line(copy):
    sheets = {each["id"]: each for each in copy.export()["games"]}
    for later in sheets.values():
        if earlier := sheets.get(later.get("continues")):
            totals = copy.game(earlier["number"])["report"]["totals"]
            left_off = dict(zip(earlier["players"], totals, strict=True))
            carried = dict(zip(later["players"], later["deals"][0]["adjust"], strict=True))
            stayed = left_off.keys() & carried.keys()
            assert {n: carried[n] for n in stayed} == {n: left_off[n] for n in stayed}
            assert later["started"] == earlier["started"]


@pytest.mark.seeds(4)
@pytest.mark.usefixtures("seeded_ids")
def test_each_sheet_begins_where_the_one_before_left_off(app, keep, time_machine, seed):
    time_machine.move_to("2026-03-07 18:00Z", tick=False)
    rng, server = random.Random(seed), Copy.begun(app, deal(90))
    phone = keep(server)
    for _ in range(STEPS):
        time_machine.shift(90)
        copy = rng.choice([server, phone])
        step = rng.choice([adjust, correct, go_on, go_on, substitute, redate, undo])
        step(copy, rng.choice(copy.export()["games"]), rng)
        if rng.random() < 0.3:
            phone.sync()
    phone.sync()
    for _ in range(STEPS):
        if server.questions:
            server.question().answer()
            phone.sync()
    phone.sync_and_compare()
    assert_in_line(server)
