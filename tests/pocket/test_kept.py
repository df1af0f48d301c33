"""A table kept on a phone, and its exchanges with a real server."""

import json
import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
import time_machine

from scorekeeper import limits
from scorekeeper.merge import Choice
from scorekeeper.pocket.phone import Phone
from scorekeeper.record import Archive, read_deal, read_record, write_deal
from scorekeeper.record.deals import DealReader
from scorekeeper.record.stakes import Stakes, typed_stakes
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, rematch
from scorekeeper.storage import games, people, playing, stakes, sync_state, tables
from scorekeeper.storage.conflicts import has_undone_answer, open_in
from scorekeeper.sync import answers, client, conflicts, edits, history, new_games
from scorekeeper.sync.imports import import_archive
from tests.samples import FAILED, MADE, PENALTY
from tests.simulator import record
from tests.visitor import Page, Visitor
from tests.web.test_access import everything_stored

ROOT = "https://terc.test/"
OTHER = {"taker": 2, "counts": [20, 30, 100]}
WINNING = {"adjust": [600, 0, 0]}
BELA = {"taker": 0, "melds": [{"player": 0, "kind": "bela"}]}
IDS = map("deal{}".format, count())


class Copy:
    """What a person can do with the table, in either place."""

    def __init__(self, database, key):
        self.database, self.key = database, key

    @property
    def table(self):
        return tables.find(self.database, self.key)

    def game(self, number=None):
        return games.find(self.database, self.table, number or self.table.latest_game)

    def _at(self, number):
        stored = self.game(number)
        return self.database, self.table, stored.number, stored.revision

    def add(self, deal, number=None):
        edits.add(*self._at(number), read_deal(deal | {"id": next(IDS)}, 3))

    def correct(self, index, deal, number=None):
        deal_id = self.game(number).game.deals[index].id
        edits.correct(*self._at(number), read_deal(deal | {"id": deal_id}, 3))

    def remove(self, index):
        edits.remove(*self._at(None), self.game().game.deals[index].id)

    def undo(self):
        history.revert(*self._at(None))

    def rename(self, old, new):
        people.rename(self.database, self.table, old, new)

    def play(self, deal):
        playing.put(*self._at(None)[:3], deal and DealReader(3).playing(deal))

    def again(self):
        stored = self.game()
        new_games.start(self.database, self.table, rematch(stored.score), after=stored.number)

    def start(self, *players):
        new_games.start(self.database, self.table, Game(players))

    def delete(self, number, deleted=True):
        games.set_deleted(self.database, self.table, number, deleted=deleted)

    def choose(self, choice):
        for choice_id in self.questions:
            with self.database.writing() as db:
                conflict = conflicts.select(db, self.table, choice_id)
                answers.write(db, self.table, conflict, choice or Choice.MINE)

    @property
    def questions(self):
        return list(open_in(self.database, self.table))

    @property
    def playing(self):
        return (deal := self.game().playing) and write_deal(deal)

    def deals(self, number=None):
        written = map(write_deal, self.game(number).game.deals)
        return [{k: v for k, v in deal.items() if k not in ("id", "dealer")} for deal in written]

    def everything(self):
        table = self.table
        live, deleted = (dict(games.records(self.database, table, deleted=d)) for d in (0, 1))
        return (
            (table.uid, table.name, table.zone, table.latest_game, sorted(deleted)),
            {n: (each.started, each.game) for n, each in (live | deleted).items()},
            {number: self.game(number).playing for number in live},
        )


