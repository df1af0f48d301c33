"""The organiser's pages, without JavaScript."""

import io
import json
import re

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from tests.routes import HOSTILE, everything_stored
from tests.samples import MADE
from tests.tournament.night import Night, names, tap
from tests.visitor import Page, Visitor


def send(visitor, page, having, **fields):
    """Submits the form that has that field."""
    form = next(
        form for form in page.forms if having in form["fields"] or having in (form["action"] or "")
    )
    data = {name: value for name, value in form["fields"].items() if "totals-" not in name}
    return Page(visitor.client.post(form["action"], data=data | fields, follow_redirects=True))


def type_in(visitor, page, **tables):
    """`t2=[…]` fills in table 2."""
    return send(visitor, page, "typed-1", **{f"totals-{t[1:]}": row for t, row in tables.items()})


def entrants(night):
    return [player["name"] for player in night.state["players"]]


def test_the_form_makes_a_tournament_that_the_device_finds_again(visitor):
    form = visitor.get("/tournaments")
    assert "Give the tournament a name" in visitor.send(form, rounds=7).text
    page = visitor.send(form, name="Falunap", to_target="true", target=301, table_size=4)
    assert "Sign up the players" in page.text
    exported = visitor.client.get(f"{page.path}/tournament.json").json
    assert (exported["turns"], exported["table_size"]) == (None, 4)
    assert (exported["rules"]["target"], exported["rules"]["tally"]) == (301, "carried")
    assert page.path in visitor.get("/tournaments").html


def test_a_night_is_at_the_top_of_its_organisers_start_page_until_it_is_announced(app, visitor):
    night = Night(visitor, 3)
    visitor.get(night.url)
    assert "Carry on organising New game" in visitor.get("/").text
    assert night.key not in Visitor(app).get("/").html
    night.draw()
    night.finish_round()
    night.announce()
    assert night.key not in visitor.get("/").html


def paste(visitor, night, text):
    return send(visitor, visitor.get(night.url), "next_number", text=text)


def test_a_list_is_shown_before_it_is_taken_and_is_taken_once(visitor):
    night = Night(visitor, ["Anna"])
    shown = paste(visitor, night, "Név\n1. Bela (fizetett)\n\n2. anna (a kicsi)\n3. Csaba")
    for words in ("Left out: Név", "1. Bela (fizetett)", "(a kicsi) Already on the list"):
        assert words in shown.text
    assert entrants(night) == ["Anna"]
    for _ in range(2):
        tap(visitor, shown, add="", name=["Név", "Béla", "anna", "Csaba"])
    assert entrants(night) == ["Anna", "Béla", "Csaba"]


def test_a_namesake_is_added_when_ticked(visitor):
    night = Night(visitor, ["Anna"])
    tap(visitor, paste(visitor, night, "Anna"), add="", wanted=0)
    assert entrants(night) == ["Anna", "Anna"]


def test_the_organiser_says_which_columns_hold_the_name(visitor):
    night, text = Night(visitor, []), "Pécs\tKiss\tAnna\nGyőr\tNagy\tBence"
    shown = paste(visitor, night, text)
    assert "Which columns hold the names? PécsGyőr KissNagy AnnaBence" in shown.text
    tap(visitor, tap(visitor, shown, text=text, by_columns="", column=[1, 2]), add="")
    assert entrants(night) == ["Kiss Anna", "Nagy Bence"]


def test_a_lone_new_name_is_taken_at_once(visitor):
    night = Night(visitor, ["Anna"])
    for name in (" Béla ", "Béla"):
        paste(visitor, night, name)
    assert entrants(night) == ["Anna", "Béla"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n".join(names(300)), "at most 300 entrants, and this would make 301"),
        ("Béla\n" + "x" * 41, "40"),
        ("1.\n2.", "No name is ticked"),
        ("x\n" * 60_000, "too much to read"),
        ("a" + "\u0301\u0316" * 20_000, "too much to read"),
    ],
    ids=["many", "long name", "none", "long list", "pile of accents"],
)
def test_a_refused_list_comes_back(visitor, text, words):
    night = Night(visitor, ["Anna"])
    page = tap(visitor, paste(visitor, night, text), text=text, add="")
    assert (page.status, entrants(night)) == (422, ["Anna"])
    assert words in page.text
    assert text in page.html


