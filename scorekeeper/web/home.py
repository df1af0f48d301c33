"""What differs between the places where the app runs, such as a server or a phone."""

from typing import Protocol

from flask import Flask

from scorekeeper.faults import TooMany


class Home(Protocol):
    in_phone: bool

    def wrap(self, app: Flask) -> None:
        """Adds this home's middleware and hooks, once, to the finished app."""

    def typeset(self, html: str, paper: str) -> bytes | None:
        """The document as a PDF, or None to let the browser print it."""

    def spend(self, limit: TooMany, address: str | None) -> None:
        """Counts one costly request, and refuses it with `limit` if the address has had enough."""

    def shareable_root(self, opened_as: str) -> tuple[str, bool]:
        """The app's address for links, with no final slash, and whether other phones reach it."""

    def close(self) -> None: ...
