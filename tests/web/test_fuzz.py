"""No input gives a 500, or stores what cannot be shown. `make fuzz` runs these at length."""

import copy
import json
from urllib.parse import quote_from_bytes

from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

from scorekeeper.entry.draft import View
from scorekeeper.pdf.documents import game_sheet
from scorekeeper.pdf.engine import typeset
from scorekeeper.record import decode, read_archive, read_record, write_record
from scorekeeper.record.notation import read_cards, read_sum, write_cards
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.terminal import sheet_text
from scorekeeper.words.refusals import explain
from scorekeeper.words.voice import Voice, speaking
from tests.routes import EVERY_FIELD, routes
from tests.samples import DETAILED, HANDS, MADE, SHORT_GAME, WITH_MELDS
from tests.simulator import DECK, SUITS, record
from tests.visitor import Page, counts, pdf_pages

NASTY = ["", " ", "\x00", "\ud800", "\u202eabc", "🃏", "9" * 5000, "-1", "NaN", "%s", "<b>", "1_0"]
WORDS = [*DECK[::5], *SUITS, "pass", "take", "run", "four", "bela", "X", "A", "0", "1", "3", "12"]
texts = st.sampled_from(NASTY + WORDS) | st.text(st.characters(exclude_categories=[]), max_size=50)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)
SYNC = {"format": "terc-sync"}
RICH = record([DETAILED, *SHORT_GAME["deals"]], rules={"target": 501}, started="2026-01-01")


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@st.composite
def mutated(draw, original):
    """The original with one or two of its values replaced or left out."""
    result = copy.deepcopy(original)
    for _ in range(draw(st.integers(1, 2))):
        found = list(places(result))
        parent, key = found[draw(st.integers(0, len(found) - 1))]
        if draw(st.integers(0, 4)):
            parent[key] = draw(values)
        else:
            del parent[key]
    return result


def encoded(fields):
    def quote(value):
        return quote_from_bytes(str(value).encode(errors="surrogatepass"))

    return "&".join(f"{name}={quote(value)}" for name, value in fields.items())


def post(visitor, path, fields):
    form = "application/x-www-form-urlencoded"
    return visitor.client.post(path, data=encoded(fields), content_type=form)


def assert_can_be_shown(visitor, table):
    response = visitor.client.get(table.api)
    assert response.status_code in (200, 404)
    game = response.json
    pages = ["", "/history", "/game.json", "/game.csv"] if "record" in game else []
    pages += [f"/deals/{deal['id']}" for deal in game.get("record", {}).get("deals", [])[-2:]]
    for page in pages:
        assert visitor.client.get(table.game_url + page).status_code == 200


@given(mutated(RICH).map(json.dumps).map(str.encode) | st.binary(max_size=60))
def test_the_reader_gives_a_game_or_a_sentence(data):
    try:
        found = read_archive(decode(data)).games[0].record
    except Refusal as refusal:
        with speaking(Voice("hu")):
            sentence = explain(refusal)
    else:
        sentence = sheet_text(found.score).replace("\n", "")
        assert read_record(write_record(found)).game == found.game
    assert sentence.encode()
    assert "\x00" not in sentence
    assert "\x1b" not in sentence


numbers = st.lists(st.integers(0, 999), min_size=1, max_size=8)


@given(numbers, st.sampled_from(["+", " + ", "+ "]))
def test_a_typed_sum_is_added_up(terms, plus):
    assert read_sum(plus.join(map(str, terms))) == sum(terms)


@given(numbers, st.sampled_from([" ", "-", ".", ",", "_", "e", "++", "\x00"]))
def test_numbers_joined_by_anything_else_are_no_sum(terms, between):
    assert read_sum(between.join(map(str, [1, *terms]))) is None


@given(texts | st.text("0123456789+ ", max_size=12))
def test_any_text_is_the_sum_of_its_terms_or_none(text):
    if (found := read_sum(text)) is not None:
        assert found == sum(int(term.strip() or 0) for term in text.split("+"))


@given(st.lists(st.sampled_from(DECK), max_size=12), st.sampled_from([" ", ", ", ";"]))
def test_typed_cards_are_written_back(codes, between):
    assert write_cards(read_cards(between.join(codes).upper(), "hands")) == " ".join(codes)


@given(texts | st.text("789XUOKAalbh 10", max_size=12))
def test_any_text_is_cards_or_is_refused(text):
    try:
        cards = read_cards(text, "hands")
    except Refusal:
        return
    assert read_cards(write_cards(cards), "hands") == cards


