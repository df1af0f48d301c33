import io
import re
import unicodedata

import pytest
from pypdf import PdfReader

from scorekeeper.pdf import documents
from scorekeeper.pdf.engine import typeset
from scorekeeper.record import read_record
from scorekeeper.resources import STATIC
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.words.rulebook import rulebook
from scorekeeper.words.voice import Voice, speaking
from tests.samples import FAILED, HANDS, LONG_NAMES, SHORT_GAME, TRICKS
from tests.server import Server
from tests.simulator import play_game, record
from tests.visitor import pdf_pages

FAMILY = ["Szentgyörgyi István", "Hőgyészi István", "Kovácsné Éva", "Kovácsné Edit"]


def sheet(game, paper="a4", **options):
    found = read_record(game)
    return typeset(documents.game_sheet(found.score, found.started, **options).html, paper)


def test_a_sheet_has_the_game_its_title_and_its_fonts():
    pdf = sheet(SHORT_GAME | {"started": "2026-03-15T23:30+01:00", "rules": {"target": 120}})
    (text,) = pdf_pages(pdf)
    for words in ("Winner: Gergő", "15 March 2026 23:30", "goes to 120"):
        assert words in text
    assert "Total 59 132 −108" in text
    assert "after the end: not counted" in text
    reader = PdfReader(io.BytesIO(pdf))
    assert reader.metadata.title == "Terc 2026-03-15 Anna, Gergő, Csaba"
    for font in reader.pages[0]["/Resources"]["/Font"].values():
        descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
        assert any(key.startswith("/FontFile") for key in descriptor)


