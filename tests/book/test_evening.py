"""An evening's games, its standings and its result."""

import io
import json
import re

import pytest

from scorekeeper.book.games import games_of
from scorekeeper.book.standings import standings_from
from scorekeeper.record import read_record
from scorekeeper.rules.game import struck_numerals
from scorekeeper.sheet.summary import summary_of
from tests.samples import FAILED
from tests.simulator import record
from tests.visitor import counts, pdf_pages


def won(totals, started, **more):
    return record([{"adjust": totals}], started=started, **more)


@pytest.fixture
def url(visitor):
    """Csaba won last week. Anna and Gergő won this evening, Gergő after midnight."""
    games = [
        won([0, 0, 600], "2026-03-07T19:00:00+01:00"),
        won([510, 100, 300], "2026-03-14T20:00:00+01:00"),
        won([200, 520, 300], "2026-03-15T00:30:00+01:00"),
    ]
    table = {"format": "terc-table", "version": 1, "timezone": "Europe/Budapest", "games": games}
    file = (io.BytesIO(json.dumps(table).encode()), "table.json")
    return visitor.send(visitor.get("/import"), file=file).path


def test_the_board_counts_the_evenings_wins_and_hints_stop(visitor, url):
    assert "won that day" not in visitor.get(f"{url}/games/1").text
    assert "key to the marks" in visitor.get(f"{url}/games/1").text
    text = visitor.press(f"{url}/games/3/again").text
    assert "Game 4 · Deal 1" in text
    assert "Play a deal" not in text
    assert "key to the marks" not in text
    text = visitor.get(f"{url}/games/3").text
    wins = re.findall(r"(\w+) \S+ won that day: (\d)", text)
    assert wins == [("Anna", "1"), ("Gergő", "1")]


def test_only_todays_games_were_won_tonight(visitor, url):
    visitor.press(f"{url}/games/3/again")
    visitor.send(visitor.get(f"{url}/paper"), counts(510, 2, 3))
    assert "won tonight: 1" in visitor.get(f"{url}/games/4").text
    assert "tonight" not in visitor.get(f"{url}/games/3").text


def test_the_standings_are_for_the_evening_or_for_all_time(visitor, url):
    always, evening = visitor.get(url).text, visitor.get(f"{url}?evening=1").text
    assert "1. Csaba 1 of 3 won 33% share 1200 points" in always
    assert "3. Gergő 1 of 3 won 33% share 620 points" in always
    assert "1. Anna 1 of 2 won 50% share 710 points" in evening
    assert "3. Csaba 0 of 2 won 0% share 600 points" in evening


def test_equals_share_a_place_and_a_best_deal_is_a_count():
    games = [record([FAILED, {"adjust": [581, 0, 0]}]), record([{"adjust": [71, 510, 0]}])]
    summaries = [summary_of(number, read_record(each)) for number, each in enumerate(games)]
    anna, gergo, csaba = standings_from(games_of(summaries, lambda moment: moment))
    assert (anna.place, gergo.place, csaba.place) == (1, 1, 3)
    assert (anna.best_deal, anna.average) == (60, 60)


@pytest.mark.parametrize(
    ("totals", "rules", "words"),
    [
        ([501, 501, 0], {}, "The totals are equal, and Anna counts first."),
        ([501, 520, 0], {}, "the highest total wins"),
        ([501, 520, 0], {"several_out": "counting_order"}, "and Anna counts first"),
    ],
)
def test_the_board_says_why_this_one_won(visitor, totals, rules, words):
    table = visitor.new_table(record([{"adjust": totals}], rules=rules))
    assert words in visitor.get(table.game_url).text


def test_a_date_and_a_note_are_kept_and_reach_another_copy(visitor, url):
    def upload(path, data):
        return visitor.send(visitor.get(path), file=(io.BytesIO(data), "table.json"))

    older = visitor.client.get(f"{url}/table.json").data
    copy = visitor.send(upload("/import", older)).path
    form = visitor.get(f"{url}/games/3/setup/about")
    assert "is no date" in visitor.send(form, day="15/03/2026").text
    assert (
        "1 February 2026 18:45 · Névnap"
        in visitor.send(form, day="2026. 02. 01.", time="18:45", note=" Névnap").text
    )
    assert visitor.get(f"{url}/latest").path.endswith("/games/2")
    upload(f"{url}/import", older)
    upload(f"{copy}/import", visitor.client.get(f"{url}/table.json").data)
    for each in (url, copy):
        game = visitor.client.get(f"{each}/games/3/game.json").json
        assert (game["started"], game["note"]) == ("2026-02-01T18:45:00+01:00", "Névnap")


def test_stored_games_move_with_the_tables_zone_and_any_zone_is_listed(visitor, url):
    visitor.send(visitor.get(f"{url}/settings"), zone="GMT")
    assert "14 March 2026 23:30" in visitor.get(f"{url}/games/3/history").text
    assert ("option", {"selected": ""}) in visitor.get(f"{url}/settings").tags


def test_the_result_is_a_few_lines_without_a_link(visitor, url):
    page = visitor.get(f"{url}/games/3/result")
    lines = page.html.partition("</textarea>")[0].rpartition(">")[2].splitlines()
    assert lines == [
        "Terc · Game 3 · 14 March 2026",
        "Winner: Gergő",
        *("Gergő: 520", "Csaba: 300", "Anna: 200"),
        "Games won this evening: Gergő 1, Anna 1, Csaba 0",
    ]


def test_a_new_table_carries_its_numerals_and_so_does_its_next_game(visitor):
    game = visitor.send(visitor.get("/"), {"names-0": "Anna", "names-1": "Gergő"})
    assert visitor.get(game.path.replace("/games/1", "/new")).fields["tally"] == "carried"
    again = visitor.press(f"{game.path}/again")
    assert visitor.client.get(f"{again.path}/game.json").json["rules"]["tally"] == "carried"


def test_struck_numerals_are_those_that_were_carried():
    deals = [{"adjust": [amount, 0]} for amount in (73, -20, 0, 58, 19, 5)]
    score = read_record(record(deals, 2, rules={"tally": "carried"})).score
    assert (struck_numerals(score, 0), score.tally[0].numerals) == ([3, 1], (5,))


def test_the_printed_standings_have_places_and_the_sheet_its_note(visitor, url):
    (text,) = pdf_pages(visitor.client.get(f"{url}/standings.pdf?evening=1").data)
    for words in ("14 March 2026", "1. Anna 1 of 2 50% 710", "3. Csaba 0 of 2 0% 600"):
        assert words in text
    visitor.send(visitor.get(f"{url}/games/3/setup/about"), note="Névnap")
    assert "Névnap" in pdf_pages(visitor.client.get(f"{url}/games/3/sheet.pdf").data)[0]