def test_a_tick_says_how_it_should_be_and_a_mistake_can_be_struck_off(visitor):
    night = Night(visitor, ["Anna", "Béla", "Csaba"])
    for _ in range(2):
        visitor.press(f"{night.url}/players/3/paid", ticked="true")
    visitor.press(f"{night.url}/players/2", remove="")
    found = visitor.client.get(f"{night.url}/tournament.json").json["players"]
    assert [(each["number"], each["paid"]) for each in found] == [(1, False), (3, True)]


def test_a_start_number_is_never_given_out_again(visitor):
    night = Night(visitor, ["Anna", "Béla"])
    visitor.press(f"{night.url}/players/2", remove="")
    night.send("POST", "/players", name="Csaba")
    assert visitor.press(f"{night.url}/players/2", remove="").status == 404
    assert [each["number"] for each in night.state["players"]] == [1, 3]


@pytest.mark.parametrize(("number", "status"), [(9999, 201), (10**9 - 1, 422)])
def test_a_high_start_number_leaves_it_readable(visitor, number, status):
    night = Night(visitor, ["Anna"])
    found = visitor.client.get(f"{night.url}/tournament.json").json
    found["players"][0]["number"] = number
    file = io.BytesIO(json.dumps(found).encode()), "t.json"
    night.api = "/api" + visitor.send(visitor.get("/import"), file=file).path
    assert night.send("POST", "/players", name="Béla").status_code == status
    assert night.state["players"][0]["number"] == number


def test_each_link_can_be_replaced(visitor):
    night = Night(visitor, 6)
    night.draw()
    first, second = night.table(1), night.table(2)

    def replace(key):
        return visitor.press(f"{night.url}/links", old=key)

    assert "sheets.pdf?table=1" in replace(first.key).html
    assert [visitor.get(t.game_url).status for t in (first, night.table(1))] == [404, 200]
    replace(night.watch_key)
    for path in (f"/tournaments/{night.watch_key}", f"/t/{second.watch_key}"):
        assert visitor.get(path).status == 404
    assert "Round 1" in visitor.get(second.url).text
    more = replace(night.key)
    assert (more.status, visitor.get(night.url).status) == (200, 404)
    assert more.path.removesuffix("/more") in visitor.get("/tournaments").html


def test_a_second_tap_on_draw_draws_nothing_even_after_the_results(visitor):
    night = Night(visitor, 6)
    for _ in range(2):
        page = visitor.press(f"{night.url}/rounds/1/draw", seating="mixed")
        assert (len(night.state["rounds"]), 'role="alert"' in page.html) == (1, False)
        night.finish_round()


def test_good_rows_are_saved_and_faulty_ones_come_back_as_typed(visitor):
    night = Night(visitor, 12, rounds=1)
    night.draw()
    rows = {"t1": ["512", " 330 ", "−40"], "t2": ["5l2", "1", "2"], "t3": ["400", "", "2"]}
    page = type_in(visitor, visitor.get(night.url), **rows, t4=["", "", ""])
    assert [table["totals"] for table in night.tables()] == [[512, 330, -40], None, None, None]
    for words in ("not “5l2”", "needs 3 totals, not 2", "Tables still out: 2, 3, 4"):
        assert words in page.text
    assert 'value="5l2"' in page.html


@pytest.mark.parametrize("totals", [[5120, 330, -40], [12, 6, 0]])
def test_an_unlikely_total_is_saved_only_by_its_own_button(visitor, totals):
    night = Night(visitor, 3)
    night.draw()
    page = type_in(visitor, visitor.get(night.url), t1=totals)
    assert ("These totals are unlikely" in page.text, night.tables()[0]["totals"]) == (True, None)
    page = type_in(visitor, page, t1=totals)
    assert night.tables()[0]["totals"] is None
    (confirmed,) = (value for value in page.offered if " · " in value)
    send(visitor, page, "typed-1", **{"totals-1": totals, "queried-1": confirmed})
    assert night.tables()[0]["totals"] == totals


def test_totals_of_nothing_are_no_result(visitor):
    night = Night(visitor, 3)
    night.draw()
    page = visitor.get(night.url)
    for _ in range(2):
        page = type_in(visitor, page, t1=[0, 0, 0])
        assert ("Nobody has scored" in page.text, night.tables()[0]["totals"]) == (True, None)


