"""Security headers, the session cookie, and the refusal of truncated requests."""

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface, SessionMixin

from . import device

_CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_STYLES_AND_SCRIPTS = ("text/css", "text/javascript")


class _Sessions(SecureCookieSessionInterface):
    """The session holds only the CSRF secret and notices."""

    def get_cookie_secure(self, app: Flask) -> bool:
        return device.is_on_https()

    def get_cookie_path(self, app: Flask) -> str:
        return device.cookie_path()

    def should_set_cookie(self, app: Flask, session: SessionMixin) -> bool:
        if session.modified:
            # A tab restored after the browser was closed must still be able to save.
            session.permanent = True
        return session.modified


def install(app: Flask) -> None:
    app.session_interface = _Sessions()

    @app.before_request
    def refuse_truncated_bodies() -> None:
        # With this flag, which many servers set, Werkzeug does not check the body's length.
        if request.environ.get("CONTENT_LENGTH"):
            request.environ.pop("wsgi.input_terminated", None)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.setdefault("Referrer-Policy", "same-origin")
        response.headers.setdefault("X-Content-Type-Options", "nosniff")
        if "Cache-Control" not in response.headers:
            response.headers["Cache-Control"] = "private, no-cache"
            response.headers.setdefault("X-Robots-Tag", "noindex, nofollow")
        # A page's policy governs its styles and scripts. Repeating it on each would add 6 kB.
        if request.endpoint != "assets.file" or response.mimetype not in _STYLES_AND_SCRIPTS:
            response.headers.setdefault("Content-Security-Policy", _CONTENT_POLICY)
        return response
