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
    refusal: str,
    period: str = "hour",
    counts: Callable[[Response], bool] | None = None,
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """A decorator that refuses calls past the limit. `counts` picks the replies that count.

    `refusal` is a `translatable` sentence that may use %(most)s. Calls with the same one share a
    count. It is raised as an InputError, so that a form shows it and keeps what was typed.
    """
    limit = _limiter.shared_limit(f"{allowed}/{period}", scope=refusal, deduct_when=counts)

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        limited = limit(function)

        @wraps(limited)
        def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            try:
                return limited(*args, **kwargs)
            except RateLimitExceeded:
                raise TooOftenError(refusal, most=allowed) from None

        return call

    return decorate
