"""A tournament, driven through its API."""

from tests.visitor import Page, Table

FAMILY = ["Kovács", "Szabó", "Tóth", "Varga", "Kiss", "Molnár", "Németh", "Farkas", "Balogh"]
FAMILY += ["Papp", "Takács", "Juhász", "Lakatos", "Mészáros", "Oláh", "Ördögh", "Csizmadia"]
GIVEN = ["Anna", "Béla", "Csaba", "Dóra", "Éva", "Ferenc", "Gergő", "Ilona", "József", "Katalin"]
GIVEN += ["László", "Mária", "Ödön", "Piroska", "Sándor", "Teréz", "Zoltán", "Zsuzsanna", "Ádám"]


def names(count):
    """All different, for up to 323."""
    return [f"{FAMILY[n % len(FAMILY)]} {GIVEN[n % len(GIVEN)]}" for n in range(count)]


def tap(visitor, page, **changes):
    """Submits the page's first form, in which several fields may share a name."""
    fields = {name: [] for name in page.fields}
    for tag, attrs in page.tags:
        is_sent = attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs
        if tag == "input" and attrs.get("name") in fields and is_sent:
            fields[attrs["name"]].append(attrs.get("value", ""))
    action = page.forms[0]["action"]
    return Page(visitor.client.post(action, data=fields | changes, follow_redirects=True))


def save(visitor, page):
    (value,) = (attrs["value"] for _, attrs in page.tags if attrs.get("name") == "save")
    return tap(visitor, page, save=value)


class Night:
    def __init__(self, visitor, players=14, **setup):
        self.visitor, self.client = visitor, visitor.client
        body = {"name": "Téli tercbajnokság", "rounds": 2, **setup}
        body["players"] = names(players) if isinstance(players, int) else players
        created = self.client.post("/api/tournaments", json=body)
        assert created.status_code == 201, created.text
        self.key, self.watch_key = created.json["key"], created.json["watch_key"]
        self.url, self.api = f"/tournaments/{self.key}", f"/api/tournaments/{self.key}"

    @property
    def state(self):
        return self.client.get(self.api).json

    def send(self, method, path, **body):
        body = {"revision": self.state["revision"], **body}
        query = {"revision": body["revision"]} if method == "DELETE" else None
        return self.client.open(self.api + path, method=method, json=body, query_string=query)

    def draw(self, seating="mixed"):
        drawn = self.send("POST", "/rounds", seating=seating)
        assert drawn.status_code == 201, drawn.text
        return self.seating()

    def tables(self, round_number=0):
        """Of the last round by default."""
        return self.state["rounds"][round_number - 1]["tables"]

    def seating(self, round_number=0):
        return [table["players"] for table in self.tables(round_number)]

    def table(self, number, round_number=0):
        found = self.tables(round_number)[number - 1]
        return Table(self.visitor, found["key"], found["watch_key"])

    def type_in(self, number, totals, round_number=0):
        round_number = round_number or len(self.state["rounds"])
        typed = self.send("PUT", f"/rounds/{round_number}/tables/{number}", totals=totals)
        assert typed.status_code == 200, typed.text

    def finish_round(self):
        """On paper, at each table that has no result. Lower start numbers do better."""
        for number, table in enumerate(self.tables(), 1):
            if table["totals"] is None and table.get("played", True):
                self.type_in(number, [620 - 37 * (player % 19) for player in table["players"]])

    def announce(self, announced=True):
        answer = self.send("PUT", "/announced", announced=announced)
        assert answer.status_code == 200, answer.text

    def moves(self, round_number=0, query=""):
        round_number = round_number or len(self.state["rounds"])
        return self.visitor.get(f"{self.url}/rounds/{round_number}/seating{query}")

    def move(self, player, *, to=None, swap=None, round_number=0):
        """To a table, where 0 is out of the round, or into another player's seat."""
        picked = tap(self.visitor, self.moves(round_number), player=player)
        target = {"player": swap} if swap else {"to": to}
        saved = save(self.visitor, tap(self.visitor, picked, **target))
        assert saved.status == 200, saved.text
        return saved

    def standing(self, number):
        return next(each for each in self.state["ranking"] if each["number"] == number)
