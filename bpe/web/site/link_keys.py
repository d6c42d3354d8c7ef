"""The key in a link that shares one class or one gradebook."""

import secrets

from flask import after_this_request, session
from werkzeug import Response

from bpe.web.site.services import now
from bpe.web.site.session import is_https

# Each key's cookie has a path of its own, which the session lists so that signing out can find it.
_KEYS_HELD = 20


def is_key(given: str, known: str | None) -> bool:
    return bool(known and given.isascii() and secrets.compare_digest(given, known))


def with_key(response: Response, cookie: str, key: str, path: str, expires_at: float) -> Response:
    """Move it into a cookie at once, so that it never rests in an address bar.

    It does not outlast a temporary sign-in.
    """
    lifetime = int(min(expires_at, session.get("until", expires_at)) - now()) + 1
    response.set_cookie(
        cookie, key, lifetime, path=path, secure=is_https(), httponly=True, samesite="Lax"
    )
    held = [each for each in session.get("keys", []) if each != [cookie, path]] + [[cookie, path]]
    session.permanent = True
    session["keys"] = held[-_KEYS_HELD:]
    return _without(response, held[:-_KEYS_HELD])


def drop_keys() -> None:
    held = session.pop("keys", [])
    after_this_request(lambda response: _without(response, held))


def _without(response: Response, keys: list[list[str]]) -> Response:
    for cookie, path in keys:
        response.delete_cookie(cookie, path=path)
    return response
