"""What a tournament's lesser keys open. These walk every route of a table."""

import re

import pytest

from tests.routes import everything_stored, routes, write
from tests.samples import MADE, PENALTY
from tests.simulator import record
from tests.tournament.night import Night
from tests.visitor import Visitor

WRITES = {"POST", "PUT", "DELETE"}
SCORING = re.compile(r"/(games/1/(entry|deals|playing|adjustment|end|undo|redo|dispute)|choices)\b")


@pytest.fixture
def own_app(make_app):
    return make_app()


@pytest.fixture
def player(own_app):
    return Visitor(own_app)


@pytest.fixture
def night(own_app):
    drawn = Night(Visitor(own_app), 6, turns=1)
    drawn.draw("by_rank")
    assert drawn.table(1).add("only", MADE).status_code == 201
    return drawn


def close_round(night):
    night.finish_round()
    night.draw("by_rank")


def finish_game(night):
    for deal_id in ("second", "third"):
        assert night.table(1).add(deal_id, MADE).status_code == 201


def rename(night):
    assert night.send("PUT", f"/players/{night.seating()[0][0]}", name="Panni").status_code == 200


def own_routes(app, key, methods):
    return [(method, path) for method, path in routes(app, key, methods) if key in path]


def test_a_tables_key_does_nothing_but_score(own_app, night, player):
    key, token, before = night.table(1).key, player.token(), everything_stored(own_app)
    others = [each for each in own_routes(own_app, key, WRITES) if not SCORING.search(each[1])]
    assert {"again", "join", "sync", "import", "delete"} <= {p.split("/")[-1] for _, p in others}
    for method, path in others:
        assert write(player, method, path, 2, csrf_token=token).status_code == 403, path
    assert everything_stored(own_app) == before


def test_a_tables_key_scores_in_every_way(own_app, night, player):
    table, token = night.table(1), player.token()
    scoring = [each for each in own_routes(own_app, table.key, WRITES) if SCORING.search(each[1])]
    assert len(scoring) > 10
    for method, path in scoring:
        answer = write(player, method, path, table.game()["revision"], csrf_token=token)
        assert answer.status_code != 403, path
    assert table.game()["revision"] > 5


def test_the_key_of_a_closed_round_writes_nothing(own_app, night, player):
    key, token = night.table(1).key, player.token()
    close_round(night)
    before = everything_stored(own_app)
    for method, path in own_routes(own_app, key, WRITES):
        assert write(player, method, path, 2, csrf_token=token).status_code == 403, path
    assert everything_stored(own_app) == before


@pytest.mark.parametrize("then", [None, rename, finish_game, close_round])
@pytest.mark.parametrize("number", [1, 2])
def test_no_page_offers_what_its_key_may_not_do(own_app, night, player, number, then):
    table = night.table(number)
    if then:
        then(night)
    offered = set()
    for _, path in own_routes(own_app, table.key, {"GET"}):
        answer = None if path.endswith(".pdf") else player.client.get(path)
        if answer and answer.status_code == 200 and answer.mimetype == "text/html":
            tags = player.get(path).tags
            offered |= {a[name] for _, a in tags for name in ("href", "formaction") if name in a}
    paths = {path for path in offered if path.startswith(table.url) and ".pdf" not in path}
    assert table.game_url in paths
    for path in paths:
        assert player.client.get(path).status_code != 403, path
        assert not re.search(r"/(again|settle)", path)
    if then in (rename, close_round):
        assert number == 2 or f"{table.game_url}/undo" not in paths


def test_no_page_holds_a_key_that_opens_more(own_app, night, player):
    first = night.table(1)
    close_round(night)
    secret = {night.key, *(table["key"] for number in (1, 2) for table in night.tables(number))}
    watch = f"/tournaments/{night.watch_key}"
    result = re.search(f'data-poll="({watch}.*?)"', player.get(first.game_url).html)[1]
    pages = [f"{watch}/watch?show={tab}&round=1" for tab in ("names", "tables", "ranking")]
    paths = {night.watch_key: [*pages, result, f"{watch}/screen", f"/api{watch}"]}
    for key in (first.key, first.watch_key, night.table(2).key):
        paths[key] = [path for _, path in own_routes(own_app, key, {"GET"}) if ".pdf" not in path]
    for key, own in paths.items():
        for path in own:
            answer = player.client.get(path)
            sent = answer.data.decode(errors="replace") + str(answer.headers)
            assert not [each for each in secret - {key} if each in sent], path


@pytest.mark.parametrize("page", ["watch", "screen"])
def test_a_tables_key_is_no_tournaments(night, player, page):
    assert player.get(f"/tournaments/{night.table(1).key}/{page}").status == 404


def test_a_family_cannot_join_a_tournaments_table_to_its_own(own_app, night, player):
    family, link = player.new_table(record([PENALTY])), night.table(1).key
    before = everything_stored(own_app)
    refused = player.press(f"{family.url}/join", link=link, confirmed=1)
    assert "ask the organiser" in refused.text
    assert everything_stored(own_app) == before


def test_the_same_company_starts_a_table_of_its_own_afterwards(night, player):
    table = night.table(1)
    player.get(table.game_url)
    names = table.game()["record"]["players"]
    start = player.get("/")
    assert not [attrs for _, attrs in start.tags if attrs.get("value") in (table.key, *names)]
    game = player.send(start, {f"names-{seat}": name for seat, name in enumerate(names)})
    assert game.path.endswith("/games/1")
    assert table.key not in game.path
