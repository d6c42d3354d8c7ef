"""Every POST carries a token that is tied to the learner's cookie, and lasts as long."""

from flask import Flask, g, request
from flask_wtf.csrf import CSRFProtect, generate_csrf
from markupsafe import Markup, escape

from bpe.web.site.learner import learner_id

FIELD = "csrf_token"


def install(app: Flask) -> None:
    # Scripts and private browsers send no Referer, which the strict check would demand.
    app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    CSRFProtect(app)
    app.jinja_env.globals["csrf_field"] = csrf_field


def csrf_field() -> Markup:
    """The hidden field that every POST form needs."""
    field: Markup | None = g.get("csrf_field")
    if not field:
        learner_id()  # so that the cookie which holds the token is the lasting one
        field = Markup(f'<input type="hidden" name="{FIELD}" value="{escape(_token())}">')
        g.csrf_field = field
    return field


def _token() -> str:
    """A token never expires, so the one that has just passed the check need not be signed anew."""
    return str((g.get("csrf_valid") and request.form.get(FIELD)) or generate_csrf())
