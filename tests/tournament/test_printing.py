import csv
import io
import re

import pytest
from pypdf import PdfReader

from scorekeeper.web.table.share import qr_code
from tests.tournament.night import Night, names
from tests.visitor import Visitor, pdf_pages

HOSTILE = ["<b>Éva</b>", '=SUM(1;"2")', "{{ x }} &amp;"]
LONG_NAMES = [letter * 40 for letter in "WMÖH"]
LONG_TITLE = "A Kiskunfélegyházi Őszirózsa Nyugdíjasklub XXV. jubileumi karácsonyi tercversenye"[
    :80
]
SHEETS = "/rounds/1/sheets.pdf"


def pages(night, path):
    answer = night.client.get(night.url + path)
    assert answer.mimetype == "application/pdf", answer.text
    return pdf_pages(answer.data)


def as_page(night, path):
    """The same document, with no wait for the typesetter."""
    return night.visitor.get(night.url + path + ("&page" if "?" in path else "?page"))


def played(visitor, players, totals, **setup):
    """One table. `totals` go by start number."""
    night = Night(visitor, players, **setup)
    (seated,) = night.draw()
    night.type_in(1, [totals[number - 1] for number in seated])
    return night


def test_a_rounds_sheets_use_none_of_the_hosts_fonts(visitor):
    night = Night(visitor, 3)
    night.draw()
    for page in PdfReader(io.BytesIO(night.client.get(night.url + SHEETS).data)).pages:
        assert all("+Terc-" in font["/BaseFont"] for font in page["/Resources"]["/Font"].values())


def test_a_round_has_the_seating_and_a_sheet_for_each_table(app):
    entrants = ["Csaba", "Ödön", "Cukor", "Ottó", "Ádám", "Zsófi", "Zoltán"]
    night = Night(Visitor(app, "hu"), entrants)
    seating = [[entrants[number - 1] for number in table] for table in night.draw()]
    by_name, by_table, *sheets = pages(night, SHEETS)
    at = {name: number for number, table in enumerate(seating, 1) for name in table}
    in_order = ("Ádám", "Cukor", "Csaba", "Ottó", "Ödön", "Zoltán", "Zsófi")
    assert " ".join(f"{name} {at[name]}" for name in in_order) in by_name
    for number, (table, sheet) in enumerate(zip(seating, sheets, strict=True), 1):
        assert f"{number}. asztal {' '.join(table)}" in by_table
        assert f"{number}. asztal 1. forduló Téli tercbajnokság" in sheet
        assert f"Első osztó: {table[0]}" in sheet
        for name in table:
            assert re.search(rf"{name} ?Rajtszám: {entrants.index(name) + 1}", sheet)
        dealers = " ".join(f"{deal}. {name}" for deal, name in enumerate(table * 3, 1))
        assert f"{dealers} Büntetés Összpont Helyezési pont Aláírás" in sheet


def test_the_codes_lead_to_the_watchers_page_and_to_each_tables_own_game(make_app):
    root = "https://terc.example"
    night = Night(Visitor(make_app(public_url=root)), 6)
    night.draw()
    links = [f"{root}/tournaments/{night.watch_key}"] * 2
    links += [f"{root}/t/{table['key']}/games/1" for table in night.tables()]
    drawn = re.compile(r'class="qrline"[^>]* d="([^"]+)"')
    printed = as_page(night, SHEETS).response.text
    assert drawn.findall(printed) == [drawn.search(qr_code(link))[1] for link in links]


def test_chosen_tables_are_printed_alone_with_their_penalties(visitor):
    night = Night(visitor, 9)
    night.draw()
    assert night.table(3).add("late", {"adjust": [0, -25, 0]}).status_code == 201
    answer = visitor.client.get(f"{night.url}{SHEETS}?table=3&table=1&table=3&paper=letter")
    first, third = pdf_pages(answer.data)
    assert "Table 1" in first
    assert "Penalty Total points" in first
    assert "Table 3" in third
    assert "Penalty −25 Total points" in third
    assert PdfReader(io.BytesIO(answer.data)).pages[0].mediabox.width == 612


@pytest.mark.parametrize(("turns", "lines"), [(10, 40), (5, 20), (None, 16)])
def test_a_sheet_is_one_page_with_the_longest_names(visitor, turns, lines):
    night = Night(visitor, LONG_NAMES, turns=turns, name=LONG_TITLE)
    night.draw()
    (page,) = PdfReader(io.BytesIO(visitor.client.get(f"{night.url}{SHEETS}?table=1").data)).pages
    above_the_totals = page.extract_text(extraction_mode="layout").partition("Penalty")[0]
    numbers = re.findall(r"(\d+)\. *[WMÖH]{3}", above_the_totals)
    assert sorted(map(int, numbers)) == list(range(1, lines + 1))


def test_the_ranking_gives_each_tie_break_and_keeps_names_as_text(visitor):
    night = played(visitor, [*HOSTILE, "Dóra"], [300, 300, 100, -40])
    night.send("POST", "/players", name="Késő")
    night.send("PUT", "/players/5", present=False)
    (seated,) = night.draw()
    night.type_in(1, [{1: 200, 2: 200, 3: 250, 4: 400}[number] for number in seated])
    night.announce()
    (text,) = pages(night, "/ranking.pdf")
    assert "Final ranking Téli" in text
    assert (
        '1. <b>Éva</b> shared place 10 2 12 500 1. =SUM(1;"2") '
        "shared place 10 2 12 500 3. Dóra decided by total 0 12 12 360 4. {{ x }} &amp;"
        " decided by total 4 8 12 350 Késő has not played – – 0 0"
    ) in text