class Kept(Copy):
    """A phone, with this class in the place of its service worker."""

    def __init__(self, folder, http, key):
        self.folder, self.client, self.key = folder, http, key
        self.open()

    def open(self):
        self.phone = Phone(str(self.folder), ROOT, compiled=False)
        self.database = self.phone._database

    def send(self, alter=lambda news: news):
        news = self.phone.sync_request(self.key)
        return news, self.client.post(f"/api/tables/{self.key}/sync", json=alter(json.loads(news)))

    def hear(self, news, response, alter=lambda answer: answer):
        if response.status_code == 200:
            self.phone.apply_answer(self.key, news, json.dumps(alter(response.json)))
        else:
            self.phone.note_failure(self.key, response.status_code)

    def sync(self, said=lambda news: news, heard=lambda answer: answer):
        news, response = self.send(said)
        self.hear(news, response, heard)
        return json.loads(news).get("games"), self.phone.flush()

    def settle(self, **versions):
        """Until an exchange sends no game and writes nothing on either side."""
        for _ in range(4):
            stamp = self.server.table.stamp
            if self.sync(**versions) == ([], False):
                assert self.server.table.stamp == stamp
                return
        pytest.fail("the copies keep talking")

    def ends_equal(self):
        self.settle()
        assert self.everything() == self.server.everything()
        assert (self.questions, self.server.questions) == ([], [])
        assert self.status == (client.Reach.IN_TOUCH, {})

    @property
    def status(self):
        return client.status(self.database, self.table)

    def ask(self, path, fields=None, **more):
        """The headers and the text. `fields` are posted."""
        headers = [["Content-Type", "application/x-www-form-urlencoded"], ["Referer", ROOT]]
        asked = {"url": ROOT + path[1:], "headers": headers, "zone": "UTC", **more}
        asked["method"] = "GET" if fields is None else "POST"
        body = SimpleNamespace(to_bytes=urlencode(fields or {}).encode)
        head, content = self.phone.answer(json.dumps(asked), body)
        return dict(json.loads(head)["headers"]), content.decode()

    def get(self, path):
        return self.ask(f"/t/{self.key}{path}")

    def form(self, path):
        request = SimpleNamespace(path=path)
        page = SimpleNamespace(text=self.get(path)[1], status_code=200, request=request)
        return Page(page).forms[0]

    def submit(self, form, typed=()):
        return self.ask(form["action"], form["fields"] | dict(typed))

    @property
    def shows_sign(self):
        return 'id="unsent"' in self.get(f"/games/{self.table.latest_game}")[1]


@pytest.fixture
def keep(app, tmp_path_factory):
    phones = []

    def make(server):
        phones.append(Kept(tmp_path_factory.mktemp("phone"), app.test_client(), server.key))
        phones[-1].server = server
        phones[-1].sync()
        return phones[-1]

    yield make
    for each in phones:
        each.phone.close()


def new_table(app, first=(FAILED,)):
    key = Visitor(app).new_table(record(list(first))).key
    return Copy(app.extensions["scorekeeper"].database, key)


@pytest.fixture
def server(app):
    return new_table(app)


@pytest.fixture
def phone(keep, server):
    return keep(server)


@pytest.fixture(params=["on the phone", "on the server"])
def sides(request, phone, server):
    return (phone, server) if request.param == "on the phone" else (server, phone)


def test_keeping_brings_the_whole_table_and_sends_nothing_back(keep, server):
    tables.update(server.database, server.table, name="Kedd", timezone="Europe/Budapest")
    server.again()
    server.again()
    server.delete(2)
    server.play(BELA)
    phone = keep(server)
    assert phone.sync() == ([], False)
    phone.ends_equal()
    assert (phone.playing, json.loads(phone.phone.kept_keys())) == (BELA, [server.key])


def test_every_kind_of_change_flows(phone, sides):
    here, there = sides
    for change, expected in (
        (lambda: here.add(MADE), [FAILED, MADE]),
        (lambda: here.correct(0, OTHER), [OTHER, MADE]),
        (here.undo, [FAILED, MADE]),
        (here.undo, [FAILED]),
        (lambda: here.remove(0), []),
        (here.undo, [FAILED]),
    ):
        change()
        phone.sync()
        assert there.deals() == expected
    here.rename("Anna", "Panni")
    for deal in ({"taker": 1}, BELA, None):
        here.play(deal)
        phone.sync()
        assert there.playing == deal
    assert "Panni" in there.game().game.players
    phone.ends_equal()


