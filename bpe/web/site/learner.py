"""Who is asking: a random id in a signed cookie."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from flask import abort, session
from sqlalchemy import Connection

from bpe.durations import DAY
from bpe.store.learners import lock_learner
from bpe.web.site.services import database, now


def learner_id() -> str:
    """The asker's id. A newcomer gets one, and a cookie, but no row until they change something."""
    if "learner" not in session:
        become(secrets.token_urlsafe(16))
    today = int(now() // DAY)
    if session.get("day") != today:
        session["day"] = today
    return str(session["learner"])


def become(learner: str) -> None:
    """Make this browser that learner."""
    session.permanent = True
    session["learner"] = learner


def is_temporary() -> bool:
    """Whether a private link signed this browser in for a few hours only."""
    return "until" in session


def require_own_browser() -> None:
    """Call it before deleting anything, and before changing who else has access."""
    if is_temporary():
        abort(
            403,
            "This browser is signed in for a few hours only, so it cannot delete anything, or "
            "renew or revoke a link. Use your own browser. If this is it, open your private link "
            "again and say so.",
        )


@contextmanager
def learner_writing() -> Iterator[Connection]:
    """A transaction under the learner's lock. To change a game, take `lock_game` as well."""
    with database().writing() as connection:
        lock_learner(connection, learner_id(), now())
        yield connection
