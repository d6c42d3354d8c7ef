"""An app in this process, and a meter of what its requests cost the thread that serves them."""

import gc
import itertools
import random
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs
from werkzeug.wrappers import Response

from bpe.cli.serve import OBJECTS_BETWEEN_COLLECTIONS
from bpe.web import create_app
from bpe.web.site.settings import APP_NAME, Settings
from tests.support.learner import Learner


class Reading(NamedTuple):
    route: str
    seconds: float
    status: int


class Stage:
    def __init__(self, data_dir: Path) -> None:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as a worker of `serve` does
        cache_dir = Path(platformdirs.user_cache_dir(APP_NAME))
        self.app = create_app(Settings(data_dir=data_dir, cache_dir=cache_dir, chores=False))
        self.database = self.app.extensions["database"]
        self.dice = random.Random(0)
        self.readings: list[Reading] = []
        self._is_measuring = False
        self._networks = itertools.count()
        self._serve, self.app.wsgi_app = self.app.wsgi_app, self._metered
        for name in self.app.jinja_env.list_templates():
            self.app.jinja_env.get_template(name)

    def learner(self) -> Learner:
        """Each on a network of their own, or the scenes would meet the limits on an address."""
        learner = Learner(self.app.test_client())
        learner.client.environ_base["REMOTE_ADDR"] = f"2001:db8::{next(self._networks):x}"
        learner.visit("/play")
        return learner

    def id_of(self, learner: Learner) -> str:
        with learner.client.session_transaction() as session:
            return str(session["learner"])

    @contextmanager
    def measured(self) -> Iterator[None]:
        """Each request in this block is its route's entry, and finds nothing remembered."""
        self._is_measuring = True
        try:
            yield
        finally:
            self._is_measuring = False

    def routes(self) -> set[str]:
        return {
            f"{method} {rule.rule}"
            for rule in self.app.url_map.iter_rules()
            for method in rule.methods - {"HEAD", "OPTIONS"}
        }

    def _metered(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if not self._is_measuring:
            return self._serve(environ, start_response)
        _forget_users_input()
        started = time.thread_time()
        response = Response.from_app(self._serve, environ, buffered=True)
        seconds = time.thread_time() - started
        rule, _ = self.app.url_map.bind_to_environ(environ).match(return_rule=True)
        route = f"{environ['REQUEST_METHOD']} {rule.rule}"
        self.readings.append(Reading(route, seconds, response.status_code))
        return response(environ, start_response)


def _forget_users_input() -> None:
    """Empty each cache that has a size: other learners' requests could have filled it."""
    for name, module in list(sys.modules.items()):
        if name.startswith("bpe."):
            for value in vars(module).values():
                if hasattr(type(value), "cache_clear") and value.cache_info().maxsize:
                    value.cache_clear()