def test_what_the_other_side_did_can_be_undone(phone, sides):
    here, there = sides
    for change in (lambda: here.add(MADE), lambda: here.correct(0, OTHER)):
        change()
        phone.ends_equal()
        there.undo()
        phone.ends_equal()
        assert here.deals() == [FAILED]


@pytest.mark.parametrize("lost", [False, True], ids=["late answer", "lost answer"])
def test_the_phone_goes_on_before_it_has_heard(phone, server, lost):
    for before, after, expected in (
        (lambda: phone.add(MADE), lambda: phone.add(OTHER), [FAILED, MADE, OTHER]),
        (lambda: phone.add(PENALTY), phone.undo, [FAILED, MADE, OTHER]),
        (lambda: phone.remove(2), lambda: phone.correct(1, OTHER), [FAILED, OTHER]),
        (lambda: phone.play({"taker": 0}), lambda: phone.play(BELA), [FAILED, OTHER]),
    ):
        before()
        on_its_way = phone.send()
        after()
        if not lost:
            phone.hear(*on_its_way)
        phone.ends_equal()
        assert server.deals() == expected
    assert server.playing == BELA


def test_a_deal_cancelled_before_the_answer_stays_cancelled(phone, server):
    phone.play(BELA)
    on_its_way = phone.send()
    phone.play(None)
    phone.hear(*on_its_way)
    phone.ends_equal()
    assert server.playing is None


def test_the_next_deal_being_played_outlives_the_last_one(phone, sides):
    here, there = sides
    here.play(BELA)
    phone.ends_equal()
    here.add(MADE)
    there.add(MADE)
    here.play(BELA)
    phone.ends_equal()
    assert (there.deals(), there.playing) == ([FAILED, MADE], BELA)


def test_a_game_and_a_half_offline_while_another_corrects(phone, server):
    phone.add(MADE)
    assert not phone.shows_sign
    phone.phone.note_failure(phone.key, 0)
    phone.add(WINNING)
    phone.again()
    phone.add(OTHER)
    phone.play(BELA)
    server.correct(0, MADE)
    assert (phone.status.unsent, phone.shows_sign) == ({1: [2], 2: [1]}, True)
    phone.ends_equal()
    assert (server.deals(1), server.deals(2)) == ([MADE, MADE, WINNING], [OTHER])
    assert (server.playing, phone.shows_sign) == (BELA, False)


def test_both_play_again(phone, server):
    for side in (phone, server):
        side.again()
        side.add(MADE)
    phone.add(OTHER)
    phone.ends_equal()
    assert (server.table.latest_game, server.deals()) == (2, [MADE, OTHER])


def test_both_play_again_after_only_one_has_renamed_a_player(phone, sides):
    here, there = sides
    here.rename("Anna", "Panni")
    for side in sides:
        side.again()
    here.add(MADE)
    phone.ends_equal()
    assert (there.game().number, there.game().game.players[0]) == (2, "Panni")
    there.remove(0)
    phone.ends_equal()
    assert here.deals() == []


def test_a_rename_while_a_question_is_open_does_not_split_the_game(phone, sides):
    with time_machine.travel(datetime.now(UTC) + timedelta(minutes=1)):
        phone.again()
    phone.server.again()
    for side, deal in zip(sides, (MADE, OTHER), strict=True):
        side.add(deal)
    phone.settle()
    sides[0].rename("Anna", "Panni")
    phone.add(PENALTY)
    phone.settle()
    phone.server.choose(Choice.BOTH)
    phone.ends_equal()
    assert (phone.table.latest_game, phone.game().game.players[0]) == (2, "Panni")
    assert len(phone.deals()) == 3


def test_different_new_games_take_the_servers_numbers(phone, server):
    server.start("X", "Y")
    phone.start("P", "Q", "R")
    phone.add(MADE)
    phone.ends_equal()
    assert (phone.game(2).game.players, phone.game().number) == (("X", "Y"), 3)
    assert server.deals(3) == [MADE]


