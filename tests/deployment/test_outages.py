"""The database goes away or fills up under a running server, and comes back."""

import sys

import psutil
import psycopg
import pytest

from tests.support.forked_server import ForkedServer
from tests.support.remote import remote_learner

TYPED = "newest 6\nwidest 3\nlowest 2"


def assert_outage_is_survived(server, begin, end):
    learner = remote_learner(server)
    form = learner.visit("/play/new")
    board = learner.guess("e", "s", learner.visit("/play"))
    begin()
    try:
        page = learner.guess("es", "t", board)
        assert page.status == 503
        assert "try again" in page.refusal
        page = learner.press("Play this corpus", form, corpus=TYPED)
        assert page.select_one("textarea").text.strip() == TYPED
        assert learner.visit("/healthz").status == 503
        assert learner.visit("/nowhere").status == 404
    finally:
        end()
    assert learner.visit("/healthz").status == 200
    assert learner.guess("es", "t", board).row("newest") == ["n", "e", "w", "est"]
    assert "Traceback" not in server.log.read_text()


def test_postgresql_goes_down(postgres, tmp_path):
    with ForkedServer(tmp_path, DATABASE_URL=postgres.new_database()) as server:
        assert_outage_is_survived(server, postgres.stop, postgres.start)


def test_postgresql_reports_a_full_disk(postgres, tmp_path):
    url = postgres.new_database()

    def execute(statement):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)

    def fill():
        body = "BEGIN RAISE disk_full; END"
        execute(f"CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS '{body}'")
        for table in ("attempts", "server_values"):
            when = f"BEFORE INSERT OR UPDATE ON {table}"
            execute(f"CREATE TRIGGER no_room {when} EXECUTE FUNCTION no_room()")

    with ForkedServer(tmp_path, DATABASE_URL=url) as server:
        assert_outage_is_survived(server, fill, lambda: execute("DROP FUNCTION no_room CASCADE"))


@pytest.mark.skipif(sys.platform != "linux", reason="limits a running process's file size")
def test_sqlite_has_no_room_to_write(tmp_path):
    def allow(size):
        for process in server.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    with ForkedServer(tmp_path) as server:
        # Room for the log, but not for one more page of the database.
        assert_outage_is_survived(server, lambda: allow(4096), lambda: allow(psutil.RLIM_INFINITY))