def fonts_of(pdf):
    fonts = PdfReader(io.BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()
    return {font["/BaseFont"].partition("+")[2].split("-")[0] for font in fonts}


def test_the_hosts_fonts_serve_only_for_letters_that_ours_lack():
    with speaking(Voice("hu")):
        others = (documents.blank_sheet(LONG_NAMES), documents.rules_card(HouseRules()))
        for pdf in (sheet(SHORT_GAME), *(typeset(document.html) for document in others)):
            assert fonts_of(pdf) == {"Terc"}
    assert len(fonts_of(typeset(documents.blank_sheet(["Anna", "Դավիթ"]).html))) == 2


def sizes_of(pdf):
    """The largest size of type, in points, in which each word stands on the first page."""
    sizes = {}

    def note(text, drawing, writing, _font, size):
        for word in text.split():
            sizes[word] = max(sizes.get(word, 0), round(size * drawing[0] * writing[0], 1))

    PdfReader(io.BytesIO(pdf)).pages[0].extract_text(visitor_text=note)
    return sizes


@pytest.mark.parametrize(
    ("players", "counts"), [(2, [37, 44]), (3, [37, 44, 23]), (4, [47, 54, 33, 28])]
)
def test_a_usual_game_has_large_counts_and_running_totals(players, counts):
    deals = [{"dealer": players - 1, "taker": 1, "counts": counts}] * 9
    sizes = sizes_of(sheet(record(deals, FAMILY[:players])))
    assert sizes[str(counts[0])] >= 14
    assert sizes[str(counts[0] * 7)] >= 11


@pytest.mark.parametrize(("players", "paper"), [(2, "a4"), (3, "letter"), (4, "a4")])
@pytest.mark.parametrize("failed_taker", ["loses_count", "keeps_count"])
def test_twenty_deals_fit_one_page_and_the_chart_gives_way(players, paper, failed_taker):
    rules = {"target": 1501, "failed_taker": failed_taker}
    game = play_game(2, players, 20, rules) | {"players": LONG_NAMES[:players]}
    with speaking(Voice("hu")):
        (text,) = pdf_pages(sheet(game, paper))
    assert "×" not in text


def test_a_long_note_stands_under_its_row():
    note = "The tea was spilt over the talon, and everyone agreed to play on all the same."
    (text,) = pdf_pages(sheet(record([FAILED | {"note": note}])))
    assert f"71 71 22 22 {note}" in text


def test_a_long_game_repeats_its_headings():
    pages = pdf_pages(sheet(play_game(1, 2, 70, {"target": 5001})))
    assert len(pages) > 1
    assert all("Taker, trumps" in page for page in pages[:2])


def test_details_add_verdicts_bids_and_tricks():
    game = record([{"upcard": "7h", "bids": ["take"], "hands": HANDS, "tricks": TRICKS}])
    text = " ".join(pdf_pages(sheet(game, details=True)))
    for words in ("Void: a IX terc", "Anna: take", "alsó of hearts (leads)"):
        assert words in text


@pytest.mark.parametrize(("language", "paper"), [("en", "a4"), ("hu", "letter")])
def test_blank_sheets_and_the_rules_card_are_one_page(language, paper):
    with speaking(Voice(language)):
        card = documents.rules_card(HouseRules(target=777))
        blanks = [documents.blank_sheet(LONG_NAMES, per_page) for per_page in (1, 2)]
    for document, words in ((card, "777"), (blanks[0], "Tünde"), (blanks[1], "200")):
        (text,) = pdf_pages(typeset(document.html, paper))
        assert words in text


@pytest.mark.parametrize("language", ["en", "hu"])
def test_the_rules_card_holds_every_rule_on_its_one_page(language):
    rules = HouseRules(most_deals=12, several_out="counting_order", four_order="points")
    with speaking(Voice(language, "french")):
        pdf, sections = typeset(documents.rules_card(rules).html), rulebook(rules).values()
    (text,) = pdf_pages(pdf)
    for rule in (rule for section in sections for rule in section.rules.values()):
        assert rule.text.replace(" ", "") in unicodedata.normalize("NFKC", text).replace(" ", "")


@pytest.mark.parametrize(("per_page", "times"), [(1, 3), (2, 2)])
def test_a_blank_sheet_has_room_for_running_totals(per_page, times):
    (text,) = pdf_pages(typeset(documents.blank_sheet([""] * 3, per_page).html))
    assert text.count("total so far") == times


def test_the_routes_serve_pdfs_on_either_paper(visitor):
    table = visitor.new_table(SHORT_GAME)
    for paper, width in (("a4", 595), ("Letter", 612)):
        response = visitor.client.get(f"{table.url}/standings.pdf?paper={paper}")
        assert round(PdfReader(io.BytesIO(response.data)).pages[0].mediabox.width) == width
        assert "Gergő 112" in pdf_pages(response.data)[0]


def test_only_our_static_files_can_be_read(tmp_path, server):
    def prints_image(source):
        pdf = typeset(f'<title>t</title><img alt="x" src="{source}">')
        return bool(PdfReader(io.BytesIO(pdf)).pages[0].images)

    outside = tmp_path / "outside.png"
    outside.write_bytes((STATIC / "icon-192.png").read_bytes())
    assert prints_image("icon-192.png")
    assert not prints_image(outside.as_uri())
    assert not prints_image(f"{STATIC.as_uri()}/{'%2e%2e/' * 20}{outside.as_posix()}")
    assert not prints_image(f"{server.url}/static/any/icon-192.png")


def test_without_pango_the_app_works_and_the_pdf_says_what_to_install(tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library pango')")
    with Server(tmp_path / "data", env={"PYTHONPATH": str(tmp_path)}) as server:
        key, _ = server.new_table(SHORT_GAME)
        status, page, _ = server.request("GET", f"/t/{key}/games/1/sheet.pdf")
        assert (status, b"Pango" in page, b"install" in page) == (503, True, True)
        assert server.request("GET", f"/t/{key}/games/1")[0] == 200


@pytest.mark.parametrize(("players", "deals"), [(2, 1), (3, 12), (4, 12), (4, 20)])
def test_a_family_game_is_one_page_with_its_note_and_whole_names(players, deals):
    game = play_game(5, players, deals, {"tally": "carried", "target": 901})
    (text,) = pdf_pages(sheet(game | {"players": FAMILY[:players]}, note="At the <lake>"))
    for words in (*FAMILY[:players], "At the <lake>"):
        assert words in text
    assert "…" not in text


def test_every_figure_has_alternative_text():
    def figures(element):
        element = element.get_object()
        if isinstance(element, list):
            return [text for child in element for text in figures(child)]
        if not isinstance(element, dict):
            return []
        own = [element.get("/Alt")] if element.get("/S") == "/Figure" else []
        return own + (figures(element["/K"]) if "/K" in element else [])

    others = (documents.blank_sheet(["", ""]), documents.rules_card(HouseRules()))
    for pdf in (*(typeset(document.html) for document in others), sheet(SHORT_GAME)):
        texts = figures(PdfReader(io.BytesIO(pdf)).root_object["/StructTreeRoot"])
        assert texts
        assert all(texts)
    assert "Running totals: Anna 59, Gergő 112, Csaba −108" in texts


def test_a_blank_sheet_has_a_name_beyond_the_number_of_players_that_was_chosen(visitor):
    asked = "/blank.pdf?players=3&name=Anna&name=Gergő&name=Csaba&name=Dóra"
    (text,) = pdf_pages(visitor.client.get(asked).data)
    assert "Anna Gergő Csaba Dóra" in text


@pytest.mark.parametrize(
    ("asked", "columns"),
    [
        ("", ["", "", ""]),
        ("players=2&name=&name=&name=&name=", ["", ""]),
        ("players=2&name=Anna&name=Gergő&name=+&name=", ["Anna", "Gergő"]),
        ("players=4&name=Anna", ["Anna", "", "", ""]),
        ("players=3&name=&name=Gergő&name=&name=", ["", "Gergő", ""]),
        ("players=2&name=Anna&name=&name=&name=Dóra", ["Anna", "", "", "Dóra"]),
        ("name=Anna&name=Gergő", ["Anna", "Gergő", ""]),
    ],
)
def test_each_name_keeps_its_column_on_a_blank_sheet(visitor, asked, columns):
    html = visitor.client.get(f"/blank.pdf?page&{asked}").text
    row = html.partition('<td class="margin"></td>')[2].partition("</tr>")[0]
    assert re.findall(r"<t[dh][^>]*>([^<]*)", row) == columns


def test_the_blank_sheets_form_keeps_a_name_in_its_field(visitor):
    assert 'id="name-1" value="Gergő"' in visitor.client.get("/blank?name=&name=Gergő").text
    assert visitor.get("/blank?name=Anna").fields["players"] == "3"


def test_a_fifth_name_for_a_blank_sheet_is_refused(visitor):
    refused = visitor.get("/blank.pdf?name=A&name=B&name=C&name=D&name=E")
    assert refused.status == 422
    assert "2 to 4 names, not 5" in refused.text