def test_an_old_game_does_not_become_the_current_one(phone, server):
    old = read_record(record([MADE], started="2020-01-01"))
    import_archive(phone.database, Archive((old,)), phone.table)
    phone.ends_equal()
    assert (server.table.latest_game, server.deals(2)) == (1, [MADE])


def test_a_game_is_deleted_and_restored_but_not_over_unseen_deals(phone, sides):
    here, there = sides
    for deleted, latest in ((True, None), (False, 1)):
        here.delete(1, deleted)
        phone.ends_equal()
        assert there.table.latest_game == latest
    here.delete(1)
    there.add(MADE)
    phone.ends_equal()
    assert here.deals(1) == [FAILED, MADE]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [(Choice.MINE, [MADE]), (Choice.THEIRS, [OTHER]), (Choice.BOTH, [MADE, OTHER]), (None, [MADE])],
)
def test_a_true_conflict_is_asked_on_the_phone(keep, phone, server, choice, expected):
    bystander = keep(server)
    phone.add(MADE)
    server.add(OTHER)
    phone.settle()
    server.correct(0, PENALTY)
    phone.settle()
    assert (len(phone.questions), len(server.questions), phone.shows_sign) == (1, 1, True)
    assert (phone.deals(), server.deals()) == ([FAILED, MADE], [PENALTY, OTHER])
    bystander.settle()
    assert "another phone has a question open" in bystander.get("/games/1")[1]
    phone.choose(choice)
    phone.ends_equal()
    bystander.ends_equal()
    assert server.deals()[1:] in (expected, expected[::-1])


@pytest.mark.parametrize("first", [Choice.MINE, Choice.THEIRS])
@pytest.mark.parametrize("second", [Choice.MINE, Choice.THEIRS, "redo"])
@pytest.mark.parametrize("added", [False, True], ids=["corrected", "added"])
def test_an_answer_that_the_server_has_can_be_undone_and_given_anew(
    keep, app, first, second, added
):
    server = new_table(app, [FAILED, FAILED])
    phone = keep(server)
    for side, deal in ((phone, MADE), (server, OTHER)):
        side.add(deal) if added else side.correct(1, deal)
    server.correct(0, MADE)
    phone.settle()
    phone.choose(first)
    phone.ends_equal()
    answered = server.deals()
    phone.undo()
    phone.settle()
    assert (len(phone.questions), phone.deals()[0], server.deals()) == (1, FAILED, answered)
    if second == "redo":
        history.revert(*phone._at(None), redo=True)
    else:
        phone.choose(second)
    phone.ends_equal()
    mine = (first if second == "redo" else second) is Choice.MINE
    assert server.deals() == [MADE, *[FAILED] * added, MADE if mine else OTHER]


def test_undo_names_what_the_other_copy_changed(phone, server):
    server.correct(0, OTHER)
    phone.ends_equal()
    assert "Deal 1 corrected" in phone.get("/games/1")[1]
    for deal in (PENALTY, MADE, FAILED, MADE):
        server.add(deal)
    phone.ends_equal()
    assert "Deals 2–4: entered elsewhere" in phone.get("/games/1")[1]


def test_melds_outlive_a_conflict_which_goes_when_it_is_mended(phone, server):
    phone.correct(0, MADE)
    phone.play(BELA)
    server.correct(0, OTHER)
    phone.settle()
    assert phone.questions
    server.undo()
    phone.ends_equal()
    assert (server.deals(), server.playing) == ([MADE], BELA)


def test_a_replaced_link_loses_nothing(phone, server):
    phone.add(MADE)
    server.key = tables.replace_key(server.database, server.table, "key").key
    phone.sync()
    assert (phone.status, phone.shows_sign) == ((client.Reach.REFUSED, {1: [2]}), True)
    phone.key = server.key
    phone.ends_equal()
    assert (server.deals(), json.loads(phone.phone.kept_keys())) == ([FAILED, MADE], [server.key])


