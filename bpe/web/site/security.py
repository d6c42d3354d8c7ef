"""The guards on every request: size, odd characters, and response headers."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, Response, abort, current_app, request

from bpe import limits
from bpe.web.site.forms import FormRequest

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
    app.request_class = FormRequest
    app.config.update(
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=None,
        MAX_FORM_PARTS=limits.FORM_FIELDS,
    )
    app.before_request(_check_request)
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
    fields = (*request.args.listvalues(), *request.form.listvalues(), [request.path])
    # Werkzeug cuts a body of unstated length off at the limit, and says nothing.
    if request.content_length is None and getattr(request.stream, "is_exhausted", False):
        abort(413)
    # PostgreSQL cannot hold NUL, and no keyboard types it.
    if "\0" in "".join(map("".join, fields)):
        abort(400, "Your text holds a NUL character, which is not text. Remove it and try again.")


def _add_headers(response: Response) -> Response:
    if is_embedded():  # `frame-ancestors *` would shut out slides that are opened from a file
        response.headers["Content-Security-Policy"] = _POLICY
    present = dict(response.headers.to_wsgi_list())
    for name, value in _HEADERS.items():
        if name not in present:
            response.headers.add(name, value)
    # Or the Back button could show a cached swap in place of its page.
    response.vary.add("HX-Request")
    return response
