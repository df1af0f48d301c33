"""What a proxy in front changes: who the client is, and the path that the app is under."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.utils import redirect

from scorekeeper.web.settings import Settings


def behind_proxy(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    if path := urlsplit(settings.public_url or "").path.rstrip("/"):
        app = DispatcherMiddleware(redirect(f"{path}/"), {path: app})
    proxied = ProxyFix(app, x_for=1, x_proto=1, x_host=1)

    def by_peer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = ip_address(environ["REMOTE_ADDR"])
        trusted = any(peer in network for network in settings.trusted_proxies)
        return (proxied if trusted else app)(environ, start_response)

    return by_peer if settings.trusted_proxies else app