def test_a_link_replaced_on_this_phone_is_followed(phone, server):
    old = phone.key
    phone.key = server.key = tables.replace_key(server.database, server.table, "key").key
    assert not phone.phone.follow_link(old, "another table", server.key)
    assert json.loads(phone.phone.kept_keys()) == [old]
    assert phone.phone.follow_link(old, server.table.uid, server.key)
    phone.add(MADE)
    phone.ends_equal()


def test_stopping_removes_only_the_phones_copy(phone, server):
    assert "/stop-keeping" in phone.get("")[1]
    assert "are lost" not in phone.get("/stop-keeping")[1]
    headers = phone.submit(phone.form("/stop-keeping"))[0]
    assert (headers["Location"], headers["Forget-Boards"]) == (ROOT, f"/t/{phone.key}/")
    assert (tables.every_key(phone.database), server.deals()) == ([], [FAILED])
    assert "no longer keeps" in phone.ask("/kept")[1]


def test_stopping_drops_no_deal_without_having_named_it(phone):
    form = phone.form("/stop-keeping")
    for named in ("deal 2", "deals 2–3"):
        phone.add(MADE)
        page = phone.submit(form)[1]
        assert (named in page.lower(), "these are lost" in page) == (True, True)
        form = phone.form("/stop-keeping")
    phone.submit(form)
    assert tables.every_key(phone.database) == []


def test_the_start_page_tells_of_a_table_that_the_server_has_lost(phone, server):
    assert "data-kept" not in phone.ask("/kept")[1]
    assert "data-kept" in phone.ask(f"/kept?unlisted={phone.key}")[1]
    tables.delete(server.database, server.table)
    phone.sync()
    assert f"/t/{phone.key}/stop-keeping" in phone.ask("/kept")[1]
    assert "its last copy" in phone.get("/stop-keeping")[1]
    phone.submit(phone.form("/stop-keeping"))
    assert "data-kept" not in phone.ask("/kept")[1]


def test_without_the_server_the_phone_offers_only_what_works(phone):
    away = {"served_boards": [[f"{ROOT}t/other/games/1", "Dóra &amp; &lt;Éva&gt;"]]}
    page = phone.ask("/", **away)[1]
    assert (phone.key in page, "<b>Dóra &amp; &lt;Éva&gt;</b>" in page) == (True, True)
    assert ("<form" in page, "/import" in page) == (False, False)
    for path, fields in (("/t/other/games/2", None), ("/import", None), ("/", {})):
        assert "none in reach" in phone.ask(path, fields, **away)[1], path
    assert "none in reach" not in phone.ask("/rules", **away)[1]


@pytest.mark.parametrize("path", ["/delete", "/games/1/delete"])
def test_what_is_deleted_in_a_phone_takes_its_stored_boards_along(phone, path):
    with phone.database.writing() as db:
        sync_state.save_table(db, phone.table, server_reach=None)
    headers = phone.submit(phone.form(path))[0]
    assert headers["Forget-Boards"] == f"/t/{phone.key}/"
    assert headers["Location"].startswith(ROOT)


def test_a_server_that_went_back_to_a_backup_gets_its_game_again(phone, server):
    phone.again()
    phone.ends_equal()
    with server.database.writing() as db:
        db.table("game_log").delete_where("game_id = ?", [server.game(2).id])
        db.table("games").delete(server.game(2).id)
        tables.touch(db, server.table)
    phone.ends_equal()
    assert server.table.latest_game == 2


def with_unknown_keys(message):
    games = [game | {"colour": "red"} for game in message.get("games", ())]
    return message | {"weather": "fine"} | ({"games": games} if "games" in message else {})


def with_unknown_rule(message):
    for game in message.get("games", ()):
        if "record" in game:
            game["record"]["rules"]["kontra"] = True
    return message


def test_unknown_keys_are_passed_over(phone, server):
    phone.add(MADE)
    server.correct(0, OTHER)
    phone.settle(said=with_unknown_keys, heard=with_unknown_keys)
    assert phone.deals() == server.deals() == [OTHER, MADE]


