"""Static files. Their address changes with their content, so a browser may keep them for good."""

import hashlib
from functools import cache
from io import BytesIO
from pathlib import Path, PurePath

from flask import Blueprint, Response, abort, request, send_file, send_from_directory, url_for

from scorekeeper.resources import PACKAGE, STATIC, TEMPLATES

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
# A phone has only part of the app's files, so its build writes the version into this one.
RELEASE_FILE = "release.txt"
_YEAR = 365 * 24 * 3600


@cache
def _files() -> dict[str, bytes]:
    paths = sorted((path for path in STATIC.rglob("*") if path.suffix in _TYPES), key=Path.as_posix)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def version() -> str:
    """The release: a hash of the code, the translations, the templates and the static files."""
    if (PACKAGE / RELEASE_FILE).exists():
        return (PACKAGE / RELEASE_FILE).read_text(encoding="ascii")
    digest = hashlib.sha256(b"".join(_files().values()))
    for folder, suffixes in ((PACKAGE, (".py", ".po")), (TEMPLATES, (".html", ".js"))):
        for path in sorted(folder.rglob("*"), key=Path.as_posix):
            if path.suffix in suffixes:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def is_other_release(named: str | None) -> bool:
    """A page's scripts name their release in each request."""
    return named not in (None, version())


def asset(name: str) -> str:
    return url_for("assets.file", release=version(), name=name)


def page_assets(suffix: str) -> list[str]:
    """What every page loads, to be asked for at once and not as each import is discovered."""
    names = (
        name for name in _files() if name.endswith(suffix) and name.startswith(("css/", "js/"))
    )
    return [asset(name) for name in names]


@blueprint.get("/static/<release>/<path:name>")
def file(release: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    mimetype, max_age = _TYPES[PurePath(name).suffix], _YEAR if release == version() else None
    # Not from the disk, where an upgrade may have put another release's file by now.
    response = send_file(BytesIO(_files()[name]), mimetype, max_age=max_age)
    response.cache_control.immutable = bool(max_age)
    # It only repeats the maximum age, and would do so for each file of a page.
    del response.expires
    if name == "worker/slash.js":
        response.headers["Service-Worker-Allowed"] = request.script_root or "/"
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


def is_this_release(pocket: Path) -> bool:
    """Whether the folder has the pocket edition of this release. Its worker is written last."""
    worker = pocket / POCKET_WORKER
    return worker.exists() and f"static/{version()}/".encode() in worker.read_bytes()


def pocket_folder() -> Path | None:
    """Where this server has the pocket edition's files. Another release's might not sync."""
    folder = services().settings.pocket_folder
    return folder.resolve() if is_this_release(folder) else None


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