@settings(max_examples=settings().max_examples // 8)
@given(st.lists(texts, min_size=3, max_size=3))
@example(["🦊", "\u02f1", "\u3fd0"])
def test_whatever_text_is_accepted_can_be_printed(typed):
    game = record([MADE | {"note": typed[2]}], [f"A{typed[0]}", f"B{typed[1]}", "C🃏 שלום"])
    try:
        accepted = read_record(game)
    except Refusal:
        reject()
    assert "90" in pdf_pages(typeset(game_sheet(accepted.score, None).html))[0]


def news_of(visitor, table):
    """From a phone that has kept the table and added a deal."""
    answer = visitor.client.post(f"/api/tables/{table.key}/sync", json=SYNC).json
    copy = answer["games"][0]["record"]
    copy["deals"].append(MADE)
    copy |= {"waiting": [copy | {"deals": []}], "playing": {"taker": 0}, "deleted": False}
    game = {"record": copy, "seen": copy["history"][-1], "playing_edited": "yes"}
    return SYNC | {key: answer[key] for key in ("stamp", "cursor", "facts")} | {"games": [game]}


@given(st.data())
def test_the_news_of_a_kept_table(visitor, data):
    table = visitor.new_table(record([MADE]))
    news, path = data.draw(mutated(news_of(visitor, table))), f"/api/tables/{table.key}/sync"
    assert visitor.client.post(path, json=news).status_code < 500
    assert visitor.client.post(path, json=SYNC).status_code == 200
    assert_can_be_shown(visitor, table)


@given(st.data())
def test_the_api(app, visitor, data):
    table = visitor.new_table(RICH)
    writes = [r for r in routes(app, table.key, {"POST", "PUT", "DELETE"}) if "/api/" in r[1]]
    method, path = sorted(writes)[data.draw(st.integers(0, len(writes) - 1))]
    body = {"id": "only" if method == "PUT" else "new", "revision": 1, "deal": WITH_MELDS}
    body |= {"deal": SHARED} if path.endswith("/playing") else {}
    body = news_of(visitor, table) if path.endswith("/sync") else body
    response = visitor.client.open(
        f"{path}?{encoded({'revision': data.draw(texts)})}",
        method=method,
        data=json.dumps(data.draw(mutated(RICH if path == "/api/tables" else body))),
        content_type="application/json",
    )
    assert response.status_code < 500
    assert response.status_code < 400 or response.json["error"]["message"]
    assert_can_be_shown(visitor, table)


FIELD_NAMES = [*EVERY_FIELD, "steps", "seats", "do", "note", "before", "follows", "mode", "trump"]
FIELD_NAMES += ["last_trick", "signs-0", "signs-7", "points-9", "order-3", "failed_taker", "file"]
FIELD_NAMES += ["waiting", "shared", "view", "subject", "waited", "mends", "told"]
QUERY_NAMES = ["a", "b", "c", "a_cards", "cards", "more", "trump", "sides", "lesser_melds", "back"]
QUERY_NAMES += ["taker", "before", "dealer", "note", "id", "lang", "players", "name", "paper"]
DETAILS = {"upcard": "7h", "bids": ["take"], "hands": HANDS, "melds": WITH_MELDS["melds"]}
DETAILS |= {"played": "Uh Xh", "piles": ["", "Aa", ""], "view": "tricks", "subject": 1}


@given(st.data())
def test_every_form(app, visitor, data):
    token = visitor.token()
    changes = data.draw(st.dictionaries(st.sampled_from(FIELD_NAMES), texts, max_size=2))
    paths = sorted(path for _, path in routes(app, "KEY", {"POST"}) if "/api/" not in path)
    for path in data.draw(st.lists(st.sampled_from(paths), min_size=2, max_size=2)):
        table = visitor.new_table(RICH)
        fields = EVERY_FIELD | changes | {"csrf_token": token}
        assert post(visitor, path.replace("KEY", table.key), fields).status_code < 500
        assert_can_be_shown(visitor, table)


@given(st.dictionaries(st.sampled_from(QUERY_NAMES), texts | st.just("run.3"), max_size=3))
def test_every_address(visitor, query):
    game = visitor.new_table(RICH).game_url
    paths = ["/dispute", "/prefer", f"{game}/entry", f"{game}/adjustment", f"{game}/history"]
    for path in paths:
        assert visitor.client.get(f"{path}?{encoded(query)}").status_code < 500


STEPS = ["taker P", "dealer P", "trump hearts", "meld P run.3", "withdraw P bela", "hand P Ah"]
STEPS += ["detail P run.3.K 0", "upcard 7h", "bid take", "exchange P", "play Uh", "mend 0 Xh"]
STEPS += ["withhold P run.3", "pile P Aa", "missed 9 Ka", "unplay 3", "excuse Uh", "clear hand P"]
BUTTONS = ["show", "save", "undo", "sure P 5", "type P", "view board 3", "view missed 7", "redeal"]


@given(
    st.lists(st.sampled_from(STEPS) | texts, max_size=8),
    st.lists(st.sampled_from(STEPS) | texts, max_size=3),
    st.sampled_from(BUTTONS + STEPS) | texts,
    st.sampled_from(View),
)
def test_any_steps_in_any_order(visitor, steps, shared, button, view):
    table = visitor.new_table(record([]))
    fields = visitor.get(f"{table.game_url}/entry").fields | counts(90, 30, 25)
    sent = {"steps": ",".join(steps), "shared": ",".join(shared), "do": button, "view": view}
    fields |= {name: text.replace(" P", f" {fields.people[0]}") for name, text in sent.items()}
    assert post(visitor, f"{table.game_url}/entry", fields).status_code < 500
    assert_can_be_shown(visitor, table)


@given(mutated(DETAILS), st.sampled_from(["show", "save", "undo", "bid pass", "view hands"]))
def test_a_tampered_draft_of_a_release(visitor, details, step):
    table = visitor.new_table(record([]))
    fields = EVERY_FIELD | {"details": json.dumps(details), "do": step, "trump": "hearts"}
    response = post(visitor, f"{table.game_url}/entry", fields | {"csrf_token": visitor.token()})
    assert response.status_code < 500
    assert_can_be_shown(visitor, table)


SHARED = {"taker": 0, "upcard": "7h", "bids": ["take"], "hands": HANDS, "melds": [], "dealer": 2}
WAITING = EVERY_FIELD | {"shared": "", "waited": 5, "view": "pile", "subject": 1, "do": "save"}


@given(mutated(SHARED), texts | st.sampled_from(View), texts, st.sampled_from(["show", "save"]))
def test_a_tampered_view_of_the_deal_being_played(visitor, shared, view, subject, step):
    table = visitor.new_table(record([]))
    table.play(SHARED | {"melds": [{"player": 0, "kind": "bela"}]})
    fields = EVERY_FIELD | {"do": step, "csrf_token": visitor.token(), "shared": json.dumps(SHARED)}
    for changes in ({"shared": json.dumps(shared)}, {"view": view, "subject": subject}):
        assert post(visitor, f"{table.game_url}/entry", fields | changes).status_code < 500
    assert_can_be_shown(visitor, table)


@given(mutated([WAITING, WAITING | {"deal_id": "next", "follows": "mine"}]), texts)
def test_tampered_waiting_deals_and_any_answer_about_them(visitor, waiting, answer):
    table, fields = visitor.new_table(record([])), {"csrf_token": visitor.token()}
    table.add("rival", MADE | {"taker": 0})
    sent = post(visitor, f"{table.game_url}/entry", fields | {"waiting": json.dumps(waiting)})
    assert sent.status_code < 500
    if sent.location and "/choices/" in sent.location:
        fields |= {"answer": answer, "revision": table.game()["revision"]}
        assert post(visitor, sent.location, fields).status_code < 500
    assert_can_be_shown(visitor, table)


@settings(max_examples=settings().max_examples // 6)
@given(st.integers(2, 4), st.randoms(use_true_random=False))
def test_any_taps_on_the_entrys_own_buttons(visitor, players, rng):
    table = visitor.new_table(record([], players))
    page = visitor.get(f"{table.game_url}/entry?taker=0")
    for _ in range(25):
        buttons = [a for tag, a in page.tags if tag == "button" and "disabled" not in a]
        step = rng.choice([a["value"] for a in buttons if a.get("value") not in (None, "redeal")])
        changes = rng.choice(
            [{}] * 5 + [{"dealer": rng.randrange(players)}, counts(90, 30, 22, 20)]
        )
        fields = page.fields | changes | {"do": step}
        response = post(visitor, f"{table.game_url}/entry", fields)
        if response.status_code == 303:
            break
        page = Page(response)
        assert page.status in (200, 422)
        assert page.forms, page.text
    assert_can_be_shown(visitor, table)