def test_an_older_phone_delivers_its_deals_and_catches_up_when_upgraded(phone, server):
    phone.add(MADE)
    server.correct(0, OTHER)
    server.again()
    phone.settle(heard=with_unknown_rule)
    assert (phone.deals(), server.deals(1)) == ([FAILED, MADE], [OTHER, MADE])
    assert (phone.status.reach, phone.shows_sign) == (client.Reach.BEHIND, True)
    phone.ends_equal()


def test_what_an_older_server_refuses_is_shown_and_offered_again_later(phone, server):
    phone.add(MADE)
    phone.again()
    phone.add(OTHER)
    phone.settle(said=with_unknown_rule)
    assert (phone.status, phone.shows_sign) == ((client.Reach.IN_TOUCH, {1: [2], 2: [1]}), True)
    assert server.deals() == [FAILED]
    phone.phone.close()
    phone.open()
    phone.ends_equal()
    assert (server.deals(1), server.deals(2)) == ([FAILED, MADE], [OTHER])


def test_the_deal_limit_holds(keep, app, monkeypatch):
    monkeypatch.setattr(limits, "DEALS_PER_GAME", 3)
    server = new_table(app, [FAILED, MADE])
    phone = keep(server)
    first = server.game().game.deals[0].id
    edits.add(*server._at(None), read_deal(PENALTY | {"id": "early"}, 3), before=first)
    phone.add(OTHER)
    phone.settle()
    assert (server.deals(), phone.deals()) == ([PENALTY, FAILED, MADE], [FAILED, MADE, OTHER])
    assert phone.status.unsent == {1: [3]}
    phone.remove(0)
    phone.ends_equal()


def test_much_news_goes_in_several_requests(phone, server, monkeypatch):
    monkeypatch.setattr(client, "_MOST_BYTES", 10)
    phone.add(MADE)
    phone.again()
    assert [len(phone.sync()[0]) for _ in range(3)] == [1, 1, 0]
    phone.ends_equal()


def test_sharing_settings_and_pdfs_are_left_to_the_server(phone):
    for path in ("/share", "/settings", "/games/1/sheet.pdf"):
        assert "Ask-Server" in phone.get(path)[0], path
    assert "Ask-Server" not in phone.get("/games/1")[0]


@pytest.mark.parametrize(
    "body", [[], 1, {"games": 1}, {"games": [1]}, {"games": [None]}, {"known": []}]
)
def test_a_bad_message_is_refused(visitor, server, body):
    response = visitor.client.post(f"/api/tables/{server.key}/sync", json=body)
    assert (response.status_code, response.json["error"]["code"]) == (422, "bad_record")


@pytest.mark.parametrize(
    "game",
    [
        {},
        {"record": 1},
        {"record": record([])},
        {"record": record([{"taker": 0, "counts": [1, 1, 1]}], id="new")},
        {"record": record([PENALTY] * (limits.DEALS_PER_GAME + 1), id="new")},
        {"record": record([], id="new"), "deleted": "perhaps"},
        {"record": record([], id="new"), "playing": MADE},
    ],
)
def test_a_bad_game_is_refused_and_the_next_is_taken(visitor, server, game):
    body = {"games": [game, {"record": record([MADE], id="good")}]}
    answer = visitor.client.post(f"/api/tables/{server.key}/sync", json=body).json
    assert [(each["game"], bool(each["error"]["message"])) for each in answer["refused"]] == [
        (0, True)
    ]
    assert (len(answer["games"]), server.deals(2)) == (2, [MADE])


def test_a_watcher_cannot_keep_the_table(app, visitor, server):
    watch_key, before = tables.keys_of(server.database, server.table)[1], everything_stored(app)
    assert visitor.client.post(f"/api/tables/{watch_key}/sync", json={}).status_code == 403
    assert visitor.client.get(f"/t/{watch_key}/keep").status_code == 403
    assert everything_stored(app) == before


