"""Limits on one network address. A lecture hall shares one, so they lie far above its traffic.

Each worker counts for itself. Limits on a learner are counted in the database instead.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import Flask
from flask_limiter import Limiter, RateLimitExceeded
from flask_limiter.util import get_remote_address
from werkzeug import Response

from bpe.engine.errors import InputError
from bpe.web.site.wording import number

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# The storage can fail when two threads start its timer at once. That request then goes uncounted.
_limiter = Limiter(get_remote_address, storage_uri="memory://", swallow_errors=True)


class TooOftenError(InputError):
    """The same request will be taken later."""


def install(app: Flask) -> None:
    _limiter.init_app(app)


def refusal_status(error: InputError) -> int:
    return 429 if isinstance(error, TooOftenError) else 422


def address_limit(
    allowed: int,
    things: str,
    period: str = "hour",
    counts: Callable[[Response], bool] | None = None,
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """A decorator that refuses calls past the limit. `counts` picks the replies that count.

    The refusal is an InputError, so that a form shows it and keeps what was typed.
    """
    limit = _limiter.shared_limit(f"{allowed}/{period}", scope=things, deduct_when=counts)

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        limited = limit(function)

        @wraps(limited)
        def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            try:
                return limited(*args, **kwargs)
            except RateLimitExceeded:
                raise TooOftenError(
                    f"Your network has sent {number(allowed)} {things} within one {period}, "
                    "which is the limit. Try again later."
                ) from None

        return call

    return decorate
