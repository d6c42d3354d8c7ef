"""The key in a link that shares one class or one gradebook, and the cookie that it earns."""

import secrets
from math import ceil

from flask import after_this_request, current_app, request, session
from itsdangerous import BadData, URLSafeSerializer
from werkzeug import Response

from bpe.web.site.security import is_https
from bpe.web.site.services import now

# Each key's cookie has a path of its own, which the session lists so that signing out can find it.
_KEYS_HELD = 20


def is_key(given: str, known: str | None) -> bool:
    return bool(known and given.isascii() and secrets.compare_digest(given, known))


def holds_key(cookie: str, known: str | None) -> bool:
    """Whether this browser has opened the link with this key, and its time is not yet up."""
    value = request.cookies.get(cookie, "")
    # A cookie of the first release holds the key itself, so it is as good as the link.
    if is_key(value, known):
        return True
    try:
        return bool(known and now() < _signer(known).loads(value))
    except BadData:
        return False


def with_key(response: Response, cookie: str, key: str, path: str, expires_at: float) -> Response:
    """Trade the key for a cookie at once, so that it never rests in an address bar.

    The cookie holds only the time at which it ends, signed with the key. It does not outlast a
    temporary sign-in.
    """
    until = min(expires_at, session.get("until", expires_at))
    response.set_cookie(
        cookie,
        _signer(key).dumps(until),
        ceil(until - now()),
        path=path,
        secure=is_https(),
        httponly=True,
        samesite="Lax",
    )
    held = [each for each in session.get("keys", []) if each != [cookie, path]] + [[cookie, path]]
    session.permanent = True
    session["keys"] = held[-_KEYS_HELD:]
    return _without(response, held[:-_KEYS_HELD])


def drop_keys() -> None:
    held = session.pop("keys", [])
    after_this_request(lambda response: _without(response, held))


def _signer(key: str) -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=key)


def _without(response: Response, keys: list[list[str]]) -> Response:
    for cookie, path in keys:
        response.delete_cookie(cookie, path=path)
    return response
