"""What a proxy in front changes: who the client is, and the path that the app is under."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import after_this_request, current_app, request, session
from werkzeug import Response
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.utils import redirect

from scorekeeper.rules.errors import Outage
from scorekeeper.tournament import rows
from scorekeeper.web import device
from scorekeeper.web.context import database
from scorekeeper.web.home import Settings

# Present once a browser's cookies have been moved.
_MOVED = "moved"


def behind_proxy(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    if path := urlsplit(settings.public_url or "").path.rstrip("/"):
        app = DispatcherMiddleware(redirect(f"{path}/"), {path: app})
    proxied = ProxyFix(app, x_for=1, x_proto=1, x_host=1)

    def by_peer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = ip_address(environ["REMOTE_ADDR"])
        trusted = any(peer in network for network in settings.trusted_proxies)
        return (proxied if trusted else app)(environ, start_response)

    return by_peer if settings.trusted_proxies else app


def move_cookies() -> None:
    """Once for each browser, gives its keys the app's own path and, over https, `Secure`.

    They lack these if the public address is newer than they are, or if an earlier release set
    them. A request does not tell, so all of them are set again.
    """
    scope = device.cookie_path() + ("-https" if device.is_on_https() else "")
    # A static file or a permanent redirect may be kept by a cache that others share.
    is_shared = request.endpoint is None or request.blueprint == "assets"
    if scope == request.cookies.get(_MOVED, "/") or is_shared or request.path.startswith("/api/"):
        return
    try:
        names = [name for name, value in request.cookies.items() if _holds_a_key(value)]
    except Outage:
        # The view explains it, and keeps what was typed. A later request moves them.
        return
    for name in names:
        device.set_cookie(name, request.cookies[name])
    if session:
        session.modified = True
        names.append(current_app.config["SESSION_COOKIE_NAME"])
    device.set_cookie(_MOVED, scope)

    @after_this_request
    def remove_from_other_sites(response: Response) -> Response:
        if device.cookie_path() != "/":
            for name in names:
                response.delete_cookie(name, "/")
        return response


def _holds_a_key(value: str) -> bool:
    """Of this server's, since another one on the same host has cookies of the same names."""
    keys = value.split(".")
    return any(device.opened_by(database(), k) or rows.stamp_of(database(), k) for k in keys)