def test_the_stakes_that_were_set_or_cleared_last_stand_in_both_copies(phone, server, sides):
    def each():
        return {stakes.find(side.database, side.table)[:3] for side in sides}

    one, other = sides
    stakes.change(one.database, one.table, typed_stakes("100", "0,5", "Ft"))
    phone.ends_equal()
    assert each() == {(100, 0.5, "Ft")}
    stakes.change(one.database, one.table, typed_stakes("200", "", "Ft"))
    stakes.change(other.database, other.table, Stakes())
    phone.ends_equal()
    assert each() == {(0, 0, "")}


@pytest.mark.parametrize("instead", [None, {"game": "much"}])
def test_stakes_stay_where_they_are_if_the_other_side_knows_none(phone, server, sides, instead):
    def replaced(message):
        return message | {"stakes": instead}

    one, other = sides
    stakes.change(one.database, one.table, typed_stakes("100", "", "Ft"))
    phone.add(MADE)
    phone.settle(said=replaced, heard=replaced)
    assert server.deals() == phone.deals()
    assert [stakes.find(side.database, side.table).game for side in (one, other)] == [100, 0]


@pytest.mark.parametrize("heard", [False, True])
def test_a_deal_dropped_during_an_exchange_is_no_longer_asked_about_there(phone, server, heard):
    server.add(MADE)
    phone.add(OTHER)
    if heard:
        phone.sync()
        server.correct(0, MADE)
    under_way = phone.send()
    assert server.questions
    if heard:
        phone.choose(Choice.THEIRS)
    else:
        phone.undo()
    phone.hear(*under_way)
    phone.ends_equal()
    assert OTHER not in phone.deals()


def random_change(rng, side):
    deal = {"taker": 1, "counts": [30, rng.randrange(70, 140), 25]}
    stored = side.game()
    index = rng.randrange(len(stored.game.deals) or 1)
    rng.choice(
        [lambda: side.add(deal)] * 4
        + [lambda: side.correct(index, deal), lambda: side.remove(index)] * bool(stored.game.deals)
        + [side.undo, side.again, lambda: side.start("P", "Q", "R")]
        + [lambda: side.play(rng.choice([None, BELA, {"taker": 2}]))] * 2
        + [lambda: side.rename(rng.choice(stored.game.players), f"N{rng.randrange(99)}")]
        + [lambda: side.delete(rng.randint(2, 3), rng.random() < 0.6)]
    )()


def answer_what_no_phone_can(server):
    """Questions reopened by an Undo there, and the leftovers that docs/merging.md admits to."""
    for conflict_id in server.questions:
        with server.database.writing() as db:
            conflict = conflicts.select(db, server.table, conflict_id)
            is_leftover = conflict.theirs.id != conflict.mine.id and not conflict.theirs.game.deals
            if is_leftover or has_undone_answer(db, conflict.stored.id):
                answers.write(db, server.table, conflict, Choice.MINE)


@pytest.mark.seeds(8)
@pytest.mark.usefixtures("seeded_ids")
@time_machine.travel(datetime(2026, 3, 7, 18, tzinfo=UTC), tick=False)
def test_any_evening_ends_with_equal_copies(app, keep, seed):
    rng, server = random.Random(seed), new_table(app)
    phones, on_its_way = [keep(server), keep(server)], {}
    for _ in range(60):
        phone, step = rng.choice(phones), rng.random()
        if step < 0.5:
            with suppress(Refusal):
                random_change(rng, rng.choice([server, *phones]))
        elif step < 0.6:
            phone.choose(rng.choice(list(Choice)))
        elif phone in on_its_way and step < 0.95:
            phone.hear(*on_its_way.pop(phone))
        else:
            on_its_way[phone] = phone.send()
    for phone in phones * 3:
        phone.settle()
        while phone.questions:
            phone.choose(rng.choice(list(Choice)))
            phone.settle()
        answer_what_no_phone_can(server)
    for phone in phones:
        phone.ends_equal()
