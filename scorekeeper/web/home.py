"""Where the app runs: what its host has set, and what differs between a server and a phone."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Protocol

from flask import Flask

from scorekeeper import limits
from scorekeeper.faults import TooMany


@dataclass(frozen=True, slots=True)
class Settings:
    data: Path
    host: str = "0.0.0.0"
    port: int = 8501
    # The address that players use, when it is not this machine's own.
    public_url: str | None = None
    # Only these may say who the client is, and that it came over https.
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    tables_per_hour: int = limits.TABLES_PER_HOUR
    pdfs_per_hour: int = limits.PDFS_PER_HOUR
    # The pocket edition's files. By default, `pocket` in the data folder.
    pocket: Path | None = None

    @property
    def pocket_folder(self) -> Path:
        return self.pocket or self.data / "pocket"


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
