import pytest

from tests.samples import FAILED, MADE, SHORT_GAME
from tests.simulator import record
from tests.visitor import Visitor


@pytest.fixture
def table(visitor):
    return visitor.new_table(record([FAILED | {"id": "first"}]))


def error(response):
    assert response.json["error"]["message"]
    return response.status_code, response.json["error"]["code"]


def test_a_new_table_stores_every_rule_id_and_dealer(visitor):
    table = visitor.new_table(SHORT_GAME)
    game = table.game()
    assert game["report"]["totals"] == [59, 112, -108]
    assert len(game["record"]["rules"]) == 10
    assert [deal["dealer"] for deal in table.deals] == [2, 0, 1, 2]
    assert len({deal["id"] for deal in table.deals}) == 4
    assert len(table.key) == len(table.watch_key) == 24


def test_an_unchanged_game_answers_304_and_sets_no_cookie(table):
    first = table.client.get(table.api)
    seen = {"If-None-Match": first.headers["ETag"]}
    assert "Set-Cookie" not in first.headers
    assert table.client.get(table.api, headers=seen).status_code == 304
    table.add("second", MADE)
    assert table.client.get(table.api, headers=seen).json["revision"] == first.json["revision"] + 1


def test_a_retry_adds_nothing_even_after_a_correction_or_removal(table):
    assert table.add("a", MADE, 1).status_code == 201
    assert table.add("a", MADE, 1).status_code == 200
    table.client.put(f"{table.api}/deals/a", json={"revision": 2, "deal": FAILED})
    assert table.add("a", MADE, 1).status_code == 200
    assert error(table.add("a", FAILED, 3)) == (409, "id_taken")
    table.client.delete(f"{table.api}/deals/a?revision=3")
    assert table.add("a", MADE, 1).json["revision"] == 4
    assert table.add("first", FAILED, 1).status_code == 200
    assert [deal["id"] for deal in table.deals] == ["first"]


def test_a_correction_keeps_the_dealer_and_a_removal_shifts_none(table):
    table.add("a", MADE)
    table.add("b", MADE)
    table.client.put(f"{table.api}/deals/a", json={"revision": 3, "deal": {"redeal": True}})
    table.client.delete(f"{table.api}/deals/first?revision=4")
    assert [deal["dealer"] for deal in table.deals] == [0, 1]
    assert table.totals == [30, 90, 25]


def test_a_finished_game_takes_corrections_but_no_new_deal(table):
    table.add("won", {"adjust": [0, 500, 0]})
    assert error(table.add("more", MADE)) == (409, "game_over")
    assert table.add("won", {"adjust": [0, 500, 0]}, 1).status_code == 200
    reopened = table.client.put(f"{table.api}/deals/won", json={"revision": 2, "deal": MADE})
    assert reopened.json["report"]["winner"] is None


def test_each_refusal_has_its_status_and_code(table):
    client, deals = table.client, f"{table.api}/deals"
    body = {"id": "a", "revision": 1, "deal": MADE}
    as_json = {"content_type": "application/json"}
    refusals = [
        (client.post(deals, data="{", **as_json), 400, "bad_record"),
        (client.post(deals, data="{}", content_type="text/plain"), 400, "bad_record"),
        (client.post(deals.replace(table.key, table.watch_key), json=body), 403, "read_only"),
        (client.get(table.api.replace(table.key, "nope")), 404, "not_found"),
        (client.get(table.api + "2"), 404, "not_found"),
        (client.get(table.api + "9" * 30), 404, "not_found"),
        (client.delete(f"{deals}/nope?revision=1"), 404, "not_found"),
        (client.post(deals, json=body | {"revision": 7}), 409, "stale"),
        (client.delete(f"{deals}/first?revision=0"), 409, "stale"),
        (client.post(deals, data=" " * (2**20 + 1), **as_json), 413, "too_large"),
        (client.post(deals, json=body | {"id": "a b"}), 422, "bad_record"),
        (client.post(deals, json=body | {"revision": None}), 422, "bad_record"),
        (client.post(deals, json=body | {"deal": MADE | {"counts": [1, 2, 3]}}), 422, "bad_count"),
    ]
    assert [error(response) for response, *_ in refusals] == [each[1:] for each in refusals]
    assert refusals[-1][0].json["error"]["deal"] == 2
    assert table.game()["revision"] == 1


def test_errors_come_in_the_clients_language(app):
    response = Visitor(app, "hu-HU,en;q=0.8").client.post("/api/tables", json=record([], ["Anna"]))
    assert response.json["error"]["message"] == "A partihoz 2–4 név kell, most 1 van."


def test_an_endless_body_of_unstated_length_is_refused(server):
    chunks = (b" " * 2**16 for _ in range(17))
    status, _, _ = server.request(
        "POST", "/api/tables", chunks, {"Content-Type": "application/json"}
    )
    assert status == 413
