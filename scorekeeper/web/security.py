"""Headers, cookies and proxies: what keeps a table's key to the table."""

import threading
from collections.abc import Iterable
from ipaddress import ip_address
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import TTLCache
from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from werkzeug.middleware.proxy_fix import ProxyFix

from .settings import Settings

PRIVATE = [("Cache-Control", "private, no-cache"), ("X-Robots-Tag", "noindex, nofollow")]
_ALWAYS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]
_MOST_SESSIONS = 4096


class _Sessions(SecureCookieSessionInterface):
    """The session holds only the CSRF secret and notices."""

    def __init__(self) -> None:
        # Checking the same cookie's signature again would be a tenth of a page's time.
        self._checked: TTLCache[str, dict[str, Any]] = TTLCache(_MOST_SESSIONS, ttl=3600)
        self._lock = threading.Lock()

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if request.path.startswith(("/api/", "/static/")):
            return self.session_class()
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        with self._lock:
            known = self._checked.get(cookie)
        if known:
            return self.session_class(known)
        session = super().open_session(app, request)
        if session and "_flashes" not in session:
            with self._lock:
                self._checked[cookie] = dict(session)
        return session

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def should_set_cookie(self, app: Flask, session: SessionMixin) -> bool:
        if session.modified:
            # A tab restored after the browser was closed must still be able to save.
            session.permanent = True
        return session.modified


class _TrustProxies:
    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._direct, self._proxied = app, ProxyFix(app, x_for=1, x_proto=1, x_host=1)
        self._networks = settings.trusted_proxies

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = ip_address(environ["REMOTE_ADDR"])
        trusted = any(peer in network for network in self._networks)
        return (self._proxied if trusted else self._direct)(environ, start_response)


def install(app: Flask, settings: Settings) -> None:
    app.session_interface = _Sessions()
    if settings.trusted_proxies:
        app.wsgi_app = _TrustProxies(app.wsgi_app, settings)  # type: ignore[method-assign]

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(
            _ALWAYS if "Cache-Control" in response.headers else _ALWAYS + PRIVATE
        )
        return response
