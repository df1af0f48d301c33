"""The book's records, a player's page, and the year's book."""

import io
import json
from datetime import date, timedelta

import pytest
from pypdf import PdfReader

from scorekeeper import limits
from tests.samples import FAILED, LONG_NAMES, MADE, WITH_MELDS
from tests.simulator import record
from tests.visitor import Page, pdf_pages

ANNAS = {"taker": 0, "counts": [110, 30, 22]}
GERGOS = {"taker": 1, "counts": [10, 130, 22]}
KVINT = {
    "taker": 0,
    "trump": "hearts",
    "card_points": [100, 30, 20],
    "last_trick": 0,
    "melds": [{"player": 0, "kind": "run", "length": 5, "top": "A", "suit": "bells"}],
}
# Anna wins in five deals, and is never behind.
PLAIN = record([ANNAS] * 5)


def on_paper(*totals, **more):
    return record([{"adjust": list(totals), "ends": True}], **more)


def table_of(visitor, games):
    """A game without a date of its own is played on the next Sunday from 4 January 2026."""
    sundays = (date(2026, 1, 4) + timedelta(weeks=week) for week in range(len(games)))
    dated = [{"started": f"{d}T19:00:00Z"} | game for d, game in zip(sundays, games, strict=True)]
    table = {"format": "terc-table", "version": 1, "timezone": "UTC", "games": dated}
    file = (io.BytesIO(json.dumps(table).encode()), "table.json")
    page = visitor.send(visitor.get("/import"), file=file)
    assert page.status == 200, page.text
    return page.path


def links(page, part):
    return [attrs["href"] for tag, attrs in page.tags if tag == "a" and part in attrs["href"]]


def test_each_record_has_its_holder_its_date_and_its_link(visitor):
    comeback = record([GERGOS, FAILED, GERGOS, WITH_MELDS, KVINT, KVINT, ANNAS])
    url = table_of(visitor, [PLAIN, comeback, record([GERGOS] * 4)])
    page = visitor.get(links(visitor.get(url), "/records")[0])
    second = "11 January 2026 · Game 2"
    for line in (
        f"Highest count 210 points Anna {second}",
        f"Rarest meld four X Anna {second}",
        f"Worst bukás −130 points Csaba {second}",
        f"Greatest comeback from 382 behind Anna {second}",
        "Quickest win 501 in 4 deals Gergő 18 January 2026 · Game 3",
        f"Longest streak 2 wins in a row Anna {second}",
    ):
        assert line in page.text
    count, meld, bukas, *games = links(page, "/games/")
    assert meld == bukas
    assert "Deal 5" in visitor.get(count).text
    assert "Deal 4" in visitor.get(bukas).text
    assert games == [f"{url}/games/{number}" for number in (2, 3, 2)]


@pytest.mark.parametrize(
    "shortcut",
    [
        record([GERGOS, KVINT]),
        on_paper(100, 600, 0),
        record([{"adjust": [300, 0, 0]}, *[GERGOS] * 4]),
        record([ANNAS, GERGOS, {"adjust": [0, 0, 0], "ends": True}]),
        record([GERGOS] * 2, rules={"most_deals": 2}),
        record([GERGOS], rules={"target": 101}),
    ],
    ids=["unfinished", "from paper", "carried over", "ended early", "most deals", "low target"],
)
def test_a_shortcut_is_neither_a_quick_win_nor_a_comeback(visitor, shortcut):
    url = table_of(visitor, [PLAIN, shortcut])
    text = visitor.get(f"{url}/records").text
    assert "Quickest win 501 in 5 deals Anna" in text
    assert "Greatest comeback" not in text
    assert "kvint" not in text
    assert "Quickest win" not in visitor.get(f"{url}/records?evening=2026-01-11").text


def test_a_table_that_always_plays_short_games_has_a_quickest_win(visitor):
    short = record([ANNAS] * 3, rules={"target": 301})
    text = visitor.get(f"{table_of(visitor, [PLAIN, short, short])}/records").text
    assert "Quickest win 301 in 3 deals Anna 11 January" in text


def test_of_equals_the_first_by_date_holds_the_record(visitor):
    mirrored = {"taker": 1, "counts": [30, 110, 22]}
    earlier = record([mirrored, *[ANNAS] * 5], started="2025-05-04T19:00:00Z")
    url = table_of(visitor, [PLAIN, earlier])
    assert "Highest count 110 points Gergő 4 May 2025" in visitor.get(f"{url}/records").text
    assert "Highest count 110 points Anna" in visitor.get(f"{url}/records?year=2026").text
    assert "No records yet" in visitor.get(f"{url}/records?year=2024").text


def test_only_a_lost_game_ends_a_streak(visitor):
    without_anna = on_paper(600, 0, players=["Gergő", "Csaba"])
    games = [PLAIN, without_anna, record([GERGOS]), PLAIN, on_paper(600, 0, 0)]
    url = table_of(visitor, [*games, on_paper(0, 0, 600), PLAIN])
    assert "3 wins in a row Anna 1 February 2026 · Game 5" in visitor.get(f"{url}/records").text


def test_the_winners_screen_tells_of_a_record_but_not_in_the_first_games(visitor):
    lost = on_paper(0, 0, 600)
    higher = record([{"taker": 0, "counts": [111, 29, 22]}, *[ANNAS] * 4])
    games = [*[PLAIN] * 5, lost, higher, higher, record([KVINT]), record([KVINT] * 3)]
    url = table_of(visitor, games)
    texts = {number: visitor.get(f"{url}/games/{number}").text for number in range(1, 11)}
    assert [number for number, text in texts.items() if "New record" in text] == [7, 10]
    assert "New record: highest count, 111 points (Anna)" in texts[7]
    assert "New records: highest count, rarest meld, quickest win" in texts[10]


