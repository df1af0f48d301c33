"""A backup holds the whole table, a join counts a result once, and a deleted table comes back."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.storage import tables
from tests.history.copies import WINNING, Copy, Outbox, deal, upload
from tests.samples import FAILED
from tests.visitor import Visitor, counts


@pytest.fixture
def table(app):
    return Copy.begun(app, FAILED, WINNING, started="2026-03-07T19:00Z")


def pages(table):
    """The text of every page that links lead to within the table, but for History's."""
    found, waiting = {}, ["", "/latest"]
    while waiting:
        if (path := waiting.pop()) in found or re.search(
            r"\.(pdf|csv|json)|history|share|hand", path
        ):
            continue
        page = table.open(path)
        found[path] = re.sub(r"Undo (Deal \d+ )?", "", page.text)
        links = (attrs.get("href", "") for tag, attrs in page.tags if tag == "a")
        paths = (link.removeprefix(table.url) for link in links if link.startswith(table.url))
        waiting += [re.split(r"[?&]back=|#", each)[0] for each in paths]
    return {re.sub(r"choices/\d+", "choices", path): text for path, text in found.items()}


def test_a_backup_shows_the_same_on_every_page_of_an_empty_server(table, make_app):
    table.form("/settings", title="Vasárnap", zone="Europe/Budapest")
    table.form("/evenings/2026-03-07/settle", per_game="100", unit="Ft")
    table.form("/paper", counts(510, 2, 3), day="2026-03-14")
    table.form("/evenings/2026-03-14/settle", per_game="500", unit="Ft")
    table.press("again")
    table.write(FAILED, number=3)
    table.form("/games/3/go-on", {"staying": ["Anna", "Béla", "Csaba"], "names-0": "Dóra"})
    table.rename("Béla", "Béla bácsi")
    table.press("again", 2)
    table.form("/new", {"names-3": "", "first_dealer": "0"})
    number = int(table.open("/latest").path.rsplit("/", 1)[1])
    offline = Outbox(table, number).add(deal(40))
    table.write(deal(50), number=number)
    offline.deliver()
    body = {"revision": table.game(number)["revision"], "deal": {"taker": 1, "trump": "hearts"}}
    table.client.put(f"/api/tables/{table.key}/games/{number}/playing", json=body)
    assert table.questions
    assert "but History and the deleted games" in table.open().text

    visitor = Visitor(make_app())
    key = upload(visitor, table.export()).path.split("/")[2]
    assert pages(Copy(visitor, key)) == pages(table)


def test_the_same_result_in_two_tables_counts_once_after_a_join(app, table):
    other = Copy.begun(app, players=["Csaba", "Bela", "Anna"])
    for _twice in range(2):
        table.form("/paper", counts(510, 2, 3), day="2020-03-15")
    for day in ("2020-03-15", "2020-03-22"):
        other.form("/paper", counts(3, 2, 510), day=day)
    other.form("/paper", counts(*table.totals[::-1]), day="2026-03-07")
    table.visitor.send(table.form("/join", link=other.url))
    assert "Anna 4 of 4 won" in table.open().text
    assert "Anna 600" not in table.open("/deleted").text
    assert len(re.findall("Winner", table.open("/deleted").text)) == 2


def test_a_deleted_tables_link_brings_it_back(app, table):
    before, visitor = table.export(), table.visitor
    table.open()
    start = table.form("/delete")
    assert "Deleted tables Anna, Béla, Csaba" in start.text
    assert table.client.get(table.api).status_code == 404
    watched = visitor.get(f"/t/{table.watch_key}")
    assert (watched.status, watched.forms, table.key in watched.html) == (404, [], False)
    assert visitor.press(f"/t/{table.watch_key}/restore").status == 403
    data = app.extensions["scorekeeper"].settings.data
    listed = CliRunner().invoke(main, ["tables", "--data", str(data)]).output
    assert "deleted, and can be brought back" in listed
    assert table.key in listed
    offer = visitor.get("/open", query_string={"link": table.game_url})
    assert offer.response.mimetype == "text/html"
    assert [visitor.send(offer).path for _tap in range(2)] == [table.url] * 2
    assert table.export() == before


def test_a_joined_tables_link_brings_it_back_too_and_hides_no_other_table(app, table):
    joined, apart = (Copy.begun(app, players=[name, "Éva"]) for name in ("Feri", "Gizi"))
    visitor = table.visitor
    for each in (joined, apart):
        visitor.get(each.url)
    visitor.send(table.form("/join", link=joined.url))
    assert "Gizi" in table.form("/delete").text
    for each in (joined, table):
        assert "can be brought back" in each.open().text
    assert "Feri" in joined.visitor.send(joined.open()).text


@pytest.mark.parametrize(("days", "is_kept"), [(29, True), (31, False)])
def test_after_thirty_days_it_is_gone_for_good(app, table, days, is_kept):
    own = tables.find(app.extensions["scorekeeper"].database, table.key)
    tables.update(own, deleted=(datetime.now(UTC) - timedelta(days=days)).isoformat())
    assert ("can be brought back" in table.open().text) is is_kept
    assert bool(own.value("SELECT count(*) FROM games WHERE table_id = :table")) is is_kept