def test_a_table_is_marked_as_not_played_while_another_is_typed_in(visitor):
    night = Night(visitor, 6)
    night.draw()
    fields = {"totals-1": [300, 200, 100], "totals-2": [0, 0, 0], "played-2": "false"}
    page = send(visitor, visitor.get(night.url), "typed-1", **fields)
    assert "Every table has a result" in page.text
    assert [table["totals"] for table in night.tables()] == [[300, 200, 100], None]
    assert "Tables still out: 2" in send(visitor, page, "typed-1", **{"played-2": "true"}).text


def test_one_of_a_phones_totals_is_corrected_and_taken_back(visitor):
    night = Night(visitor, 3, turns=1)
    night.draw()
    night.table(1).add("all", {"adjust": [300, 200, 100], "ends": True})
    page = type_in(visitor, visitor.get(night.url), t1=["", "320", ""])
    assert night.tables()[0]["totals"] == [300, 320, 100]
    assert "It stands over the phone's 300 · 200 · 100" in page.text
    assert "From the phone" in type_in(visitor, page, t1=["", "", ""]).text


def test_two_organisers_do_not_overwrite_each_other(app, visitor):
    night, other = Night(visitor, 9, rounds=1), Visitor(app)
    night.draw()
    paths = (night.url, f"{night.url}/players/1", f"{night.url}/settings")
    (grid, name, settings), theirs = ([each.get(p) for p in paths] for each in (visitor, other))
    type_in(other, theirs[0], t1=[300, 200, 100], t2=[310, 210, 110])
    other.send(theirs[1], name="Övé")
    other.send(theirs[2], rounds=5)
    page = type_in(visitor, grid, t1=["", "", ""], t2=[310, 210, 111], t3=[320, 220, 120])
    assert [table["totals"][2] for table in night.tables()] == [100, 110, 120]
    assert "Another device has changed this table to: 310 · 210 · 110" in page.text
    type_in(visitor, page, t2=[310, 210, 111])
    assert night.tables()[1]["totals"][2] == 111
    assert "changed this name to “Övé”" in visitor.send(name, name="Enyém").text
    assert visitor.send(settings, rounds=6).status == 409


def test_totals_typed_before_a_swap_reach_no_other_player(visitor):
    night = Night(visitor, 6, rounds=1)
    first, second = night.draw()
    grid = visitor.get(night.url)
    night.move(first[0], swap=second[0])
    page = type_in(visitor, grid, t1=[300, 200, 100])
    assert "was not saved: 300 · 200 · 100" in page.text
    assert night.tables()[0]["totals"] is None


def a_night_under_way(visitor, players=7, **setup):
    night = Night(visitor, players, **setup)
    night.draw("by_rank")
    night.table(2).add("d", MADE)
    night.finish_round()
    night.draw("by_rank")
    night.table(1).add("d", MADE)
    return night


def routes(app, key):
    for rule in app.url_map.iter_rules():
        if rule.endpoint.startswith("tournament.") and "<key>" in rule.rule:
            path = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule.replace("<key>", key))
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                yield method, re.sub("<int:.*?>", "2", path)


def test_only_the_organisers_key_changes_anything_or_sees_a_key_that_writes(make_app):
    app = make_app()
    visitor = Visitor(app)
    night = a_night_under_way(visitor)
    secrets = [night.key, *(t["key"] for number in (1, 2) for t in night.tables(number))]
    before, token = everything_stored(app), visitor.token()
    for key, status in ((night.watch_key, 403), (night.table(1).key, 404)):
        for method, path in routes(app, key):
            answer = Visitor(app).client.open(path, method=method, data={"csrf_token": token})
            assert method == "GET" or answer.status_code == status, path
            assert not any(each.encode() in answer.data for each in secrets if each != key), path
            assert answer.status_code == status or not path.endswith("sheets.pdf")
    for method, path in routes(app, night.key):
        if method == "POST" and not path.startswith("/api"):
            visitor.client.post(path, data={"seating": "mixed", "ticked": "true", "remove": ""})
    assert everything_stored(app) == before


def test_names_stay_text_on_every_page(app, visitor):
    night = a_night_under_way(visitor, HOSTILE * 2 + ["Anna"], name=HOSTILE[0])
    pages = [path for method, path in routes(app, night.key) if method == "GET"]
    for path in (each for each in pages if not re.search("[.<]|^/api", each)):
        page = visitor.get(path)
        assert page.status == 200, path
        assert "<script>alert" not in page.html, path
        assert "<img" not in page.html, path


