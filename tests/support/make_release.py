"""Writes a release's folders in tests/store/released/: python -m tests.support.make_release

Run it once for each release that stores something new. It plays release_scenes.py on SQLite and
on PostgreSQL, and names each folder for the last migration, followed by any argument.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest import mock

import platformdirs
from flask import request
from sqlalchemy import make_url, text

import bpe
from bpe.engine.methods import METHODS
from bpe.web import create_app
from bpe.web.site.settings import APP_NAME, Settings
from tests.support.learner import Learner, Page
from tests.support.postgres import Postgres, find_programs
from tests.support.release_scenes import HUGS, HUGS_QUERY, SCENES, tap
from tests.support.releases import FACTS, RELEASED, STORED_AT, facts_in, take_step


class Clock:
    now = STORED_AT

    def time(self):
        return self.now

    def tick(self):
        """Each request before the dump takes a second, so that rows keep their order."""
        self.now += self.now < STORED_AT


class Person(Learner):
    """A learner whose steps are written down when they `see` or `do` something."""

    def __init__(self, stage, name):
        super().__init__(stage.app.test_client())
        self.stage, self.name, self.database = stage, name, stage.app.extensions["database"]
        self.cookie_paths = {"bpe": "/"}

    @property
    def id(self):
        with self.client.session_transaction() as session:
            return session["learner"]

    @property
    def here(self):
        return self.page.url.removeprefix("http://localhost").partition("#")[0]

    def see(self, address, *facts):
        self.do(*facts, visit=address)

    def do(self, *facts, **step):
        shows = facts_in(take_step(self, step), facts)
        after = self.stage.clock.now - STORED_AT
        self.stage.steps.append({"who": self.name, "after": after} | step | {"shows": shows})


class Stage:
    """What one scene works with: its own people, and their steps."""

    def __init__(self, app, clock):
        self.app, self.clock, self.people, self.steps = app, clock, [], []

    def person(self, name):
        self.people.append(Person(self, name))
        return self.people[-1]

    def cookies(self):
        return [
            {"who": person.name, "key": key, "path": path, "value": cookie.value}
            for person in self.people
            for key, path in person.cookie_paths.items()
            if (cookie := person.client.get_cookie(key, path=path))
        ]


def _unless_refused(response):
    assert response.status_code < 400, (request.url, Page("", 0, response.data).refusal)
    return response


def _dump(url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(url).database)) as connection:
            return "\n".join(connection.iterdump()) + "\n"
    command = [find_programs() / "pg_dump", "--no-owner", "--no-privileges", "--inserts", url]
    script = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    # Without what only psql, or only some versions of PostgreSQL, would take.
    return re.sub(r"^(--.*|\\.*|SET .*|SELECT pg_catalog.set_config.*|)\n", "", script, flags=re.M)


def _embedded_forms(learner):
    """For each method, a form with signed moves in it, and the board that sending it gave."""
    for method in METHODS:
        learner.visit(f"/embed/play?{HUGS_QUERY}&method={method}")
        for place in (1, 0, -1):
            tap(learner, place)
        _, address, fields = learner.request_for("Hint")
        page = learner.press("Hint")
        yield {"address": address, "fields": fields, "words": FACTS["words"](page)}


def _write_lines(file, values):
    """JSON with one value on each line."""
    lines = (json.dumps(value, ensure_ascii=False) for value in values)
    file.parent.mkdir(exist_ok=True)
    file.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


def _make(url, folder, clock):
    """Fills the folder, and gives the number of the last migration."""
    settings = Settings(
        data_dir=folder.with_suffix(".data"),
        cache_dir=Path(platformdirs.user_cache_dir(APP_NAME)),
        database_url=url,
        chores=False,
    )
    database = create_app(settings).extensions["database"]
    with closing(database), database.writing() as connection:
        last_migration = connection.scalar(text("SELECT version_num FROM alembic_version"))
        connection.execute(text("DELETE FROM server_values"))
        values = "('secret_key', 'for tests only'), ('moderator_key', 'for-tests-only')"
        connection.execute(text(f"INSERT INTO server_values VALUES {values}"))
    app = create_app(settings)
    app.testing = True
    app.before_request(clock.tick)
    app.after_request(_unless_refused)
    with closing(app.extensions["database"]):
        stages = {scene: Stage(app, clock) for scene in SCENES}
        running = {scene: scene(stage) for scene, stage in stages.items()}
        for scene, stage in stages.items():
            clock.now = STORED_AT - 3600
            next(running[scene])
            _write_lines(folder / f"{scene.__name__}.cookies.json", stage.cookies())
        (folder / "database.sql").write_text(_dump(url), encoding="utf-8")
        shutil.copytree(settings.tokenizers_dir, folder / "tokenizers")
        for scene, stage in stages.items():
            clock.now = STORED_AT + 60
            next(running[scene], None)
            _write_lines(folder / f"{scene.__name__}.steps.json", stage.steps)
        clock.now = STORED_AT
        if url.startswith("sqlite"):
            _write_lines(folder / "embedded.json", _embedded_forms(Learner(app.test_client())))
    return last_migration


def main(suffix=""):
    clock, postgres = Clock(), Postgres(find_programs())
    with (
        tempfile.TemporaryDirectory() as scratch,
        mock.patch("bpe.web.site.services.time", clock),
        mock.patch("itsdangerous.timed.time", clock),
    ):
        on_sqlite, on_postgresql = Path(scratch, "sqlite"), Path(scratch, "postgresql")
        try:
            name = _make(f"sqlite:///{scratch}/bpe.sqlite3", on_sqlite, clock) + suffix
            _make(postgres.new_database(), on_postgresql, clock)
        finally:
            postgres.remove()
        for method in METHODS:
            bpe.train(HUGS, method=method, vocab_size=12).save(on_sqlite / f"{method}.json")
        # Copying refuses to replace a release's files.
        shutil.copytree(on_sqlite, RELEASED / name)
        shutil.copytree(on_postgresql, RELEASED / f"{name}-postgresql")


if __name__ == "__main__":
    main(*sys.argv[1:])
