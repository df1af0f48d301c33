"""Static files. Their address changes with their content, so a browser may keep them for good."""

import hashlib
from functools import cache
from pathlib import Path, PurePath

from flask import Blueprint, Response, abort, request, send_from_directory, url_for

from scorekeeper.resources import STATIC

from .context import services

blueprint = Blueprint("assets", __name__)

# Not `mimetypes`: on Windows it reads the registry, where scripts are often plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_SMALL_WORKER = ("worker/served.js", "worker/small.js")
POCKET_WORKER = "pocket-worker.js"
# Among both the static files and the templates.
SERVER_ONLY = "tournament/"
_YEAR = 365 * 24 * 3600


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def version(*, server_only: bool = False) -> str:
    """Of the files that a phone has too, so that it works out the same. Or else of the others."""
    files = (data for name, data in _files().items() if name.startswith(SERVER_ONLY) == server_only)
    return hashlib.sha256(b"".join(files)).hexdigest()[:10]


def is_other_release(named: str | None) -> bool:
    """A page's scripts name their release in each request."""
    return named not in (None, version())


def asset(name: str) -> str:
    own_version = version(server_only=True) if name.startswith(SERVER_ONLY) else None
    return url_for("assets.file", release=version(), name=name, v=own_version)


def page_assets(suffix: str) -> list[str]:
    """What every page loads, to be asked for at once and not as each import is discovered."""
    names = (
        name for name in _files() if name.endswith(suffix) and name.startswith(("css/", "js/"))
    )
    return [asset(name) for name in names]


@blueprint.get("/static/<release>/<path:name>")
def file(release: str, name: str) -> Response:
    if (
        release != version()
        and (folder := pocket_folder())
        and (folder / "static" / release).is_dir()
    ):
        # The pocket edition may have been built by another version.
        return _pocket_file(f"static/{release}/{name}")
    if name not in _files():
        abort(404)
    mimetype, max_age = _TYPES[PurePath(name).suffix], _YEAR if release == version() else None
    response = send_from_directory(STATIC, name, mimetype=mimetype, max_age=max_age)
    response.cache_control.immutable = bool(max_age)
    if name == "worker/slash.js":
        response.headers["Service-Worker-Allowed"] = request.script_root or "/"
    if max_age:
        # A file that never changes is never checked again, and these outweigh a small one.
        for header in ("Content-Disposition", "ETag", "Expires", "Last-Modified"):
            response.headers.remove(header)
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, to control every page."""
    return Response(b"".join(_files()[name] for name in _SMALL_WORKER), mimetype=_TYPES[".js"])


@blueprint.after_app_request
def remember_the_last_slash(response: Response) -> Response:
    """`/terc` lies outside the small worker's scope, so offline a stored redirect leads inside."""
    if response.status_code == 308:
        response.cache_control.max_age = _YEAR
    return response


def pocket_folder() -> Path | None:
    """Where this server has the pocket edition's files, if it has them."""
    settings = services().settings
    folder = settings.pocket or settings.data / "pocket"
    return folder.resolve() if (folder / POCKET_WORKER).exists() else None


def _pocket_file(name: str) -> Response:
    if (folder := pocket_folder()) is None:
        abort(404)
    mimetype = _TYPES.get(PurePath(name).suffix, "application/octet-stream")
    return send_from_directory(folder, name, mimetype=mimetype)


@blueprint.get("/pocket/<path:name>")
def pocket_part(name: str) -> Response:
    return _pocket_file(f"pocket/{name}")


@blueprint.get(f"/{POCKET_WORKER}")
def pocket_worker() -> Response:
    """A worker obeys the policy that it was served with, and this one runs WebAssembly."""
    response = _pocket_file(POCKET_WORKER)
    response.headers["Content-Security-Policy"] = "default-src 'self' 'wasm-unsafe-eval'"
    return response