def test_the_ranking_is_final_only_at_the_end(visitor):
    night = Night(visitor, 3)
    assert "Ranking · before the first round" in as_page(night, "/ranking.pdf").text
    night.draw()
    assert "Ranking · during round 1" in as_page(night, "/ranking.pdf").text
    night.finish_round()
    assert "Ranking · after round 1" in as_page(night, "/ranking.pdf").text
    night.draw()
    assert "Final" not in as_page(night, "/ranking.pdf").text


def test_diplomas_go_to_the_first_three_places_shared_ones_included(visitor):
    entrants = [LONG_NAMES[0], *HOSTILE]
    night = played(visitor, entrants, [400, 300, 100, 100], name=LONG_TITLE, rounds=1)
    night.announce()
    places = ["First place A", "Second place A", "Third place (shared)", "Third place (shared)"]
    for text, name, place in zip(pages(night, "/diplomas.pdf"), entrants, places, strict=True):
        assert name.replace(" ", "") in text.replace(" ", "")
        assert all(words in text for words in (place, LONG_TITLE, "Organiser"))


def test_more_diplomas_go_only_to_those_with_a_result(visitor):
    night = played(visitor, 4, [400, 300, 200, -100], rounds=1)
    night.announce()
    night.send("POST", "/players", name="Késő")
    for query, count in (("", 3), ("?places=1", 1), ("?places=300", 4)):
        text = as_page(night, f"/diplomas.pdf{query}").text
        assert [name for name in [*names(4), "Késő"] if name in text] == names(count)


def test_diplomas_that_are_asked_for_early_offer_the_announcement(visitor):
    night = played(visitor, 3, [300, 200, 100], rounds=4)
    offer = as_page(night, "/diplomas.pdf?places=1")
    assert offer.status == 409
    assert f"Rounds played: 1 of 4. 1. {names(1)[0]}" in offer.text
    answer = visitor.client.post(offer.forms[0]["action"], data=offer.fields)
    assert answer.location == f"{night.url}/diplomas.pdf?places=1"
    assert "First place" in as_page(night, "/diplomas.pdf").text


def test_an_emptied_result_of_an_earlier_round_holds_the_diplomas_up(visitor):
    night = played(visitor, 3, [300, 200, 100])
    night.draw()
    night.finish_round()
    night.announce()
    night.type_in(1, None, round_number=1)
    for path in ("/diplomas.pdf", ""):
        assert "mark the table as not played. Round 1, table 1" in as_page(night, path).text
    assert "Final" not in as_page(night, "/ranking.pdf").text
    night.announce(False)
    assert night.send("PUT", "/announced", announced=True).json["error"]["code"] == "round_open"


def test_the_results_as_csv(visitor):
    night = played(visitor, HOSTILE, [300, -40, 100])
    night.draw()
    night.send("POST", "/players", name="Késő")
    answer = visitor.client.get(f"/tournaments/{night.watch_key}/results.csv")
    headings, *rows = csv.reader(io.StringIO(answer.data.decode("utf-16")), dialect="excel-tab")
    assert headings[:5] == ["Place", "Start number", "Name", "Table points", "Total points"]
    assert headings[8:] == ["Round 2: Table", "Round 2: Total points", "Round 2: Table points"]
    assert rows == [
        ["1", "1", HOSTILE[0], "12", "300", "1", "300", "12", "1", "", ""],
        ["2", "3", HOSTILE[2], "6", "100", "1", "100", "6", "1", "", ""],
        ["3", "2", f"'{HOSTILE[1]}", "0", "-40", "1", "-40", "0", "1", "", ""],
        ["", "4", "Késő", "0", "0", "", "", "", "", "", ""],
    ]


def test_a_watcher_prints_only_the_ranking_and_finds_the_way_back(visitor):
    night = played(visitor, 3, [300, 200, 100])
    night.url = f"/tournaments/{night.watch_key}"
    assert [as_page(night, path).status for path in (SHEETS, "/diplomas.pdf")] == [403, 403]
    html = as_page(night, "/ranking.pdf").response.text
    assert f'<a href="{night.url}">' in html
    assert night.key not in html
    stylesheet = re.search(r'href="([^"]*tournament/print.css[^"]*)"', html)[1]
    assert visitor.client.get(stylesheet, buffered=True).status_code == 200


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/rounds/2/sheets.pdf", 404, "Round 2 has not been drawn"),
        (f"{SHEETS}?table=2", 404, "no table 2"),
        (f"{SHEETS}?table=one", 422, "“one”"),
        ("/diplomas.pdf", 409, "after the result is announced"),
        ("/diplomas.pdf?places=0", 422, "1 … 300"),
    ],
)
def test_what_cannot_be_printed_is_refused(visitor, path, status, words):
    night = Night(visitor, 3)
    night.draw()
    refused = visitor.get(night.url + path)
    assert refused.status == status
    assert words in refused.text
