"""Which games make an evening, and settling up after it."""

import io
import json
import re
from html import unescape

import pytest

from tests.history.copies import Copy
from tests.samples import FAILED
from tests.simulator import record
from tests.visitor import pdf_pages

SETTLE = "/evenings/2026-03-14/settle"
WITH_EVA = ["Éva", "Anna"]


def game(started, totals, *deals, players=("Anna", "Gergő", "Csaba")):
    return record([*deals, {"adjust": totals}], list(players), started=started)


def table_of(visitor, *games, zone="Europe/Budapest"):
    table = {"format": "terc-table", "version": 1, "timezone": zone, "games": games}
    file = (io.BytesIO(json.dumps(table).encode()), "table.json")
    return visitor.send(visitor.get("/import"), file=file).path


def lines_of(page):
    text = unescape(page.html.partition("</textarea>")[0].rpartition(">")[2])
    return text.replace("\u00a0", " ").splitlines()


def wins_on(page):
    return dict(re.findall(r"(\w+) \S+ won that day: (\d+)", page.text))


@pytest.fixture
def url(visitor):
    """Éva won and went home. Gergő won twice, once with a bukás by Anna. Game 4 was given up."""
    return table_of(
        visitor,
        game("2026-03-14T18:00+01:00", [600, 0], players=WITH_EVA),
        game("2026-03-14T20:00+01:00", [0, 600, 0], FAILED),
        game("2026-03-15T00:30+01:00", [0, 600, 0]),
        game("2026-03-15T01:30+01:00", [0, 0, 0], FAILED),
        game("2026-03-07T19:00+01:00", [0, 0, 600]),
    )


def play_for(visitor, url, per_game="100", per_bukas="20", unit="Ft"):
    page = visitor.get(url + SETTLE)
    return visitor.send(page, per_game=per_game, per_bukas=per_bukas, unit=unit)


def test_writing_up_an_old_game_between_two_of_tonight_resets_nothing(visitor, url):
    visitor.send(visitor.get(f"{url}/games/3/setup/about"), day="2026-01-04", time="19:00")
    assert wins_on(visitor.get(f"{url}/games/2")) == {"Gergő": "1"}
    assert wins_on(visitor.get(f"{url}/games/3")) == {}
    assert "Games won this evening: Gergő 1, Éva 1" in visitor.get(f"{url}/games/4/result").text


def test_tonights_unfinished_game_is_offered_after_an_old_one_was_written_up(visitor, url):
    old = visitor.send(visitor.get(f"{url}/new")).path
    visitor.send(visitor.get(f"{old}/setup/about"), day="2026-01-04")
    assert re.findall(r"Game (\d) is not over", visitor.get(f"{url}/new").text) == ["4"]


def test_a_deleted_game_is_no_part_of_its_evening(visitor, url):
    visitor.send(visitor.get(f"{url}/games/2/delete"))
    assert wins_on(visitor.get(f"{url}/games/3")) == {"Gergő": "1"}


@pytest.mark.parametrize("zone", ["Europe/Budapest", "America/Los_Angeles", "Pacific/Auckland"])
def test_a_date_alone_in_a_file_lands_on_that_date(visitor, zone):
    url = table_of(visitor, game("2026-03-14", [600, 0, 0]), zone=zone)
    assert "Game 1 · Winner: Anna" in lines_of(visitor.get(url + SETTLE))
    assert "14 March 2026" in visitor.get(f"{url}/games/1/result").text
    copy = Copy(visitor, url.removeprefix("/t/")).copy()
    assert "Game 1 · Winner: Anna" in lines_of(copy.open(SETTLE))


@pytest.mark.parametrize(
    ("typed", "evening"),
    [
        ({"day": "2026-02-01"}, "2026-02-01"),
        ({"day": "2026-02-01", "time": ""}, "2026-02-01"),
        ({"day": "2026-02-01", "time": "01:00"}, "2026-01-31"),
        ({"note": "Névnap"}, "2026-03-14"),
    ],
)
def test_a_date_alone_in_the_form_lands_on_that_date_even_after_midnight(
    visitor, url, typed, evening
):
    visitor.send(visitor.get(f"{url}/games/3/setup/about"), typed)
    assert f"/evenings/{evening}/settle" in visitor.get(f"{url}/games/3/result").html


def test_an_evening_is_found_whatever_offset_its_games_were_written_with(visitor):
    moments = ("2026-03-13T06:00-12:00", "2026-03-15T06:00+14:00", "2026-03-15T07:00+14:00")
    url = table_of(visitor, *(game(m, [600, 0, 0]) for m in moments), zone="Pacific/Auckland")
    assert wins_on(visitor.get(f"{url}/games/1")) == {"Anna": "2"}


def test_without_stakes_the_result_has_every_player_and_one_link(visitor, url):
    page = visitor.get(f"{url}/games/3/result")
    assert lines_of(page)[-1] == "Games won this evening: Gergő 2, Éva 1, Anna 0, Csaba 0"
    assert page.html.count(SETTLE) == 1
    assert "settle" not in visitor.get(f"{url}/games/3").html


