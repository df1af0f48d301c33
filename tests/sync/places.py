"""Two copies of a table that meet by file, worked through their pages."""

import io
import json

from tests.simulator import record
from tests.visitor import Table

PLAYERS = ["Anna", "Béla", "Csaba"]


def deal(first, taker=0, **more):
    return {"taker": taker, "counts": [first, 120 - first % 100, 35], **more}


class Place(Table):
    def __init__(self, visitor, key):
        super().__init__(visitor, key, None)
        self.visitor = visitor

    @classmethod
    def begun(cls, visitor, *deals, players=PLAYERS, **more):
        return cls(visitor, visitor.new_table(record(deals, players, **more)).key)

    def export(self):
        return self.client.get(f"{self.url}/table.json").json

    def upload(self, file, url=None):
        form = self.visitor.get(f"{self.url if url is None else url}/import")
        return self.visitor.send(form, file=(io.BytesIO(json.dumps(file).encode()), "file"))

    def copy(self):
        page = self.upload(self.export(), url="")
        assert page.status == 200, page.text
        return Place(self.visitor, page.path.split("/")[2])

    def take(self, other):
        return self.upload(other.export())

    def write(self, *deals, number=1):
        for each in deals:
            game = self.game(number)
            body = {
                "id": f"{self.key[:6]}{number}-{game['revision']}",
                "revision": game["revision"],
            }
            url = f"/api/tables/{self.key}/games/{number}/deals"
            response = self.client.post(url, json=body | {"deal": each})
            assert response.status_code == 201, response.text

    def correct(self, index, new):
        body = {"revision": self.game()["revision"], "deal": new}
        url = f"{self.api}/deals/{self.deals[index]['id']}"
        assert self.client.put(url, json=body).status_code == 200

    def form(self, path, changes=None, **fields):
        page = self.visitor.send(self.visitor.get(self.url + path), changes, **fields)
        assert page.status == 200, page.text

    def setup(self, what, changes=None, number=1, **fields):
        self.form(f"/games/{number}/setup/{what}", changes, **fields)

    def swap_first_two(self):
        self.setup("seating", {"order-0": "1", "order-1": "0"})

    def press(self, button, number=1):
        revision = self.game(number).get("revision", 0)
        return self.visitor.press(f"{self.url}/games/{number}/{button}", revision=revision)

    def firsts(self, number=1):
        """Each deal's first count, by which the tests know it."""
        return [each["counts"][0] for each in self.game(number)["record"]["deals"]]

    def players(self):
        return [game["players"] for game in self.export()["games"]]

    @property
    def asks(self):
        return "/choices/" in self.visitor.get(self.url).html
