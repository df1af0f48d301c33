"""Copies of a table, worked as people and programs work them: by pages, files and the API."""

import io
import json
import re
from itertools import count

from lxml import html

from scorekeeper.pocket.phone import Phone
from tests.simulator import record
from tests.visitor import Page, Table, Visitor

PLAYERS = ["Anna", "Béla", "Csaba"]
WINNING = {"taker": 0, "counts": [600, 50, 35]}
REDEAL = {"redeal": True}
# What can be ticked for two deals that may be one.
RIVALS = ["ours", "theirs", "both", "swapped"]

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
        return cls.begun_by(Visitor(app), *deals, players=players, **more)

    @classmethod
    def begun_by(cls, visitor, *deals, players=PLAYERS, **more):
        table = visitor.new_table(record(deals, players, **{"first_dealer": 0} | more))
        return cls(visitor, table.key, table.watch_key)

    @classmethod
    def of_file(cls, app, file):
        visitor = Visitor(app)
        return cls(visitor, accepted(upload(visitor, file)).path.split("/")[2])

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

    def swap_first_two(self, number=1):
        return self.setup("seating", {"order-0": "1", "order-1": "0"}, number)

    def start(self, *players):
        names = (*players, "", "")[:4]
        fields = {f"names-{seat}": name for seat, name in enumerate(names)}
        return self.form("/new", fields, first_dealer="0")

    def join(self, other):
        asked = self.form("/join", link=f" http://localhost{other.url}/latest ")
        assert "cannot be undone" in asked.text
        return accepted(self.visitor.send(asked))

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

    def set_playing(self, new, number=1):
        """None ends the deal being played."""
        if new:
            self._ask("PUT", number, "playing", deal=new)
        else:
            self._ask("DELETE", number, "playing")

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

    def sheets(self):
        """Each game's `firsts`."""
        return [self.firsts(game["number"]) for game in self.export()["games"]]

    @property
    def current(self):
        found = re.search(r"/games/(\d+)", self.open("/latest").path)
        return found and int(found[1])

    def export(self):
        return self.client.get(f"{self.url}/table.json", follow_redirects=True).json

    def upload(self, file):
        return upload(self.visitor, file, self.url)

    def take(self, other):
        return self.upload(other.export())

    def copy(self):
        """A second table from this one's file, on another device."""
        return Copy.of_file(self.client.application, self.export())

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

    @property
    def sides(self):
        """For each row, the counts or the words beside each pick."""
        return [
            {label.xpath("input/@value")[0]: _beside(label) for label in row.xpath("label")}
            for row in html.fromstring(self.page.html).xpath("//fieldset")
        ]

    def send(self, *picks, to=None, **more):
        """A pick for each row, where None unticks it. Rows without one stay as preselected."""
        fields = self.page.fields | {name: self._values(name) for name in ("asked", "moved_up")}
        for key, pick in zip(fields["asked"], picks, strict=False):
            fields[f"pick-{key}"] = pick or []
        return self.visitor.send(self.page, fields | more, to)

    @property
    def movable(self):
        """The rows that can be moved up."""
        return [self._values("asked").index(key) for key in self._values("move_up")]

    def move_up(self, row):
        self.page = self.send(move_up=self._values("asked")[row])

    def answer(self, *picks, answer="write"):
        return accepted(self.send(*picks, answer=answer))


def _beside(label):
    cells = label.xpath("*[@class='columns']/span")
    counts = tuple(int(cell.xpath("text() | mark/text()")[-1]) for cell in cells)
    return counts or label.xpath("string(.//b)")


def upload(visitor, file, table_url=""):
    data = file if isinstance(file, bytes) else json.dumps(file).encode()
    return visitor.send(visitor.get(f"{table_url}/import"), file=(io.BytesIO(data), "terc.json"))


def table_file(*games):
    return {"format": "terc-table", "version": 1, "games": list(games)}


def typed(fields, new):
    """What a scorer changes in an entry's form. They are sure of it, and that it is a new deal."""
    if new.get("redeal"):
        return {"do": "redeal another"}
    people = list(json.loads(fields["seats"]))
    points = {f"points-{each}": str(n) for each, n in zip(people, new["counts"], strict=True)}
    dealer = {"dealer": people[new["dealer"]]} if "dealer" in new else {}
    return points | dealer | {"taker": people[new["taker"]], "mode": "counts", "do": "sure another"}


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

    def mend(self, index, new):
        self.waiting[index] |= typed(self.waiting[index], new) | {"mends": "1"}
        return self

    def deliver(self):
        """Returns the address of the question in which they wait, if they do."""
        data = {
            "csrf_token": self._form["fields"]["csrf_token"],
            "waiting": json.dumps(self.waiting),
        }
        headers = {"X-Requested-With": "fetch"}
        response = self.visitor.client.post(self._form["action"], data=data, headers=headers)
        saved = response.headers.get("Saved-As", "").split()
        assert saved == [each["deal_id"] for each in self.waiting], Page(response).text
        return response.headers.get("Choose-At")


class KeptCopy(Copy):
    """A phone that keeps the server's table, with this class in the place of its worker."""

    def __init__(self, folder, server, *, meet=True):
        self.phone = Phone(str(folder), "http://localhost/", compiled=False)
        self.server = server
        super().__init__(Visitor(self.phone._app), server.key)
        if meet:
            self.sync()

    def send(self, alter=None):
        """Returns what the phone said and what the server answered. The phone has not heard it."""
        said = self.phone.sync_request(self.key)
        response = self.server.client.post(f"/api/tables/{self.key}/sync", json=_read(said, alter))
        assert response.status_code == 200, response.text
        return said, response.text

    def hear(self, said, answer, alter=None):
        self.phone.apply_answer(self.key, said, json.dumps(_read(answer, alter)))

    def sync(self, alter_said=None, alter_answer=None):
        """Until nothing new is said. The two functions may change the messages on their way."""
        last = None
        for _ in range(6):
            said, answer = exchange = self.send(alter_said)
            self.hear(said, answer, alter_answer)
            if not json.loads(said).get("games") and ('"games"' not in answer or exchange == last):
                return
            last = exchange
        raise AssertionError("the phone and the server keep talking")

    def sync_and_compare(self):
        self.sync()
        assert everything(self) == everything(self.server)
        assert self.questions == self.server.questions == []
        assert self.unsent is None

    @property
    def unsent(self):
        """What the board says about deals that the server does not have, if anything."""
        found = html.fromstring(self.open("/latest").html).xpath("//*[@id='unsent']")
        return " ".join(found[0].text_content().split()) if found else None

    def close(self):
        self.phone.close()


def _read(text, alter):
    message = json.loads(text)
    return alter(message) if alter else message


def everything(copy):
    """What two copies that have met must agree on. Their histories may differ."""
    file = copy.export()
    games = [game | {"history": None} for game in file["games"]]
    return file | {"games": games}, copy.current
