"""What the app gets from a server: compression, proxies, rate limits and PDFs."""

from flask import Flask
from flask_compress import Compress

from scorekeeper.faults import TooMany
from scorekeeper.storage.database import Database
from scorekeeper.web import create_app, tournament
from scorekeeper.web.home import Settings

from .addresses import only_this_machine, shareable_url
from .proxy import behind_proxy, move_cookies
from .rates import HourlyLimits
from .typesetting import Typesetters


def server_app(settings: Settings, database: Database | None = None) -> Flask:
    return create_app(settings, ServerHome(settings), database)


class ServerHome:
    in_phone = False

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._typesetters = Typesetters()
        self._limits = HourlyLimits(
            {TooMany.TABLES: settings.tables_per_hour, TooMany.PDFS: settings.pdfs_per_hour}
        )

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
        self._limits.spend(limit, address)

    def shareable_root(self, opened_as: str) -> tuple[str, bool]:
        root = shareable_url(self._settings, opened_as)
        return root, not only_this_machine(root)

    def close(self) -> None:
        self._typesetters.close()
