"""What the players see of a tournament."""

import re

import pytest

from tests.routes import HOSTILE
from tests.samples import MADE
from tests.tournament.night import Night
from tests.visitor import Visitor

SIX = ["Anna", "Béla", "Csaba", "Dóra", "Éva", "Feri"]


@pytest.mark.parametrize("page", ["watch", "screen"])
def test_the_organisers_key_does_not_stay_in_the_address(visitor, page):
    night = Night(visitor)
    for step in (lambda: None, night.draw, night.finish_round):
        step()
        shown = visitor.get(f"{night.url}/{page}")
        assert (shown.status, shown.path) == (200, f"/tournaments/{night.watch_key}/{page}")
        assert night.key not in shown.html


def test_a_tables_own_page_leads_to_the_tournaments(visitor):
    night = Night(visitor)
    night.draw()
    assert "Round 1, table 2" in visitor.get(night.table(2).game_url).text
    assert visitor.get(night.table(2).url).path == f"/tournaments/{night.watch_key}/watch"


def watch(night, query=""):
    return night.visitor.get(f"/tournaments/{night.watch_key}/watch?{query}").text


def slides(night):
    page = night.visitor.get(f"/tournaments/{night.watch_key}/screen")
    return [attrs["id"] for tag, attrs in page.tags if tag == "section" and attrs["id"] != "follow"]


def by_start_number(visitor, players=SIX, **setup):
    night = Night(visitor, players, **setup)
    night.draw("by_rank")
    return night


def test_the_seating_is_in_the_order_of_the_readers_alphabet(app):
    names = ["Csaba", "Ödön", "Cukor", "Anna", "Ottó", "Anna"]
    night = by_start_number(Visitor(app, "hu"), names)
    found = re.findall(r"(\w+(?: \(\d\))?)(\d)", watch(night).partition("NévAsztal")[2])
    assert found == [
        *(("Anna (4)", "2"), ("Anna (6)", "2"), ("Cukor", "1")),
        *(("Csaba", "1"), ("Ottó", "2"), ("Ödön", "1")),
    ]


def test_the_ranking_gives_the_reason_for_each_tie_break(visitor):
    night = by_start_number(visitor)
    assert "after the first result" in watch(night, "show=ranking")
    night.type_in(1, [500, 300, 100])
    assert "Tables still playing: 1" in watch(night, "show=ranking")
    night.type_in(2, [400, 300, -20])
    assert (
        "1.Anna decided by total12500 2.Dóra decided by total12400"
        " 3.Béla shared place6300 3.Éva shared place6300"
    ) in watch(night)


def test_someone_who_has_not_played_has_no_place(visitor):
    night = by_start_number(visitor)
    night.type_in(1, [500, 300, -100])
    night.send("PUT", "/rounds/1/tables/2", played=False)
    assert "3.Csaba 0−100 Dóra has not played" in watch(night)
    assert "Table 2 not played" in watch(night, "show=tables")
    assert "marked this table as not played" in visitor.get(night.table(2).game_url).text


def test_each_round_shows_its_progress_and_says_what_was_typed(visitor):
    night = by_start_number(visitor)
    night.table(1).add("a", MADE)
    night.type_in(2, [400, 300, -20])
    assert "Table 1 1 of 9 deals" in watch(night, "show=tables")
    night.finish_round()
    night.draw()
    earlier = watch(night, "show=tables&round=1")
    assert "Table 2 typed in by the organiser" in earlier
    assert "Dóra40012 Éva3006 Feri−200" in earlier
    for unknown in ("", "0", "3", "x", "-1", "inf", "9" * 5000):
        assert "Round 2" in watch(night, f"show=tables&round={unknown}")


def test_the_screen_shows_what_matters_at_each_stage(visitor):
    night = Night(visitor, 9)
    assert slides(night) == ["entrants"]
    night.draw()
    assert slides(night) == ["seating"]
    night.table(1).add("a", MADE)
    assert slides(night) == ["seating", "progress"]
    night.type_in(2, [3, 2, 1])
    assert slides(night) == ["progress", "ranking"]
    night.finish_round()
    assert slides(night) == ["ranking"]
    night.draw()
    assert slides(night) == ["seating"]


def test_a_table_sees_its_places_and_then_its_next_tables_without_scripts(visitor):
    night = by_start_number(visitor, turns=1)
    table = night.table(1)
    for deal_id in "abc":
        table.add(deal_id, {"taker": 1, "counts": [30, 90, 25]})
    assert "Winner: Béla" in visitor.get(table.game_url).text
    night.type_in(1, [300, 300, 10])
    night.type_in(2, [400, 200, 100])
    shown = visitor.get(table.game_url).text
    assert "Sharing first place: Anna, Béla The organiser typed in these totals." in shown
    assert "Winner" not in shown
    assert night.draw("by_rank") == [[4, 1, 2], [5, 6, 3]]
    assert "Anna 300 9 2. 1 Béla 300 9 2. 1 Csaba 10 0 6. 2" in visitor.get(table.game_url).text


def test_names_stay_text(visitor):
    night = by_start_number(visitor, HOSTILE, name=HOSTILE[0])
    table, pages = night.table(1), f"/tournaments/{night.watch_key}"
    night.finish_round()
    tabs = [f"{pages}/watch?show={tab}" for tab in ("names", "tables", "ranking")]
    for path in (*tabs, f"{pages}/screen", table.game_url):
        page = visitor.get(path)
        assert all(name in page.text for name in HOSTILE), path
        assert not any(name in page.html for name in HOSTILE[:2]), path


def test_the_server_shares_a_page_only_among_watchers_and_until_the_next_deal(
    server, app_on_servers_data
):
    night = Night(Visitor(app_on_servers_data), SIX)
    night.draw()

    def poll(key, seen='"older"'):
        path = f"/tournaments/{key}/watch?show=tables"
        return server.request("GET", path, None, {"If-None-Match": seen})

    stamp = re.search(r'data-stamp=(".*?")', poll(night.watch_key)[1].decode())[1]
    assert [poll(night.watch_key, stamp)[0], poll(night.key)[0], poll("x")[0]] == [304, 303, 404]
    night.table(1).add("a", MADE)
    assert b"1 of 9 deals" in poll(night.watch_key, stamp)[1]