def test_who_pays_whom_is_on_the_page_and_in_both_texts(visitor, url):
    page = play_for(visitor, url)
    settling = [
        "Games won this evening: Gergő 2, Éva 1, Anna 0, Csaba 0",
        "",
        "Stakes: 100 Ft a game, 20 Ft a bukás",
        *("Anna → Gergő: 300 Ft", "Csaba → Gergő: 100 Ft", "Csaba → Éva: 100 Ft"),
        "Into the kitty: Anna 20 Ft",
        "Unfinished games count for nothing.",
    ]
    assert lines_of(page) == [
        "Terc · 14 March 2026",
        *("Game 1 · Winner: Éva", "Game 2 · Winner: Gergő", "Game 3 · Winner: Gergő"),
        "Game 4 · unfinished",
        *settling,
    ]
    assert lines_of(visitor.get(f"{url}/games/3/result"))[5:] == settling
    for words in (
        "Anna → Gergő 300 Ft",
        "Game 4 is unfinished",
        "2 (losers: 4)",
        "\u2212320 Ft",
    ):
        assert words in page.text


def test_a_refused_stake_stays_typed_and_changes_nothing(visitor, url):
    play_for(visitor, url, "0,5", "", "fröccs")
    for typed, words in (("sok", "“sok” is no amount"), ("", "Type an amount")):
        page = play_for(visitor, url, typed, "")
        assert (page.status, page.fields["per_game"]) == (422, typed)
        assert words in page.text
        assert "Stakes: 0.5 fröccs a game" in lines_of(page)


def stakes_on(visitor, url, day):
    lines = lines_of(visitor.get(f"{url}/evenings/{day}/settle"))
    return next((line for line in lines if line.startswith("Stakes")), None)


def test_a_change_of_stakes_leaves_earlier_evenings_alone(visitor, url):
    earlier = visitor.get(f"{url}/evenings/2026-03-07/settle")
    assert "also changes what is owed for later evenings, up to 14 March 2026" in earlier.text
    visitor.send(earlier, per_game="100", unit="Ft")
    assert stakes_on(visitor, url, "2026-03-14") == "Stakes: 100 Ft a game"
    page = play_for(visitor, url, "500", "")
    assert stakes_on(visitor, url, "2026-03-14") == "Stakes: 500 Ft a game"
    assert stakes_on(visitor, url, "2026-03-07") == "Stakes: 100 Ft a game"
    assert "→" not in visitor.send(page, clear="1", per_game="anything").text
    assert stakes_on(visitor, url, "2026-03-07") == "Stakes: 100 Ft a game"


def test_in_a_join_each_evening_keeps_its_stakes(visitor, url):
    days = ("2026-03-01", "2026-03-10", "2026-03-20")
    other = table_of(visitor, *(game(f"{day}T19:00Z", [600, 0, 0]) for day in days))
    visitor.send(visitor.get(f"{other}/evenings/2026-03-10/settle"), per_game="1", unit="fröccs")
    play_for(visitor, url, "500", "")
    visitor.send(visitor.send(visitor.get(f"{url}/join"), link=other))
    assert [stakes_on(visitor, url, f"2026-03-{day:02}") for day in (1, 7, 10, 14, 20)] == [
        None,
        None,
        "Stakes: 1 fröccs a game",
        "Stakes: 500 Ft a game",
        "Stakes: 1 fröccs a game",
    ]


def test_a_watcher_sees_the_payments_but_no_form(visitor):
    table = visitor.new_table(game("2026-03-14T19:00Z", [600, 0, 0]))
    assert "has no stakes" in visitor.get(f"/t/{table.watch_key}{SETTLE}").text
    play_for(visitor, table.url, unit="<b>")
    page = visitor.get(f"/t/{table.watch_key}{SETTLE}")
    assert ("Gergő → Anna 100 <b>" in page.text, page.forms) == (True, [])


def test_an_evening_without_games_says_so_and_what_is_no_date_is_no_page(visitor, url):
    play_for(visitor, url)
    assert "No game was finished" in visitor.get(f"{url}/evenings/2026-03-15/settle").text
    for day in ("2026-02-30", "0001-01-01", "9999-12-31", "today"):
        assert visitor.get(f"{url}/evenings/{day}/settle").status == 404


def test_a_game_cannot_be_dated_in_the_future(visitor, url):
    page = visitor.send(visitor.get(f"{url}/games/3/setup/about"), day="2999-01-01", note="Névnap")
    assert (page.status, page.fields["note"]) == (422, "Névnap")
    assert "2999-01-01 is still to come" in page.text


def test_the_evenings_sheets_are_led_by_its_standings_and_payments(visitor, url):
    address = next(a["href"] for _, a in play_for(visitor, url).tags if ".pdf" in a.get("href", ""))
    first, *sheets = pdf_pages(visitor.client.get(address).data)
    for words in ("14 March 2026", "1. Gergő 2", "Anna → Gergő 300 Ft", "into the kitty 20 Ft"):
        assert words in first
    assert [re.search(r"Game (\d)", sheet)[1] for sheet in sheets] == ["1", "2", "3", "4"]
    assert "Anna → Gergő" in visitor.get(f"{address}?page=1").text


def test_an_evening_too_long_for_one_pdf_is_refused(visitor):
    url = table_of(visitor, *(game("2026-03-14T19:00Z", [600 + n, 0, 0]) for n in range(31)))
    assert "at most 30 sheets" in visitor.get(f"{url}/evenings/2026-03-14/sheets.pdf").text
