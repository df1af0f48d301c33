"""The places where a table's copies live. They act through forms, and look into the database."""

import io
import json

from scorekeeper.storage import conflicts as conflict_rows
from scorekeeper.storage import games, tables
from scorekeeper.sync import conflicts
from tests.sync.model.truth import person
from tests.visitor import Page, Visitor


def content(record):
    """All that Undo must bring back."""
    return record.game, record.started, record.note


def accepted(page):
    refusals = [attrs for _, attrs in page.tags if "refusal" in attrs.get("class", "").split()]
    assert page.status == 200, f"{page.status} {page.path}: {page.text}"
    assert not refusals, f"{page.status} {page.path}: {page.text}"
    return page


def typed_into(fields, players, deal):
    """An entry form's fields, with each count beside its person's name."""
    people = [person(name) for name in players]
    points = {f"points-{seat}": str(deal.counts[each]) for seat, each in enumerate(people)}
    # A winning deal's count is so high that the scorer has to stand by it.
    button = "sure" if deal.wins else "save"
    return fields | points | {"taker": str(people.index(deal.taker)), "do": button}


class Copy:
    def __init__(self, name, app, key):
        self.name, self.app, self.key, self.url = name, app, key, f"/t/{key}"
        self.visitor, self.database = Visitor(app), app.extensions["scorekeeper"].database
        self._token = self.visitor.token()

    def __repr__(self):
        return self.name

    @property
    def table(self):
        return tables.find(self.database, self.key)

    def records(self, *, deleted=False):
        return dict(games.records(self.database, self.table, deleted=deleted))

    def all_records(self):
        return self.records() | self.records(deleted=True)

    def stored(self, number):
        return games.find(self.database, self.table, number)

    def conflicts(self):
        table = self.table
        with self.database.reading() as db:
            ids = conflict_rows.open_of_table(db, table)
            return [conflicts.select(db, table, each) for each in ids]

    def open(self, path):
        return accepted(self.visitor.get(self.url + path))

    def submit(self, path, fields):
        return accepted(self.visitor.send(self.open(path), fields))

    def press(self, path, **fields):
        data = fields | {"csrf_token": self._token}
        response = self.visitor.client.post(self.url + path, data=data, follow_redirects=True)
        return accepted(Page(response))

    def press_in_game(self, number, path):
        return self.press(f"/games/{number}/{path}", revision=self.stored(number).revision)

    def enter(self, number, path, deal):
        page, players = self.open(f"/games/{number}/{path}"), self.stored(number).game.players
        return accepted(self.visitor.send(page, typed_into(page.fields, players, deal)))

    def write(self, number, deal):
        if deal.taker is None:
            self.submit(f"/games/{number}/end", {})
        else:
            self.enter(number, "entry?taker=0", deal)

    def export(self):
        response = self.visitor.client.get(f"{self.url}/table.json")
        assert response.status_code == 200, response.text
        return response.data

    def take_file(self, data):
        self.press("/import", file=(io.BytesIO(data), "terc.json"))

    def new_table_from(self, data):
        """Returns its key."""
        form = {"file": (io.BytesIO(data), "terc.json"), "csrf_token": self._token}
        response = self.visitor.client.post("/import", data=form)
        assert response.status_code == 303, Page(response).text
        return response.location.split("/")[2]

    def opens(self, path):
        return self.visitor.client.get(self.url + path).status_code == 200


class Kept(Copy):
    """A phone that keeps the server's table, with this class in the place of its worker."""

    def __init__(self, phone, server):
        self.phone, self.server, self.key = phone, server, server.key
        self.hear(*self.send())
        super().__init__("phone", phone._app, server.key)

    def send(self):
        news = self.phone.sync_request(self.key)
        url = f"/api/tables/{self.key}/sync"
        response = self.server.visitor.client.post(url, json=json.loads(news))
        assert response.status_code == 200, response.text
        assert not response.json.get("refused"), response.text
        return news, response.text

    def hear(self, news, answer):
        self.phone.apply_answer(self.key, news, answer)

    def sync(self):
        for _ in range(5):
            news, answer = self.send()
            self.hear(news, answer)
            if not json.loads(news).get("games") and "games" not in json.loads(answer):
                return
        raise AssertionError("the phone and the server keep talking")


class Outbox:
    """A browser that opened a game's entry and lost its connection. Its deals wait."""

    def __init__(self, server, number):
        self.server, self.visitor = server, Visitor(server.app)
        self._id = server.stored(number).record.id
        self._form = self.visitor.get(f"{server.url}/games/{number}/entry?taker=0").forms[0]
        self._players, self.waiting = server.stored(number).game.players, []

    @property
    def number(self):
        """A game on the phone may be given another."""
        return next(n for n, record in self.server.all_records().items() if record.id == self._id)

    def add(self, deal, now):
        follows = self.waiting[-1][2]["deal_id"] if self.waiting else ""
        ids = {"deal_id": f"waited{deal.serial}", "follows": follows}
        self.waiting.append(
            (deal, now, typed_into(self._form["fields"], self._players, deal) | ids)
        )

    def deliver(self, now):
        entries = [
            fields | {"waited": str(int((now - at).total_seconds()))}
            for _, at, fields in self.waiting
        ]
        data = {"csrf_token": self._form["fields"]["csrf_token"], "waiting": json.dumps(entries)}
        response = self.visitor.client.post(
            self._form["action"], data=data, headers={"X-Requested-With": "fetch"}
        )
        saved = response.headers.get("Saved-As", "").split()
        assert saved == [each["deal_id"] for each in entries], Page(response).text
