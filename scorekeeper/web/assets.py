"""Static files. Their address changes with their content, so a browser may keep them for good."""

import hashlib
import json
from functools import cache
from pathlib import PurePath

from flask import Blueprint, Response, abort, send_from_directory, url_for

from scorekeeper.resources import STATIC

blueprint = Blueprint("assets", __name__)

# Not `mimetypes`: on Windows it reads the registry, where scripts are often plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_WORKER = "js/service-worker.js"
_YEAR = 365 * 24 * 3600


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:10]


def asset(name: str) -> str:
    return url_for("assets.file", version=_version(), name=name)


def page_assets(suffix: str) -> list[str]:
    """What every page loads, to be asked for at once and not as each import is discovered."""
    names = (name for name in _files() if name.endswith(suffix) and "/" in name)
    return [asset(name) for name in names if name != _WORKER]


@blueprint.get("/static/<version>/<path:name>")
def file(version: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    mimetype, max_age = _TYPES[PurePath(name).suffix], _YEAR if version == _version() else None
    response = send_from_directory(STATIC, name, mimetype=mimetype, max_age=max_age)
    response.cache_control.immutable = bool(max_age)
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, to control every page. Its text changes with the files, which renews it."""
    files = [*page_assets(".css"), *page_assets(".js"), asset("taps.js"), asset("icon.svg")]
    release = json.dumps({"version": _version(), "files": files})
    return Response(
        f"self.release = {release};\n".encode() + _files()[_WORKER], mimetype=_TYPES[".js"]
    )
