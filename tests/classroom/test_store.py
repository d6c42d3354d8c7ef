"""Rooms under many requests at once, on several servers, and when people leave."""

import json
from functools import partial

import pytest
from sqlalchemy import func, select

from bpe import limits
from bpe.store import classroom as rooms
from bpe.store.expiry import purge_expired
from bpe.store.learners import delete_learner
from bpe.tasks.kinds.pick import guess
from tests.support.classroom import poll, reload, start_class, table, vote
from tests.support.forked_server import ForkedServer
from tests.support.remote import remote_learner
from tests.support.server import Server
from tests.support.together import all_at_once, press_many_times

pytestmark = pytest.mark.both_databases


def rows_in(database, stored):
    with database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(stored))


def id_of(learner):
    with learner.client.session_transaction() as session:
        return session["learner"]


def test_fifty_copies_of_each_submission_take_effect_once(app, database, learner, new_learner):
    learner.visit("/present")
    replies = press_many_times(app, learner, "Start a class")
    assert len({reply.location for reply in replies}) == rows_in(database, rooms.rooms) == 1
    code = learner.visit(replies[0].location).text("[data-room-code]")

    student = new_learner()
    replies = press_many_times(app, student, student.visit(f"/join/{code}").seam("e", "s"))
    assert {reply.status_code for reply in replies} == {303}
    assert rows_in(database, rooms.votes) == 1

    for move in ("Reveal", "Next"):
        assert {reply.status_code for reply in press_many_times(app, learner, move)} == {303}
        reload(learner)
    assert learner.page.row("newest") == ["n", "e", "w", "es", "t"]


def test_a_vote_that_races_the_reveal_is_in_it_or_is_refused(learner, new_learner):
    code = start_class(learner)
    students = [new_learner() for _ in range(20)]
    for student in students:
        student.visit(f"/join/{code}")
    votes = [lambda student=student: student.guess("e", "s").status for student in students]
    outcomes = all_at_once([*votes[:10], lambda: learner.press("Reveal"), *votes[10:]])
    revealed = outcomes.pop(10)
    assert set(outcomes) <= {200, 422}
    assert table(revealed, "[data-tally]")[0] == ["e + s", "9", str(outcomes.count(200))]


def test_two_servers_on_one_database_carry_one_class(tmp_path, database_url):
    """Not two forks, which would hash strings alike and share all that importing makes."""
    with (
        ForkedServer(tmp_path / "one", DATABASE_URL=database_url) as one,
        Server(tmp_path / "two", DATABASE_URL=database_url) as two,
    ):
        instructor, ann, ben = (remote_learner(one, two) for _ in range(3))
        code = start_class(instructor)
        vote(ann, code, "l", "o")
        ann.guess("w", "e")
        _, url, fields = ben.request_for(ben.visit(f"/join/{code}").seam("e", "s"))
        replies = all_at_once([lambda: ben.client.post(url, data=fields).status_code] * 50)
        assert set(replies) == {303}
        assert [poll(ann).status_code for _ in range(2)] == [204, 204]

        instructor.press("Show the spread")
        assert [poll(ann).status_code for _ in range(2)] == [200, 200]
        instructor.press("Vote again")
        vote(ann, code, "e", "s")
        tally = table(instructor.press("Reveal"), "[data-tally]")
        assert (tally[0], tally[2]) == (["e + s", "9", "1", "1"], ["w + e", "8", "1", "0"])
        instructor.press("Next")
        assert [reload(ben).row("widest")[3] for _ in range(2)] == ["es", "es"]


def test_results_outlive_the_students_and_the_instructor(database, new_learner):
    instructor, assistant, ann, ben = (new_learner() for _ in range(4))
    code = start_class(instructor)
    assistant.visit(instructor.visit(instructor.page.url + "/link").text("[data-control-link]"))
    vote(ann, code, "e", "s")
    vote(ben, code, "e", "s")
    with database.writing() as connection:
        for leaver in (instructor, ann, ben):
            delete_learner(connection, id_of(leaver))
        assert rooms.export_votes(connection, id_of(ann)) == []
    assert table(assistant.press("Reveal"), "[data-tally]")[0] == ["e + s", "9", "2"]


def test_learners_deleted_in_mid_vote_fail_no_vote_and_lose_none(database, learner, new_learner):
    code = start_class(learner)
    students = [new_learner() for _ in range(10)]
    for student in students:
        vote(student, code, "e", "s")

    def leave(leaver):
        with database.writing() as connection:
            delete_learner(connection, leaver)

    votes = [lambda student=student: student.guess("l", "o").status for student in students]
    leaving = [partial(leave, id_of(leaver)) for leaver in (learner, *students)]
    assert all_at_once([*votes, *leaving])[:10] == [200] * 10
    with database.reading() as connection:
        stored = rooms.find_room(connection, code, 0)
        assert rooms.votes_in(connection, stored.id, [1])[1][1][guess(("l", "o"))] == 10


def test_a_learners_download_has_their_own_votes_and_no_key(database, learner, new_learner):
    code = start_class(learner)
    link = learner.visit(learner.page.url + "/link").text("[data-control-link]")
    vote(learner, code, "e", "s")
    vote(new_learner(), code, "l", "o")
    with database.reading() as connection:
        started = json.dumps(rooms.export(connection, id_of(learner)))
        votes = rooms.export_votes(connection, id_of(learner))
    assert code in started
    assert link.rpartition("/")[2] not in started
    assert votes == [{"code": code, "round_number": 1, "poll": 1, "move": ["guess", "e", "s"]}]


def test_only_expired_rooms_are_purged_and_their_votes_with_them(database, learner, clock):
    for _ in range(2):
        vote(learner, start_class(learner), "e", "s")
        clock.advance(days=limits.ROOM_DAYS / 2)
    with database.writing() as connection:
        rooms.purge(connection, clock.now)
    assert (rows_in(database, rooms.rooms), rows_in(database, rooms.votes)) == (1, 1)


def test_a_code_that_is_taken_is_drawn_again(learner, monkeypatch):
    drawn = iter("B" * 12 + "C" * 6)
    monkeypatch.setattr("secrets.choice", lambda _letters: next(drawn))
    assert [start_class(learner), start_class(learner)] == ["BBBBBB", "CCCCCC"]


def test_a_class_with_many_votes_is_out_of_reach_at_once_and_erased_in_batches(
    learner, new_learner, database, clock, monkeypatch
):
    monkeypatch.setattr(limits, "VOTES_DELETED_AT_ONCE", 2)
    kept = start_class(learner)
    vote(new_learner(), kept, "e", "s")
    code = start_class(learner)
    for _ in range(5):
        vote(new_learner(), code, "e", "s")
    assert code not in learner.post(f"{learner.page.url}/delete", {}).text()
    assert new_learner().visit(f"/join/{code}").status == 404
    assert rows_in(database, rooms.votes) == 4
    purge_expired(database, clock.now)
    assert (rows_in(database, rooms.rooms), rows_in(database, rooms.votes)) == (1, 1)
