"""Long runs: their processes, their queue, and what happens when either dies."""

import errno
from multiprocessing.context import SpawnProcess
from unittest.mock import Mock

import psutil
import pytest

from bpe import limits
from bpe.store import lab as lab_runs
from bpe.web.lab import trainers
from bpe.web.site.services import now
from tests.support.children import children_of, has_ended, stay_at_merge_3
from tests.support.forked_server import ForkedServer
from tests.support.lab import (
    join_trainers,
    prose,
    state,
    submit,
    tokens,
    train,
    until,
    upload,
    wait_for,
)
from tests.support.learner import Learner
from tests.support.remote import remote_learner
from tests.support.together import all_at_once

SHORT = prose(4_000)


@pytest.fixture
def processes(database, monkeypatch):
    """Every training process that the app starts."""
    started, start = [], SpawnProcess.start

    def recorded(process):
        start(process)
        started.append(process)

    monkeypatch.setattr(SpawnProcess, "start", recorded)
    yield started
    with database.writing() as connection:
        connection.execute(lab_runs.runs.delete())
    join_trainers()


@pytest.fixture
def stuck(processes, monkeypatch):
    """The processes stay at merge 3 of 12, until the returned function puts the real work back."""
    real = trainers.run_job
    monkeypatch.setattr(trainers, "run_job", stay_at_merge_3)
    return lambda: monkeypatch.setattr(trainers, "run_job", real)


def start_stuck(learner):
    url = submit(learner, SHORT).url
    until(lambda: "Merge 3 of 12" in learner.visit(url).text())
    return learner.page


def test_a_run_shows_its_progress_and_can_be_cancelled(learner, processes, stuck):
    page = start_stuck(learner)
    assert (page.select_one("progress")["value"], page.select_one("progress")["max"]) == ("3", "12")
    assert page.select_one("noscript meta[http-equiv=refresh]")
    assert state(learner.press("Cancel")) == "cancelled"
    until(lambda: processes[0].exitcode is not None)
    stuck()
    learner.press("Train again")
    assert state(wait_for(learner)) == "done"


@pytest.mark.parametrize("method", ["wordpiece", "unigram"])
def test_the_librarys_trainer_is_cancelled_in_mid_run(learner, processes, method):
    url = submit(learner, prose(2_000_000), method=method, budget="30000").url
    until(lambda: "trainer is at work" in learner.visit(url).text())
    assert state(learner.press("Cancel")) == "cancelled"
    until(lambda: processes[0].exitcode is not None)
    assert processes[0].exitcode != 0
    assert state(learner.visit(url)) == "cancelled"


@pytest.mark.parametrize("ending", ["running", "cancelled", "died"])
def test_a_finished_run_outlives_whatever_follows_it(learner, processes, request, ending):
    first = train(learner, SHORT, budget="20")
    file = learner.client.get(f"{first.url}/files/tokenizer.json").data
    unstick = request.getfixturevalue("stuck")
    url = learner.press("Train again", budget="30").url
    until(lambda: "Merge 3 of 12" in learner.visit(url).text())
    waiting = learner.page
    if ending == "died":
        processes[-1].kill()
    elif ending == "cancelled":
        learner.press("Cancel")
    assert state(wait_for(learner, ending)) == ending

    learner.press("Cancel", waiting)
    unstick()
    assert learner.press("Train again", first, budget="30").url == url != first.url
    assert wait_for(learner, "done").text("[data-summary]").startswith("30 merges")
    assert state(learner.press("Cancel", waiting)) == "done"
    assert learner.visit(first.url).text() == first.text()
    assert learner.client.get(f"{first.url}/files/tokenizer.json").data == file


def test_an_older_tab_does_not_take_over_a_run_that_is_under_way(learner, stuck):
    cancelled = learner.press("Cancel", start_stuck(learner))
    assert learner.press("Train again", budget="7").url == cancelled.url
    assert learner.press("Train again", cancelled, budget="9").url != cancelled.url
    assert "up to 7 merges" in learner.visit(cancelled.url).text()


def test_a_queued_run_starts_after_a_restart_with_nobody_looking(tmp_path, make_app, monkeypatch):
    url = f"sqlite:///{tmp_path / 'lab.sqlite3'}"
    stopped = make_app(database_url=url)
    monkeypatch.setattr(stopped.extensions["trainers"], "wake", lambda: None)
    assert state(submit(Learner(stopped.test_client()), SHORT, budget="5")) == "queued"

    def is_done():
        with stopped.extensions["database"].reading() as connection:
            return connection.execute(lab_runs.runs.select()).one().state == "done"

    with ForkedServer(tmp_path / "next", DATABASE_URL=url):
        until(is_done)


