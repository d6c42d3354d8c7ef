import gc
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import platformdirs
import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from bpe.store.schema import metadata
from bpe.web import create_app
from bpe.web.site import services
from bpe.web.site.settings import APP_NAME, Settings
from tests.support.browser import (  # noqa: F401
    browser_context_args,
    browser_type_launch_args,
    libraries,
    new_page,
    page,
    profiles,
    server,
)
from tests.support.hub import hub  # noqa: F401
from tests.support.lab import join_trainers
from tests.support.learner import Learner
from tests.support.missing import skip_or_fail
from tests.support.postgres import Postgres, find_programs

pytest.register_assert_rewrite("tests.support.looks")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if not programs:
        skip_or_fail("PostgreSQL is not installed")
    running = Postgres(programs)
    yield running
    running.remove()


def pytest_collection_finish():
    """Parsed pages are full of cycles. Looking for them so often took a fifth of the run."""
    gc.freeze()
    gc.set_threshold(100_000)


def pytest_generate_tests(metafunc):
    """The store and the races run on PostgreSQL too. Everything else runs on SQLite alone."""
    if "database_kind" in metafunc.fixturenames and (
        metafunc.definition.get_closest_marker("both_databases")
    ):
        metafunc.parametrize("database_kind", ["sqlite", "postgresql"])


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture
def database_url(request, database_kind, tmp_path):
    """An empty database."""
    if database_kind == "sqlite":
        yield f"sqlite:///{tmp_path / 'test.sqlite3'}"
        return
    postgres = request.getfixturevalue("postgres")
    url = postgres.new_database()
    yield url
    postgres.drop_database(url)


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once(tmp_path_factory, worker_id):
    """For all the apps and forked servers of this run's workers."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "templates"
    folder.mkdir(exist_ok=True)
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(folder)}


@pytest.fixture(scope="session")
def new_app():
    cache_dir = Path(platformdirs.user_cache_dir(APP_NAME))

    def new(**settings):
        app = create_app(Settings(**{"cache_dir": cache_dir, "chores": False} | settings))
        app.testing = True
        return app

    return new


@pytest.fixture
def make_app(new_app, tmp_path):
    """Makes apps of the test's own on one data folder, with any settings changed."""
    apps = []

    def make(**changes):
        apps.append(new_app(**{"data_dir": tmp_path / "data"} | changes))
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["database"].close()


@pytest.fixture(scope="session")
def app_on_sqlite(new_app, tmp_path_factory):
    """One app for all of a worker's tests, and a way to empty its database."""
    app = new_app(data_dir=tmp_path_factory.mktemp("app"))
    file = app.extensions["settings"].sqlite_file
    with closing(sqlite3.connect(":memory:")) as as_new:
        with closing(sqlite3.connect(file)) as stored:
            stored.backup(as_new)

        def empty():
            app.extensions["database"].close()
            with closing(sqlite3.connect(file)) as stored:
                as_new.backup(stored)

        yield app, empty
    app.extensions["database"].close()


@pytest.fixture(scope="session")
def app_on_postgresql(new_app, tmp_path_factory, postgres):
    app = new_app(data_dir=tmp_path_factory.mktemp("app"), database_url=postgres.new_database())

    def empty():
        with app.extensions["database"].erasing() as connection:
            connection.exec_driver_sql(f"TRUNCATE {', '.join(metadata.tables)} RESTART IDENTITY")

    yield app, empty
    app.extensions["database"].close()


@pytest.fixture
def app(request, database_kind, make_app):
    """An app that has stored and counted nothing. To change the app itself, use `make_app`."""
    if "database_url" in request.fixturenames:
        return make_app(database_url=request.getfixturevalue("database_url"))
    app, empty = request.getfixturevalue(f"app_on_{database_kind}")
    join_trainers()
    empty()
    for limiter in app.extensions["limiter"]:
        limiter.reset()
    return app


@pytest.fixture
def database(app):
    return app.extensions["database"]


@pytest.fixture
def new_learner(app):
    return lambda: Learner(app.test_client())


@pytest.fixture
def learner(new_learner):
    return new_learner()


class Clock:
    def __init__(self):
        self.now = time.time()

    def time(self):
        return self.now

    def advance(self, *, days=0, hours=0, seconds=0):
        self.now += (days * 24 + hours) * 3600 + seconds


@pytest.fixture
def clock(monkeypatch):
    """Stops the app's clock, to be moved by hand."""
    clock = Clock()
    monkeypatch.setattr(services, "time", clock)
    monkeypatch.setattr("itsdangerous.timed.time", clock)  # which dates the cookie
    return clock
