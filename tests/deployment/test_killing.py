"""SIGKILL in the midst of work: all that was acknowledged is there afterwards, once."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException

import pytest

from bpe.store.database import Database
from tests.support import classroom, discussion, lab, quiz
from tests.support.forked_server import ForkedServer
from tests.support.remote import remote_learner

ACKNOWLEDGED_BEFORE_THE_KILL = 7


def guesses(server):
    learner = remote_learner(server)
    while True:
        yield learner.guess("w", "e").verdict == "wrong"


def votes(server):
    code = classroom.start_class(remote_learner(server))
    while True:
        yield classroom.vote(remote_learner(server), code, "e", "s").status == 200


def quiz_answers(server):
    while True:
        learner = remote_learner(server)
        quiz.start_quiz(learner)
        yield quiz.answer(learner, right=True).verdict == "correct"


def posts(server):
    for number in itertools.count():
        yield discussion.ask(remote_learner(server), title=f"Question {number}").status == 200


def stored(url):
    with closing(Database(url)) as database, database.reading() as connection:

        def column(query):
            return connection.exec_driver_sql(query).scalars().all()

        titles = column("SELECT title FROM posts ORDER BY id")
        assert titles == [f"Question {number}" for number in range(len(titles))]
        return {
            guesses: "".join(column("SELECT moves FROM attempts")).count("guess"),
            votes: len(column("SELECT id FROM room_votes")),
            quiz_answers: "".join(column("SELECT moves FROM attempts")).count("answer"),
            posts: len(titles),
        }


@pytest.mark.both_databases
def test_nothing_acknowledged_is_lost_or_doubled(database_url, tmp_path):
    acknowledged = dict.fromkeys((guesses, votes, quiz_answers, posts), 0)

    def keep_sending(work):
        with suppress(OSError, HTTPException):
            for was_taken in work(server):
                assert was_taken
                acknowledged[work] += 1

    with ThreadPoolExecutor(4) as pool, ForkedServer(tmp_path, DATABASE_URL=database_url) as server:
        senders = [pool.submit(keep_sending, work) for work in acknowledged]
        lab.until(lambda: min(acknowledged.values()) >= ACKNOWLEDGED_BEFORE_THE_KILL)
        server.kill()
        for sender in senders:
            sender.result()
        server.start()
        assert remote_learner(server).guess("e", "s").verdict == "correct"
        acknowledged[guesses] += 1
    for work, count in stored(database_url).items():
        # The one in flight may have been committed without its reply arriving.
        assert count - acknowledged[work] in (0, 1), work.__name__
