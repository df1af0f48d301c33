"""A browser without JavaScript: it reads a page's forms and sends them as a browser would."""

import io
import json
import re

from lxml import etree
from pypdf import PdfReader
from pypdf.generic import NameObject


def pdf_pages(data):
    pages = PdfReader(io.BytesIO(data)).pages
    for page in pages:
        # A font that lacks a character gets an encoding of its own, which pypdf cannot read.
        for font in page["/Resources"].get("/Font", {}).values():
            if font.get_object()["/Subtype"] == "/Type0":
                font.get_object()[NameObject("/Encoding")] = NameObject("/Identity-H")
    return [" ".join(page.extract_text().split()) for page in pages]


# Tests name a player by seat, where a form has that player's key.
_PERSONAL_STEP = r"^(taker|meld|withdraw|detail|hand|pile|exchange|clear hand|type|save|sure) (\d)"


def with_keys(step, people):
    """A step such as "meld 0 bela", as a button holds it."""
    return re.sub(_PERSONAL_STEP, lambda found: f"{found[1]} {people[int(found[2])]}", step)


class Fields(dict):
    """A form's fields. They can be read and changed by seat: `points-0`, `taker=0`."""

    @property
    def people(self):
        is_entry = "deal_id" in self and self.get("seats", "").startswith("{")
        return list(json.loads(self["seats"])) if is_entry else []

    def _name(self, name):
        kind, _, seat = name.rpartition("-")
        by_seat = kind in ("points", "signs") and seat in map(str, range(len(self.people)))
        return f"{kind}-{self.people[int(seat)]}" if by_seat else name

    def __missing__(self, name):
        return dict(self)[self._name(name)]

    def __or__(self, changes):
        changed, people = Fields(self), self.people
        for name, value in changes.items():
            if people and name in ("taker", "dealer", "last_trick") and str(value).isdigit():
                value = people[int(value)]
            elif people and name == "do":
                value = with_keys(value, people)
            changed[self._name(name)] = value
        return changed

    def __ior__(self, changes):
        return self | changes

    def seat(self, name):
        """The seat of the player whom that field names."""
        return self.people.index(self[name]) if self.get(name) else None


class Page:
    """An answer as lxml reads it, which calls `start`, `end`, `data` and `close`."""

    def __init__(self, response):
        self.response, self.status, self.path = (
            response,
            response.status_code,
            response.request.path,
        )
        self.html = response.text
        self.forms, self.tags, self._words = [], [], []
        self._form = self._select = None
        self._in_template = False
        parser = etree.HTMLParser(target=self)
        parser.feed(self.html)
        parser.close()

    @property
    def text(self):
        return " ".join("".join(self._words).split())

    @property
    def fields(self):
        return self.forms[0]["fields"]

    @property
    def offered(self):
        buttons = (attrs for tag, attrs in self.tags if tag == "button" and "disabled" not in attrs)
        values = [attrs.get("value", "") for attrs in buttons]
        for seat, person in enumerate(self.fields.people if self.forms else ()):
            values = [value.replace(person, str(seat)) for value in values]
        return values

    def start(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append((tag, attrs))
        self._in_template |= tag == "template"
        if self._in_template:
            return
        if tag == "form":
            self._form = {"action": attrs.get("action"), "fields": Fields()}
            self.forms.append(self._form)
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and self._select:
            if "selected" in attrs or self._select not in self._form["fields"]:
                self._form["fields"][self._select] = attrs.get("value")
        elif tag == "input" and self._form and "name" in attrs:
            ticked = attrs.get("type") not in ("radio", "checkbox", "file") or "checked" in attrs
            if ticked:
                self._form["fields"][attrs["name"]] = attrs.get("value", "")

    def end(self, tag):
        self._in_template &= tag != "template"
        if tag == "select":
            self._select = None

    def data(self, data):
        if not self._in_template:
            self._words.append(data)

    def close(self):
        pass


class Visitor:
    def __init__(self, app, language="en"):
        self.client, self._token = app.test_client(), None
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language

    def get(self, path, **options):
        return Page(self.client.get(path, follow_redirects=True, **options))

    def send(self, page, changes=None, to=None, **more):
        """Submits the page's first form."""
        form = page.forms[0]
        fields = form["fields"] | (changes or {}) | more
        action = to or form["action"] or page.response.request.full_path
        return Page(self.client.post(action, data=fields, follow_redirects=True))

    def steps(self, page, *steps):
        for step in steps:
            page = self.send(page, do=step)
            assert page.status == 200, page.text
        return page

    def token(self):
        self._token = self._token or self.get("/").fields["csrf_token"]
        return self._token

    def press(self, path, **fields):
        """A form that is only a button."""
        fields["csrf_token"] = self.token()
        return Page(self.client.post(path, data=fields, follow_redirects=True))

    def new_table(self, record):
        response = self.client.post("/api/tables", json=record)
        assert response.status_code == 201, response.text
        return Table(self, **response.json)


class Table:
    def __init__(self, visitor, key, watch_key):
        self.client, self.key, self.watch_key = visitor.client, key, watch_key
        self.url, self.game_url = f"/t/{key}", f"/t/{key}/games/1"
        self.api = f"/api/tables/{key}/games/1"

    def game(self, number=1):
        return self.client.get(re.sub(r"\d+$", str(number), self.api)).json

    @property
    def deals(self):
        return self.game()["record"]["deals"]

    @property
    def totals(self):
        return self.game()["report"]["totals"]

    @property
    def playing(self):
        return self.game()["playing"]

    def play(self, deal, revision=None):
        body = {"revision": revision or self.game()["revision"], "deal": deal}
        return self.client.put(f"{self.api}/playing", json=body)

    def add(self, deal_id, deal, revision=None):
        body = {"id": deal_id, "revision": revision or self.game()["revision"], "deal": deal}
        return self.client.post(f"{self.api}/deals", json=body)


def counts(*numbers):
    return {f"points-{seat}": str(number) for seat, number in enumerate(numbers)}