def test_the_first_game_after_years_on_paper_sets_no_records(visitor):
    url = table_of(visitor, [*[on_paper(0, 0, 600)] * 6, PLAIN])
    assert "longest streak, 6 wins in a row (Csaba)" in visitor.get(f"{url}/games/6").text
    assert "New record" not in visitor.get(f"{url}/games/7").text


def test_a_players_page_keeps_the_period_and_counts_finished_games(visitor):
    last_year = PLAIN | {"started": "2025-05-04T19:00:00Z"}
    guest = on_paper(0, 600, players=["anna", "A/B? <&>"], started="2026-03-01T19:00:00Z")
    games = [PLAIN, record([FAILED, MADE, *[GERGOS] * 3]), record([KVINT]), last_year, guest]
    url = table_of(visitor, games)
    page = visitor.get(links(visitor.get(f"{url}?year=2026"), "name=anna&year")[0])
    for line in (
        "Games won 1 of 3 33%",
        "Took 60% 6 of 10 deals Bukás 17% 1 of 6 taken",
        "Average count 67 Best deal 110 Best meld –",
        "Form in 2026 Games won: January 1 of 2, March 0 of 1",
        "Gergő 1 : 1 Games together: 2 Csaba 1 : 0 Games together: 2 A/B? <&> 0 : 1",
        "Worst bukás −71 points",
    ):
        assert line in page.text
    assert f"{url}?year=2026" in links(page, url)
    assert "Games won 1 of 1 100%" in visitor.get(links(page, "name=A")[0]).text
    assert "Games won 2 of 4" in visitor.get(f"{url}/player?name=ANNA").text
    assert "No finished games" in visitor.get(f"{url}/player?name=Anna&year=2024").text
    assert "no player of that name" in visitor.get(f"{url}/player?name=Zoli").text


def test_the_years_book_holds_that_year_alone(visitor):
    last_year = record([KVINT] * 3, started="2025-05-04T19:00:00Z")
    url = table_of(visitor, [PLAIN, PLAIN, record([GERGOS] * 4), record([MADE]), last_year])
    form = visitor.get(links(visitor.get(url), "/book?")[0]).forms[0]
    asked = form["fields"] | {"paper": "letter"}
    pdf = visitor.client.get(form["action"], query_string=asked).data
    assert round(PdfReader(io.BytesIO(pdf)).pages[0].mediabox.width) == 612
    cover, standings, records, players, evenings = pdf_pages(pdf)
    assert "Evenings Games Players 3 3 3 4 January 2026 – 18 January 2026" in cover
    assert "Champion of the year Anna" in standings
    assert "Games won: 2 of 3 · 67%" in standings
    assert "Quickest win 501 in 4 deals Gergő" in records
    assert "kvint" not in records
    assert "Gergő 2 : 1 · Csaba 2 : 0" in players
    assert "18 January 2026 3 Gergő Anna 40 · Gergő 520 · Csaba 88" in evenings


def test_a_crowded_year_keeps_to_its_regulars_and_a_line_an_evening(visitor, monkeypatch):
    monkeypatch.setattr(limits, "BOOK_PLAYERS", 2)
    monkeypatch.setattr(limits, "BOOK_GAMES", 2)
    one, two, guest, _ = LONG_NAMES
    games = [on_paper(600, 0, 0, players=[guest, one, two]), on_paper(600, 0, players=[one, two])]
    url = table_of(visitor, [*games, on_paper(0, 600, players=[one, two])])
    page = visitor.get(f"{url}/book.pdf?page")
    assert "Champions of the year" in page.text
    assert sum(attrs.get("class") == "panel" for _, attrs in page.tags) == 2
    assert "These are the 2 who played most" in page.text
    assert f"11 January 2026 1 {one} 1" in page.text


def test_a_year_without_games_says_so(visitor, table):
    assert "begins with the first finished game" in visitor.get(f"{table.url}/book").text
    assert "No finished games" in visitor.get(f"{table.url}/book.pdf?page").text
    assert Page(visitor.client.get(f"{table.url}/book.pdf?year=soon")).status == 422


def test_the_printed_standings_rank_by_share_if_asked(visitor):
    guest = on_paper(600, 0, players=["Zoli", "Csaba"])
    url = table_of(visitor, [PLAIN, PLAIN, record([GERGOS] * 4), guest])
    (text,) = pdf_pages(visitor.client.get(f"{url}/standings.pdf?rank=share").data)
    assert "1. Anna 2 of 3 67% 1140 10 of 14 0 of 10 81 110" in text
    assert "– Zoli 1 of 1 100% 600" in text
    assert "needed for a place: 2." in text
    assert "25 January 2026 4 Zoli Zoli 600 · Csaba 0" in text


def test_a_record_set_after_midnight_has_the_date_of_its_evening(visitor):
    url = table_of(visitor, [PLAIN | {"started": "2026-03-15T00:30:00Z"}])
    assert "110 points Anna 14 March 2026" in visitor.get(f"{url}/records").text
    assert "15 March" not in " ".join(pdf_pages(visitor.client.get(f"{url}/book.pdf").data))
