"""Static files. Their address changes with their content, so a browser may keep them for good."""

import gzip
import hashlib
import json
from functools import cache
from pathlib import PurePath

from flask import Blueprint, Response, abort, request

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
# Below this, a script's update crosses a home network sooner than it is packed.
_UPDATE_WORTH_PACKING = 32_000


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:10]


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(_files()[name], mtime=0)


def asset(name: str) -> str:
    return f"/static/{_version()}/{name}"


def page_assets(suffix: str) -> list[str]:
    """What every page loads, to be asked for at once and not as each import is discovered."""
    names = (name for name in _files() if name.endswith(suffix) and "/" in name)
    return [asset(name) for name in names if name != _WORKER]


@blueprint.get("/static/<version>/<path:name>")
def file(version: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    response = Response(_files()[name], mimetype=_TYPES[PurePath(name).suffix])
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = _packed(name), "gzip"
    response.vary.add("Accept-Encoding")
    if version == _version():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, to control every page. Its text changes with the files, which renews it."""
    files = [*page_assets(".css"), *page_assets(".js"), asset("icon.svg")]
    release = json.dumps({"version": _version(), "files": files})
    return Response(
        f"self.release = {release};\n".encode() + _files()[_WORKER], mimetype=_TYPES[".js"]
    )


@blueprint.after_app_request
def pack_pages(response: Response) -> Response:
    opened = "text/html" in request.headers.get("Accept", "")
    worth_it = opened or (response.content_length or 0) > _UPDATE_WORTH_PACKING
    if worth_it and response.mimetype == "text/html" and request.accept_encodings["gzip"]:
        response.data, response.content_encoding = gzip.compress(response.data, 1), "gzip"
    return response