def test_deleting_a_run_ends_its_process(learner, processes, stuck):
    learner.press("Delete", start_stuck(learner))
    until(lambda: processes[0].exitcode is not None)


def test_a_killed_process_is_reported(learner, processes, stuck):
    start_stuck(learner)
    processes[0].kill()
    assert "This run died" in wait_for(learner).text()


def test_a_process_that_cannot_start_is_reported(learner, processes, monkeypatch):
    monkeypatch.setattr(SpawnProcess, "start", Mock(side_effect=OSError(errno.EAGAIN, "No room")))
    assert state(train(learner, SHORT)) == "died"


def test_a_run_is_stopped_at_the_time_limit(learner, stuck, monkeypatch):
    monkeypatch.setattr(limits, "LAB_RUN_SECONDS", 0)
    assert "stopped at the limit" in train(learner, SHORT).refusal


def test_a_run_whose_server_fell_silent_has_died(app, learner, database, processes, clock):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(app.extensions["trainers"], "wake", lambda: None)
        url = submit(learner, SHORT).url
    with database.writing() as connection:
        claim = lab_runs.claim_next(connection, now())
    assert state(learner.visit(url)) == "running"
    clock.advance(seconds=lab_runs.SILENCE_SECONDS + 1)
    assert state(learner.visit(url)) == "died"
    learner.press("Train again")
    wait_for(learner, "done")
    with database.writing() as connection:
        lab_runs.give_up(connection, claim, "A late word from the first server.")
    assert state(learner.visit(url)) == "done"


def test_runs_past_the_cap_wait_their_turn(new_learner, processes, stuck):
    first, second, long, short = (new_learner() for _ in range(4))
    start_stuck(first)
    start_stuck(second)
    submit(long, file=upload(b"ab " * 1_000_000))
    assert state(submit(short, SHORT)) == "queued"
    assert "behind 1 other run" in long.visit(long.page.url).text()
    assert len(processes) == limits.LAB_RUNS_AT_ONCE
    long.press("Cancel")
    stuck()
    first.press("Cancel")
    assert state(wait_for(short)) == "done"


def test_one_learner_cannot_take_every_turn(learner, new_learner, stuck):
    start_stuck(learner)
    url = submit(learner, SHORT, budget="7").url
    start_stuck(new_learner())
    assert state(learner.visit(url)) == "queued"


@pytest.mark.both_databases
def test_the_cap_holds_when_many_servers_claim_at_once(app, new_learner, database, monkeypatch):
    monkeypatch.setattr(app.extensions["trainers"], "wake", lambda: None)
    for _ in range(8):
        submit(new_learner(), SHORT)

    def claim():
        with database.writing() as connection:
            return lab_runs.claim_next(connection, now())

    claimed = [claim.run.id for claim in all_at_once([claim] * 8) if claim]
    assert len(claimed) == len(set(claimed)) == limits.LAB_RUNS_AT_ONCE


def test_a_class_on_one_sample_shares_the_work(new_learner, processes):
    students = [new_learner() for _ in range(12)]
    for student in students:
        student.visit("/lab")
        student.press("English prose")
    assert {state(wait_for(student)) for student in students} == {"done"}
    assert len(processes) <= limits.LAB_RUNS_AT_ONCE


@pytest.mark.both_databases
def test_two_servers_carry_one_run(tmp_path, database_url):
    one, two = (ForkedServer(tmp_path / name, DATABASE_URL=database_url) for name in "ab")
    with one, two:
        learner = remote_learner(one, two)
        submit(learner, file=upload(prose(3_000_000).encode()), budget="30000")
        page = wait_for(learner, "running")
        until(lambda: children_of(*one.processes(), *two.processes()))
        (process,) = children_of(*one.processes(), *two.processes())
        until(lambda: process.nice() > psutil.Process().nice())
        # Whichever server does not hold the process takes the Cancel.
        other = two if children_of(*one.processes()) else one
        while next(learner.client.ports) == other.port:
            pass
        assert state(learner.press("Cancel", page)) == "cancelled"
        until(lambda: has_ended(process))

        url = train(learner, "lowest newest " * 1000).url
        for _ in (one, two):
            assert tokens(learner.visit(f"{url}?text=lowest")) == ["lowest"]
