"""Copies of a table, worked as people and programs work them: by pages, files and the API."""

import io
import json
from itertools import count

from scorekeeper.pocket.phone import Phone
from tests.simulator import record
from tests.visitor import Page, Table, Visitor

PLAYERS = ["Anna", "Béla", "Csaba"]
WINNING = {"taker": 0, "counts": [600, 50, 35]}
REDEAL = {"redeal": True}

_ids = map("deal{}".format, count())


def deal(first, taker=0, **more):
    """Tests know a deal by its first count. Two such deals have only their last count in common."""
    return {"taker": taker, "counts": [first, 120 - first % 100, 35], **more}


def accepted(page):
    refusals = [attrs for _, attrs in page.tags if "refusal" in attrs.get("class", "").split()]
    assert page.status == 200, f"{page.status} {page.path}: {page.text}"
    assert not refusals, f"{page.status} {page.path}: {page.text}"
    return page


class Copy(Table):
    def __init__(self, visitor, key, watch_key=None):
        super().__init__(visitor, key, watch_key)
        self.visitor = visitor

    @classmethod
    def begun(cls, app, *deals, players=PLAYERS, **more):
        visitor = Visitor(app)
        table = visitor.new_table(record(deals, players, **{"first_dealer": 0} | more))
        return cls(visitor, table.key, table.watch_key)

    def open(self, path=""):
        return self.visitor.get(self.url + path)

    def form(self, path, changes=None, **fields):
        return accepted(self.visitor.send(self.open(path), changes, **fields))

    def setup(self, what, changes=None, number=1, **fields):
        return self.form(f"/games/{number}/setup/{what}", changes, **fields)

    def press(self, button, number=1):
        revision = self.game(number).get("revision", 0)
        return accepted(
            self.visitor.press(f"{self.url}/games/{number}/{button}", revision=revision)
        )

    def rename(self, old, new):
        return self.form("/people", old=old, new=new)

    def write(self, *deals, number=1):
        for each in deals:
            self._ask("POST", number, "deals", id=next(_ids), deal=each)

    def correct(self, index, new, number=1):
        self._ask("PUT", number, f"deals/{self.deal_id(index, number)}", deal=new)

    def remove(self, index, number=1):
        self.press(f"deals/{self.deal_id(index, number)}/remove", number)

    def insert(self, index, new, number=1):
        page = self.open(f"/games/{number}/entry?before={self.deal_id(index, number)}")
        return accepted(self.visitor.send(page, typed(page.fields, new)))

    def type(self, new, number=1, **more):
        page = self.open(f"/games/{number}/entry")
        return self.visitor.send(page, typed(page.fields, new) | more)

    def _ask(self, method, number, path, **body):
        url = f"/api/tables/{self.key}/games/{number}/{path}"
        body["revision"] = self.game(number)["revision"]
        response = self.client.open(url, method=method, json=body)
        assert response.status_code in (200, 201), response.text

    def record(self, number=1):
        return self.game(number)["record"]

    def deal_id(self, index, number=1):
        return self.record(number)["deals"][index]["id"]

    def firsts(self, number=1):
        """Each deal's first count, or None for one that has no counts."""
        return [each.get("counts", [None])[0] for each in self.record(number)["deals"]]

    def dealers(self, number=1):
        return [each["dealer"] for each in self.record(number)["deals"]]

    def players(self):
        return [game["players"] for game in self.export()["games"]]

    def export(self):
        return self.client.get(f"{self.url}/table.json").json

    def upload(self, file):
        return upload(self.visitor, file, self.url)

    def take(self, other):
        return self.upload(other.export())

    def copy(self):
        """A second table from this one's file, on another device."""
        visitor = Visitor(self.client.application)
        return Copy(visitor, accepted(upload(visitor, self.export())).path.split("/")[2])

    @property
    def questions(self):
        """The address of each open question."""
        links = (attrs.get("href", "") for _, attrs in self.open().tags)
        return [link for link in links if "/choices/" in link]

    def question(self):
        return Question(self.visitor, self.questions[0])


class Question:
    """The ticked sheet."""

    def __init__(self, visitor, path):
        self.visitor, self.page = visitor, visitor.get(path)

    def _values(self, name):
        return [attrs["value"] for _, attrs in self.page.tags if attrs.get("name") == name]

    @property
    def picks(self):
        """For each row, what can be ticked."""
        return [self._values(f"pick-{key}") for key in self._values("asked")]

    def send(self, *picks, **more):
        """A pick for each row, where None unticks it. Rows without one stay as preselected."""
        fields = self.page.fields | {name: self._values(name) for name in ("asked", "moved_up")}
        for key, pick in zip(fields["asked"], picks, strict=False):
            fields[f"pick-{key}"] = pick or []
        return self.visitor.send(self.page, fields | more)

    def move_up(self, row):
        self.page = self.send(move_up=self._values("asked")[row])

    def answer(self, *picks, answer="write"):
        return accepted(self.send(*picks, answer=answer))


def upload(visitor, file, table_url=""):
    form = visitor.get(f"{table_url}/import")
    return visitor.send(form, file=(io.BytesIO(json.dumps(file).encode()), "terc.json"))


def typed(fields, new):
    """What a scorer changes in an entry's form. They stand by their numbers."""
    if new.get("redeal"):
        return {"do": "redeal"}
    people = list(json.loads(fields["seats"]))
    points = {f"points-{each}": str(n) for each, n in zip(people, new["counts"], strict=True)}
    dealer = {"dealer": people[new["dealer"]]} if "dealer" in new else {}
    return points | dealer | {"taker": people[new["taker"]], "mode": "counts", "do": "anyway"}


class Outbox:
    """A browser that has opened a game and lost its signal. Its deals wait."""

    def __init__(self, copy, number=1):
        self.visitor, self.waiting = Visitor(copy.client.application), []
        self._form = self.visitor.get(f"{copy.url}/games/{number}/entry").forms[0]

    def add(self, *deals):
        for each in deals:
            ids = {
                "deal_id": next(_ids),
                "follows": self.waiting[-1]["deal_id"] if self.waiting else "",
            }
            self.waiting.append(self._form["fields"] | typed(self._form["fields"], each) | ids)
        return self

    def deliver(self):
        data = {
            "csrf_token": self._form["fields"]["csrf_token"],
            "waiting": json.dumps(self.waiting),
        }
        headers = {"X-Requested-With": "fetch"}
        response = self.visitor.client.post(self._form["action"], data=data, headers=headers)
        saved = response.headers.get("Saved-As", "").split()
        assert saved == [each["deal_id"] for each in self.waiting], Page(response).text
        return response


class KeptCopy(Copy):
    """A phone that keeps the server's table, with this class in the place of its worker."""

    def __init__(self, folder, server, *, meet=True):
        self.phone = Phone(str(folder), "http://localhost/", compiled=False)
        self.server = server
        super().__init__(Visitor(self.phone._app), server.key)
        if meet:
            self.sync()

    def send(self):
        said = self.phone.sync_request(self.key)
        response = self.server.client.post(f"/api/tables/{self.key}/sync", json=json.loads(said))
        assert response.status_code == 200, response.text
        return said, response.text

    def hear(self, said, answer):
        self.phone.apply_answer(self.key, said, answer)

    def sync(self):
        for _ in range(5):
            said, answer = self.send()
            self.hear(said, answer)
            if not json.loads(said).get("games") and "games" not in json.loads(answer):
                return
        raise AssertionError("the phone and the server keep talking")

    def close(self):
        self.phone.close()
