"""What the app gets from a server: compression, proxies, rate limits and PDFs."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask
from flask_compress import Compress
from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper.faults import TooMany
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage.database import Database
from scorekeeper.web import create_app, tournament
from scorekeeper.web.home import Settings

from .addresses import only_this_machine, server_url
from .proxy import behind_proxy, move_cookies
from .typesetting import Typesetters


def server_app(settings: Settings, database: Database | None = None) -> Flask:
    return create_app(settings, ServerHome(settings), database)


class ServerHome:
    in_phone = False

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._typesetters = Typesetters()
        self._hourly = {
            TooMany.TABLES: settings.tables_per_hour,
            TooMany.PDFS: settings.pdfs_per_hour,
        }
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def wrap(self, app: Flask) -> None:
        app.config.update(
            # Not JSON: compression would change the API's ETag.
            COMPRESS_MIMETYPES=["text/html", "text/css", "text/javascript", "image/svg+xml"],
            COMPRESS_ALGORITHM="gzip",
            # The fastest level for pages. Static files are streamed, and deflate suits those.
            COMPRESS_LEVEL=1,
            COMPRESS_ALGORITHM_STREAMING=["deflate", "gzip"],
            COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        )
        Compress(app)
        app.before_request(move_cookies)
        app.register_blueprint(tournament.blueprint)
        app.wsgi_app = behind_proxy(app.wsgi_app, self._settings)  # type: ignore[method-assign,assignment]

    def typeset(self, html: str, paper: str) -> bytes:
        return self._typesetters.typeset(html, paper)

    def spend(self, limit: TooMany, address: str | None) -> None:
        """An address's hour begins with its first request."""
        most, client = self._hourly[limit], str(_client_of(address or ""))
        if not self._limiter.hit(RateLimitItemPerHour(most), limit.name, client):
            raise Refusal(limit, expected=most)

    def shareable_root(self, opened_as: str) -> tuple[str, bool]:
        """The address that the page was opened at, unless other phones cannot use that."""
        root = opened_as.rstrip("/")
        if self._settings.public_url:
            root = server_url(self._settings)
        elif only_this_machine(root):
            root = server_url(self._settings) + urlsplit(root).path
        return root, not only_this_machine(root)

    def close(self) -> None:
        self._typesetters.close()


def _client_of(address: str) -> object:
    """An IPv6 subscriber has 2**64 addresses, so the /64 prefix counts as one client."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    return parsed if parsed.version == 4 else parsed.ipv4_mapped or parsed.packed[:8]
