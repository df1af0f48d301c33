from scorekeeper import limits
from tests.samples import HANDS, MADE, TRICKS
from tests.simulator import record
from tests.visitor import pdf_pages

PLAYED = {"dealer": 2, "upcard": "7h", "bids": ["take"], "hands": HANDS, "tricks": TRICKS}


def test_too_many_details_are_refused_and_the_plain_sheet_prints(visitor):
    game = visitor.new_table(record([PLAYED] * 101)).url + "/games/1"
    refused = visitor.client.get(f"{game}/sheet.pdf?details=1")
    assert (refused.status_code, "at most 100 deals" in refused.text) == (413, True)
    assert visitor.client.get(f"{game}/sheet.pdf").mimetype == "application/pdf"


def test_deals_without_details_do_not_count(visitor, monkeypatch):
    monkeypatch.setattr(limits, "PDF_DETAILED_DEALS", 1)
    game = visitor.new_table(record([PLAYED, MADE])).url + "/games/1"
    assert visitor.client.get(f"{game}/sheet.pdf?details=1").mimetype == "application/pdf"


def test_long_standings_are_cut_and_say_so(visitor, monkeypatch):
    monkeypatch.setattr(limits, "PDF_STANDINGS_ROWS", 2)
    table = visitor.new_table(record([]))
    (text,) = pdf_pages(visitor.client.get(f"{table.url}/standings.pdf").data)
    assert "At most 2 players and games" in text
    assert (text.count("Anna"), text.count("Csaba")) == (2, 1)
