"""The table's page: its periods, its ranking, its list, and the summaries behind them."""

import io
import json
import random
import re
import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from scorekeeper.book.games import games_of
from scorekeeper.book.standings import standings_from
from scorekeeper.storage import games, listing, summaries, tables
from tests.samples import MADE
from tests.simulator import play_game, record
from tests.visitor import Table, Visitor

RELEASED = Path(__file__).parent.parent / "released"


def result(totals, day, players=None):
    return record([{"adjust": totals}], players or len(totals), started=f"{day}T20:00:00+01:00")


def upload(visitor, path, content):
    return visitor.send(visitor.get(path), file=(io.BytesIO(content), "table.json"))


def table_of(visitor, *records):
    table = {"format": "terc-table", "version": 1, "games": records}
    return upload(visitor, "/import", json.dumps(table).encode()).path


def ranking(page):
    return re.findall(r"(\d+\.|–) (\w+) (?:(\d+) of (\d+)|–) won \S+ share (\S+) points", page.text)


def listed(page):
    return [int(number) for number in re.findall(r'id="game-(\d+)"', page.html)]


def test_an_unfinished_game_counts_in_no_ranking(visitor):
    played = (result(totals, "2026-03-14") for totals in ([510, 400], [420, 505], [30, 90]))
    page = visitor.get(table_of(visitor, *played))
    assert ranking(page) == [("1.", "Anna", "1", "2", "930"), ("2.", "Gergő", "1", "2", "905")]
    assert listed(page) == [3, 2, 1]


def test_the_ranking_by_share_asks_for_a_least_number_of_games(visitor):
    url = table_of(
        visitor,
        *[result([501, 0], "2026-03-01", ["Anna", "Gergő"])] * 3,
        *[result([0, 501], "2026-03-02", ["Anna", "Gergő"])] * 1,
        *[result([0, 501], "2026-03-03", ["Anna", "Csaba"])] * 2,
        result([501, 0], "2026-03-04", ["Gergő", "Csaba"]),
        result([0, 501], "2026-03-05", ["Gergő", "Guest"]),
    )
    assert [row[1] for row in ranking(visitor.get(url))] == ["Anna", "Gergő", "Csaba", "Guest"]
    page = visitor.get(f"{url}?rank=share")
    places = [row[:2] for row in ranking(page)]
    assert places == [("1.", "Csaba"), ("2.", "Anna"), ("3.", "Gergő"), ("–", "Guest")]
    assert "Finished games needed for a place: 3." in page.text


def test_periods_go_by_date_whatever_the_order_of_entry(visitor):
    days = ("2026-03-14", "2025-12-31", "2026-03-14", "2026-01-04", "2019-05-05")
    url = table_of(visitor, *(result([501 + n, 0], day) for n, day in enumerate(days)))
    assert listed(visitor.get(url)) == [3, 1, 4, 2, 5]
    assert listed(visitor.get(f"{url}?evening=1")) == [3, 1]
    assert listed(visitor.get(f"{url}?year=2026")) == [3, 1, 4]
    page = visitor.get(f"{url}?evening=2025-12-31")
    assert listed(page) == [2]
    steps = [attrs["href"] for _, attrs in page.tags if attrs.get("rel") in ("prev", "next")]
    assert steps == [f"{url}?evening=2019-05-05", f"{url}?evening=2026-01-04"]


@pytest.mark.parametrize(
    "query", ["year=1999", "year=x", "year=-5", "evening=0001-01-01", "page=0", "page=99", "rank=x"]
)
def test_any_address_of_a_period_opens(visitor, query):
    url = table_of(visitor, result([501, 0], "2026-03-14"))
    assert visitor.get(f"{url}?{query}").status == 200


def test_every_game_is_on_one_page_of_the_list(visitor):
    url = table_of(visitor, *(result([501 + n, 0], f"2026-03-{n + 1:02}") for n in range(30)))
    pages = [listed(visitor.get(f"{url}?page={number}")) for number in (1, 2, 3)]
    assert [number for page in pages for number in page] == list(range(30, 0, -1))
    assert "3 / 3" in visitor.get(f"{url}?page=3").text


def test_settling_up_is_offered_for_tonight_and_for_the_evening_shown(visitor):
    old = table_of(visitor, result([501, 0], "2026-03-14"), result([0, 501], "2026-03-21"))
    assert "/settle" not in visitor.get(old).html
    assert "/evenings/2026-03-14/settle" in visitor.get(f"{old}?evening=2026-03-14").html
    assert "/settle" in visitor.get(visitor.new_table(record([MADE])).url).html