def test_its_file_imports_whole_with_new_keys(visitor):
    night = a_night_under_way(visitor)
    visitor.press(f"{night.url}/players/3/paid", ticked="true")
    night.move(4, to=1, round_number=1)
    exported = visitor.client.get(f"{night.url}/tournament.json")
    assert night.key not in exported.text
    page = visitor.send(visitor.get("/import"), file=(io.BytesIO(exported.data), "t.json"))
    again = visitor.client.get(f"{page.path}/tournament.json")
    assert page.path != night.url

    def without_game_ids(text):
        return re.sub(r'"id": "[0-9a-f]{16}"', "", text)

    assert without_game_ids(again.text) == without_game_ids(exported.text)
    first, second = visitor.client.get(f"/api{page.path}").json["rounds"]
    for tables, status in ((first, 403), (second, 200)):
        key = tables["tables"][0]["key"]
        assert visitor.client.delete(f"/api/tables/{key}/games/1/playing").status_code == status


@pytest.mark.parametrize(
    "harm",
    [
        lambda found: found["players"].pop(),
        lambda found: found["players"].append(found["players"][0]),
        lambda found: found["drawn"][0].append(found["drawn"][0][0]),
        lambda found: found["drawn"].append([]),
        lambda found: found["drawn"][0][0]["typed"].pop(),
        lambda found: found["drawn"][0][0].update(game=found["drawn"][0][1]["game"]),
        lambda found: found.update(version=2),
    ],
)
def test_a_damaged_file_is_refused(visitor, harm):
    found = visitor.client.get(f"{a_night_under_way(visitor, rounds=1).url}/tournament.json").json
    harm(found)
    file = io.BytesIO(json.dumps(found).encode()), "t.json"
    assert visitor.send(visitor.get("/import"), file=file).status == 422


def test_deleting_it_leaves_nothing(make_app):
    app = make_app()
    visitor = Visitor(app)
    night = a_night_under_way(visitor)
    assert "was deleted" in visitor.press(f"{night.url}/delete").text
    rows = [line for line in everything_stored(app) if line.startswith("INSERT")]
    assert [row for row in rows if "sqlite_" not in row] == []


def test_a_backup_holds_it_and_the_commands_find_its_link(make_app, tmp_path):
    night = a_night_under_way(Visitor(make_app()))
    (tmp_path / "t.json").write_bytes(night.client.get(f"{night.url}/tournament.json").data)

    def run(*arguments, data):
        done = CliRunner().invoke(main, [*map(str, arguments), "--data", str(tmp_path / data)])
        assert done.exit_code == 0, done.output
        return done.output

    run("backup", tmp_path / "copy.db", data="data")
    run("restore", tmp_path / "copy.db", data="other")
    assert "Organise: " in run("import", tmp_path / "t.json", data="other")
    listed = run("tables", data="other")
    assert (listed.count("Téli tercbajnokság"), listed.count("/t/")) == (2, 0)
    assert f"/tournaments/{night.key}\n" in listed


def test_a_killed_server_loses_nothing(own_server):
    def api(method, path, **body):
        headers = {"Content-Type": "application/json"}
        answer = own_server.request(method, f"/api/tournaments{path}", json.dumps(body), headers)
        return json.loads(answer[1])

    path = "/" + api("POST", "", name="N", players=names(21))["key"]
    api("POST", f"{path}/rounds", revision=1, seating="mixed")
    acknowledged = api("PUT", f"{path}/rounds/1/tables/1", revision=2, totals=[1, 2, 3])
    own_server.kill()
    own_server.start()
    assert api("GET", path) == acknowledged
    assert acknowledged["rounds"][0]["tables"][0]["totals"] == [1, 2, 3]


def test_the_grid_shows_a_penalty_that_the_printed_sheet_may_lack(visitor):
    night = Night(visitor, ["Anna", "Béla", "Csaba"])
    night.draw("by_rank")
    night.table(1).add("late", {"adjust": [0, -50, 0]})
    assert "Béla Penalty: −50 Csaba" in visitor.get(night.url).text


def test_a_refusal_leads_back_to_the_tournament_by_the_key_that_asked(visitor):
    night = Night(visitor, 3)
    early = visitor.client.get(f"{night.url}/diplomas.pdf")
    watching = visitor.client.get(f"/tournaments/{night.watch_key}/diplomas.pdf")
    assert (early.status_code, watching.status_code) == (409, 403)
    assert f'href="{night.url}"' in early.text
    assert f'href="/tournaments/{night.watch_key}"' in watching.text
    assert night.key not in watching.text
