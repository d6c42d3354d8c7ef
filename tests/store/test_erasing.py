"""What is deleted is gone from the disk, and deleting stands in nobody's way."""

import sqlite3
from contextlib import closing
from functools import partial

import psycopg
import pytest

from bpe import limits
from bpe.store.expiry import purge_expired
from tests.support import discussion, lab
from tests.support.learner import Learner
from tests.support.together import all_at_once

SECRET = "mydiaryisprivate"


def on_disk(app):
    files = app.extensions["settings"].data_dir.iterdir()
    return any(SECRET.encode() in file.read_bytes() for file in files)


def delete_everything(learner):
    whose = learner.visit("/progress/delete").select_one("[name=whose]")["value"]
    return learner.post("/progress/delete", {"whose": whose})


def a_lab_run(learner):
    return lab.train(learner, f"{SECRET} 5").url + "/delete"


def a_post(learner):
    return discussion.address_of(discussion.ask(learner, body=SECRET), SECRET) + "/delete"


def a_class(learner):
    learner.visit(f"/present?words={SECRET}:5")
    return learner.press("Start a class").url + "/delete"


@pytest.mark.parametrize("store", [a_lab_run, a_post, a_class])
def test_a_deleted_text_is_in_none_of_sqlites_files(make_app, store):
    app = make_app()
    learner = Learner(app.test_client())
    deleting = store(learner)
    assert on_disk(app)
    learner.post(deleting, {})
    assert not on_disk(app)


def test_nor_is_a_deleted_learners(make_app):
    app = make_app()
    learner = Learner(app.test_client())
    a_lab_run(learner)
    assert on_disk(app)
    delete_everything(learner)
    assert not on_disk(app)


def test_a_long_reader_only_puts_that_off_until_the_next_purge(make_app, clock):
    app = make_app()
    learner = Learner(app.test_client())
    deleting = a_lab_run(learner)
    with closing(sqlite3.connect(app.extensions["settings"].sqlite_file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM lab_texts").fetchall()
        assert learner.post(deleting, {}).status == 200
    purge_expired(app.extensions["database"], clock.now)
    assert not on_disk(app)


def test_nor_is_an_expired_text(make_app, clock):
    app = make_app()
    a_lab_run(Learner(app.test_client()))
    purge_expired(app.extensions["database"], clock.now + (limits.LAB_RUN_DAYS + 1) * 24 * 3600)
    assert not on_disk(app)


def test_two_learners_who_helped_each_other_delete_their_data_at_once(make_app, postgres):
    url = postgres.new_database()
    app = make_app(database_url=url)
    pair = [Learner(app.test_client()) for _ in range(2)]
    threads = [discussion.ask(learner) for learner in pair]
    for learner, thread in zip(pair, reversed(threads), strict=True):
        discussion.reply(learner, thread)
    for learner, thread in zip(pair, threads, strict=True):
        discussion.press_on(learner, thread, "It is 6", "This helped")
    with psycopg.connect(url, autocommit=True) as connection:
        # Slowed down, so that the two cascades are sure to overlap.
        body = "BEGIN PERFORM pg_sleep(0.3); RETURN OLD; END"
        connection.execute(f"CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS '{body}'")
        connection.execute(
            "CREATE TRIGGER slow BEFORE DELETE ON post_votes FOR EACH ROW EXECUTE FUNCTION slow()"
        )
        pages = all_at_once([partial(delete_everything, learner) for learner in pair])
        assert [page.status for page in pages] == [200, 200]
        assert connection.execute("SELECT count(*) FROM learners").fetchone() == (0,)