def replayed(table):
    """Each person's figures, straight from the records."""
    sums, best = Counter(), Counter()
    for row in listing.rows(table):
        if row.deleted:
            continue
        each = games.find(table, row.number)
        score = each.score
        for seat, name in enumerate(each.game.players if score.winner is not None else ()):
            sums[name, "games"] += 1
            sums[name, "won"] += score.winner == seat
            sums[name, "points"] += score.totals[seat]
            for outcome in (line.outcome for line in score.lines if line.counted):
                if outcome.counts and seat != outcome.seating.sitting_out:
                    sums[name, "deals"] += 1
                    sums[name, "taken"] += outcome.taker == seat
                    sums[name, "failed"] += outcome.taker == seat and outcome.failed
                    sums[name, "counted"] += outcome.counts[seat]
                    best[name, "best_deal"] = max(best[name, "best_deal"], outcome.counts[seat])
    return {key: value for key, value in [*sums.items(), *best.items()] if value}


def check_figures(app, key):
    database = app.extensions["scorekeeper"].database
    table = tables.find(database, key)
    sheets = summaries.of_table(table)
    fields = ("games", "won", "points", "deals", "taken", "failed", "counted", "best_deal")
    figures = {
        (player.name, field): getattr(player, field)
        for player in standings_from(games_of(sheets, lambda moment: moment))
        for field in fields
        if getattr(player, field)
    }
    assert figures == replayed(table)
    return figures


def change(visitor, url, rng, step):
    """One change to a game, a name or the list."""
    number = rng.randint(1, 5)
    api = f"/api/tables/{url.split('/')[-1]}/games/{number}"
    game = visitor.client.get(api).json
    if "error" in game:
        answer = visitor.press(f"{url}/games/{number}/restore").status
    elif (kind := rng.choice(["correct", "correct", "rename", "delete", "undo"])) == "correct":
        deal = rng.choice(game["record"]["deals"])["id"]
        body = {"revision": game["revision"], "deal": MADE | {"counts": [30, 90 + step, 25]}}
        answer = visitor.client.put(f"{api}/deals/{deal}", json=body).status_code
    elif kind == "rename":
        old = rng.choice(game["record"]["players"])
        answer = visitor.send(visitor.get(f"{url}/people"), old=old, new=f"{old[:4]}{step}").status
    elif kind == "delete":
        answer = visitor.send(visitor.get(f"{url}/games/{number}/delete")).status
    else:
        answer = visitor.press(f"{url}/games/{number}/undo", revision=game["revision"]).status
    assert answer == 200


@pytest.mark.seeds(3)
def test_the_figures_equal_a_plain_replay_after_any_change(app, visitor, seed):
    rng, start = random.Random(seed), datetime(2026, 1, 1, tzinfo=UTC)
    played = [
        play_game(seed * 10 + n, 3, 7, {"target": 201})
        | {"started": (start + timedelta(days=n)).isoformat()}
        for n in range(5)
    ]
    url = table_of(visitor, *played)
    asked = upload(visitor, "/import", visitor.client.get(f"{url}/table.json").data)
    copy = visitor.send(asked).path
    assert check_figures(app, url.split("/")[-1])
    for step in range(14):
        one, other = rng.sample([url, copy], 2)
        if step % 4 == 3:
            upload(visitor, f"{one}/import", visitor.client.get(f"{other}/table.json").data)
        else:
            change(visitor, one, rng, step)
        check_figures(app, one.split("/")[-1])


@pytest.mark.parametrize("release", sorted(RELEASED.glob("[0-9]*")), ids=lambda path: path.name)
def test_the_figures_equal_a_plain_replay_after_a_migration(make_app, tmp_path, release):
    (tmp_path / "data").mkdir()
    shutil.copy(release / "scorekeeper.db", tmp_path / "data")
    app = make_app()
    table = Table(Visitor(app), *tables.every_key(app.extensions["scorekeeper"].database)[0])
    check_figures(app, table.key)
    # So that there is a finished game to count, whatever the release left.
    table.add("last", {"adjust": [999] + [0] * (len(table.totals) - 1)})
    assert check_figures(app, table.watch_key)
