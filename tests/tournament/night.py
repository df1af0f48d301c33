"""A tournament, driven through its API."""

from tests.visitor import Table

FAMILY = ["Kovács", "Szabó", "Tóth", "Varga", "Kiss", "Molnár", "Németh", "Farkas", "Balogh"]
FAMILY += ["Papp", "Takács", "Juhász", "Lakatos", "Mészáros", "Oláh", "Ördögh", "Csizmadia"]
GIVEN = ["Anna", "Béla", "Csaba", "Dóra", "Éva", "Ferenc", "Gergő", "Ilona", "József", "Katalin"]
GIVEN += ["László", "Mária", "Ödön", "Piroska", "Sándor", "Teréz", "Zoltán", "Zsuzsanna", "Ádám"]


def names(count):
    """All different, for up to 323."""
    return [f"{FAMILY[n % len(FAMILY)]} {GIVEN[n % len(GIVEN)]}" for n in range(count)]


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
            if table["totals"] is None:
                self.type_in(number, [620 - 37 * (player % 19) for player in table["players"]])

    def standing(self, number):
        return next(each for each in self.state["ranking"] if each["number"] == number)
