"""The app factory."""

from datetime import timedelta
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from flask import Blueprint, Flask, request

from scorekeeper import limits
from scorekeeper.resources import TEMPLATES
from scorekeeper.storage.database import Database
from scorekeeper.storage.folder import open_database, secret_key

from . import assets, device, errors, security, templating
from .addresses import NumberConverter
from .context import Services
from .home import Home, Settings

_SUBJECTS = ("assets", "api", "start", "entry", "game", "referee", "table", "book", "print")


def _blueprint_of(name: str) -> Blueprint:
    """A subject is a module or a folder. Importing a folder's modules adds their views."""
    subject = import_module(f"{__package__}.{name}")
    for module in iter_modules(getattr(subject, "__path__", [])):
        import_module(f"{subject.__name__}.{module.name}")
    blueprint: Blueprint = subject.blueprint
    return blueprint


_BLUEPRINTS = [_blueprint_of(name) for name in _SUBJECTS]


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        # Flask would log the path, and with it a table's key.
        self.logger.error("Exception in %s", request.endpoint, exc_info=exc_info)


def create_app(settings: Settings, home: Home, database: Database | None = None) -> Flask:
    """By default the data folder's database is checked and opened."""
    services = Services(settings, database or open_database(settings.data), home)
    app = _App(__name__, template_folder=TEMPLATES, static_folder=None)
    app.extensions["scorekeeper"] = services
    app.config.update(
        SECRET_KEY=secret_key(settings.data),
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.REQUEST_BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        # A page stays open all evening.
        WTF_CSRF_TIME_LIMIT=None,
        # Refusals have our own words, and WTForms' catalogue would be read anew for each form.
        WTF_I18N_ENABLED=False,
    )
    app.url_map.converters["int"] = NumberConverter
    templating.install(app)
    device.install(app)
    errors.install(app)
    security.install(app)
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)
    home.wrap(app)
    # Now, since an upgrade replaces the files while the old code is still running.
    assets.version()
    return app
