"""The guards on every request: its size, its cookie and CSRF token, and response headers."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from flask import Flask, Response, abort, current_app, request
from flask.sessions import SecureCookieSessionInterface
from flask_babel import _
from flask_wtf import CSRFProtect

from bpe import limits
from bpe.web.site.services import settings
from bpe.web.site.wording import number

View = TypeVar("View", bound=Callable[..., Any])

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; worker-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'"
)
_HEADERS = {
    "Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # Private links carry their secret in the address.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


def install(app: Flask) -> None:
    _configure_cookie(app)
    app.config.update(
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=None,
        MAX_FORM_PARTS=limits.FORM_FIELDS,
        # A token lasts as long as its cookie, so a tab that is left open overnight still works.
        WTF_CSRF_TIME_LIMIT=None,
        # Scripts and private browsers send no Referer, which the strict check would demand.
        WTF_CSRF_SSL_STRICT=False,
    )
    app.before_request(_check_request)
    CSRFProtect(app)
    app.after_request(_add_headers)


def accepts_body(size: int) -> Callable[[View], View]:
    """Let one view take a larger request than the rest. Put it right under the route."""

    def mark(view: View) -> View:
        view.body_bytes = size  # type: ignore[attr-defined]
        return view

    return mark


def is_embedded() -> bool:
    """Whether another site may show this reply in a frame. Such a page must use no cookie."""
    return request.path.startswith("/embed/")


def _check_request() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    if size := getattr(view, "body_bytes", None):
        request.max_content_length = size
    if request.mimetype == "application/x-www-form-urlencoded":
        _check_urlencoded(request.get_data())
    fields = (*request.args.listvalues(), *request.form.listvalues(), [request.path])
    # PostgreSQL cannot hold NUL, and no keyboard types it.
    if "\0" in "".join(map("".join, fields)):
        abort(
            400, _("Your text holds a NUL character, which is not text. Remove it and try again.")
        )


def _check_urlencoded(body: bytes) -> None:
    """Werkzeug limits only multipart forms, which is how a browser sends our large ones."""
    # Werkzeug cuts a body of unstated length off at the limit, and says nothing.
    if request.content_length is None and len(body) == request.max_content_length:
        abort(413)
    if body.count(b"&") >= limits.FORM_FIELDS:
        abort(400, _("A form takes up to %(most)s fields.", most=number(limits.FORM_FIELDS)))
    is_large = len(body) > limits.REQUEST_BYTES
    if is_large and (body.count(b"%") > limits.FORM_ESCAPES or not body.isascii()):
        abort(400, _("Send a text of this size as a file, or as multipart/form-data."))


def _add_headers(response: Response) -> Response:
    if is_embedded():  # `frame-ancestors *` would shut out slides that are opened from a file
        response.headers["Content-Security-Policy"] = _POLICY
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    # Without this, the Back button could show a cached swap in place of its page.
    response.vary.add("HX-Request")
    return response


def _configure_cookie(app: Flask) -> None:
    """The signed cookie lasts a year."""
    app.session_interface = _SessionCookie()
    app.config.update(
        SESSION_COOKIE_NAME="bpe",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        # `learner_id` renews it daily instead: a poll in another tab must not rewrite the cookie.
        SESSION_REFRESH_EACH_REQUEST=False,
    )


def is_https() -> bool:
    return request.is_secure or (settings().public_url or "").startswith("https:")


class _SessionCookie(SecureCookieSessionInterface):
    """Flask's own cookie, marked Secure whenever this request came over HTTPS."""

    def get_cookie_secure(self, app: Flask) -> bool:
        return is_https()
