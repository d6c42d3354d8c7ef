"""A student's way through an assignment."""

import json
import re

import pytest

from bpe.store.courses import work
from bpe.tasks.methods import cheapest_path, longest_match, merge_order
from bpe.tasks.model import Verdict
from bpe.teaching.courses import tasks
from bpe.teaching.courses.attempts import KINDS
from bpe.web.site.services import ARRIVED_AT
from tests.support import courses
from tests.support.courses import answer_all, draft_of, hand_in, marks, only, set_homework, start
from tests.support.learner import Learner
from tests.support.together import all_at_once, press_many_times

SMALL = only("train-bpe") | {"level": "1"}


@pytest.fixture
def instructor(new_learner):
    return new_learner()


def test_a_title_is_enough_and_a_student_then_sees_their_rows(instructor, learner, database):
    assert instructor.visit("/teach").link("New assignment")
    gradebook, link = set_homework(instructor)
    assert instructor.page.link("Download grades")
    page = start(learner, link)
    for word in draft_of(database, link).parts[0].task.setup.corpus:
        assert page.row(word) == list(word)
    assert marks(instructor, gradebook) == {"007": ""}


def test_every_kind_of_task_is_marked_and_then_solved(instructor, learner, database, clock):
    gradebook, link = set_homework(instructor, **only(*KINDS))
    start(learner, link)
    answer_all(learner, database, link, right=False)
    assert hand_in(learner, link).text("[data-mark]") == "0"
    learner.press("Start attempt 2")
    answer_all(learner, database, link)
    assert hand_in(learner, link).text("[data-mark]") == "54"
    assert marks(instructor, gradebook) == {"007": "54"}
    assert learner.visit(f"{link}/solutions/1").status == 403
    clock.advance(days=9)
    for number, verdict in ((1, "wrong"), (2, "correct")):
        notes = learner.visit(f"{link}/solutions/{number}").select("[data-verdict]")
        assert [note["data-verdict"] for note in notes] == [verdict] * (2 * (4 + 4 + 2) + 6 + 6 + 5)


def test_no_page_depends_on_a_mark_before_the_closing_time(
    instructor, learner, database, monkeypatch, clock
):
    """The same pages again, with every verdict and every stored mark forced one way."""
    _, link = set_homework(instructor, **only(*KINDS))
    start(learner, link)
    answer_all(learner, database, link)
    numbers = range(1, len(draft_of(database, link).parts) + 1)
    paths = [*(f"{link}/tasks/{n}" for n in numbers), f"{link}/hand-in", "/progress/download"]

    def seen():
        return [re.sub(r'csrf_token" value="[^"]*', "", learner.visit(p).html) for p in paths]

    before = seen()
    with database.writing() as connection:
        connection.execute(work.drafts.update().values(score=0, misconceptions=["unweighted"]))
    monkeypatch.setattr(work, "Mark", lambda *_: tasks.Mark())
    monkeypatch.setattr(Verdict, "correct", False)
    for kind in (merge_order.Joins, longest_match.Matches, cheapest_path.ArcPath):
        monkeypatch.setattr(kind, "correct", False)
    assert seen() == before
    assert not re.search("data-verdict|is_right|data-length|data-loss", "".join(before))


def test_the_board_follows_a_slip_and_later_rounds_still_count(instructor, learner, database):
    _, link = set_homework(instructor, **SMALL, **{"points-train-bpe": "6"})
    start(learner, link)
    opening = draft_of(database, link).parts[0].task.round
    slip = opening.choices[-1]
    learner.guess(*slip)
    page = learner.press("Merge", figure=str(opening.counts[slip]))
    assert [page.row(row.word) for row in opening.rows] == [
        list(row.symbols) for row in opening.after(slip).rows
    ]
    answer_all(learner, database, link)
    assert hand_in(learner, link).text("[data-total]") == "5"


def test_a_figure_of_the_wrong_form_is_refused_and_kept(instructor, learner):
    _, link = set_homework(instructor, **SMALL)
    learner.press(start(learner, link).select_one(".seam"))
    page = learner.press("Merge", figure="6 + 3")
    assert "one whole number" in page.refusal
    assert page.select_one("[name=figure]")["value"] == "6 + 3"


def test_each_student_and_attempt_has_new_corpora_but_start_over_has_not(
    instructor, learner, new_learner, database
):
    _, link = set_homework(instructor, **SMALL)
    start(learner, link)
    start(new_learner(), link, "Grace", "008")
    first = draft_of(database, link).parts
    answer_all(learner, database, link)
    learner.press("Start over")
    assert draft_of(database, link).parts == first != draft_of(database, link, "008").parts
    hand_in(learner, link)
    learner.press("Start attempt 2")
    assert draft_of(database, link).parts != first


def test_stale_forms_and_a_restart_change_no_mark(make_app):
    app = make_app()
    instructor, learner = Learner(app.test_client()), Learner(app.test_client())
    gradebook, link = set_homework(instructor, **SMALL)
    start(learner, link)
    early = learner.visit(f"{link}/hand-in")
    answer_all(learner, app.extensions["database"], link)
    board = learner.page
    assert learner.press("Hand in", early).select_one("[data-stale]")
    last = learner.page
    standing = learner.press("Hand in")
    for _ in range(2):
        learner.press("Start over", board)
        learner.press("Start attempt 2", standing)
        learner.press("Hand in", last)
    restarted = Learner(make_app().test_client())
    restarted.client.set_cookie("bpe", instructor.client.get_cookie("bpe").value)
    assert courses.table(restarted, gradebook)[1][2:6] == ["10", "10", "handed in", "1"]


@pytest.mark.both_databases
def test_racing_clicks_count_once(app, instructor, learner, database):
    gradebook, link = set_homework(instructor, **SMALL)

    def race(button, **typed):
        replies = press_many_times(app, learner, button, 4, **typed)
        assert {reply.status_code for reply in replies} <= {200, 303}

    learner.visit(link)
    race("Start", name="Ada", student_id="007")
    race(learner.visit(link).select_one(".seam"))
    assert draft_of(database, link).stamp == "1.1"
    learner.visit(f"{link}/hand-in")
    race("Hand in")
    assert [row[5] for row in courses.table(instructor, gradebook)[1:]] == ["1"]


@pytest.mark.both_databases
def test_of_many_who_type_one_id_at_once_the_rest_are_told_that_it_is_in_use(
    instructor, new_learner
):
    _, link = set_homework(instructor, **SMALL)
    rivals = [new_learner() for _ in range(4)]
    pages = all_at_once([lambda each=each: start(each, link) for each in rivals])
    assert sorted(page.status for page in pages) == [200, 422, 422, 422]


def test_the_servers_clock_closes_it_and_a_draft_counts_as_it_stood(
    instructor, learner, database, clock
):
    clock.now = 1_800_000_000  # 15 January 2027, 08:00 UTC
    times = {"opens": "2027-01-15T18:00", "closes": "2027-01-15T19:00", "zone": "Asia/Tokyo"}
    gradebook, link = set_homework(instructor, **SMALL, **times)
    assert "opens on Fri 15 Jan 2027, 18:00 (Asia/Tokyo)" in learner.visit(link).text()
    assert learner.post(link, {"name": "Ada", "student_id": "007"}).status == 422
    clock.advance(hours=2, seconds=-1)
    start(learner, link)
    answer_all(learner, database, link)
    board, last = learner.page, learner.visit(f"{link}/hand-in")
    assert marks(instructor, gradebook) == {"007": ""}
    clock.advance(seconds=1)
    learner.press("Start over", board)
    assert "as it stood" in learner.press("Hand in", last).text()
    learner.post(f"{link}/attempts", {"number": "2"})
    assert courses.table(instructor, gradebook)[1][2:6] == ["10", "10", "unfinished", "1"]


def test_a_wait_inside_the_server_makes_nobody_late(instructor, learner, clock):
    gradebook, link = set_homework(instructor, **SMALL)
    start(learner, link)
    _, url, fields = learner.request_for("Hand in", learner.visit(f"{link}/hand-in"))
    on_time = {ARRIVED_AT: clock.now}
    clock.advance(days=9)
    learner.client.post(url, data=fields, environ_overrides=on_time)
    assert courses.table(instructor, gradebook)[1][4] == "handed in"


def test_a_students_delete_leaves_their_work_and_their_code(instructor, learner, database):
    gradebook, link = set_homework(instructor, **SMALL)
    code = start(learner, link).text("[data-student-code]")
    answer_all(learner, database, link)
    hand_in(learner, link)
    (homework,) = json.loads(learner.visit("/progress/download").html)["homework"]
    assert (homework["student_id"], homework["attempts"][0]["total"]) == ("007", 10)
    learner.visit("/progress/delete")
    learner.press("Delete it all")
    assert marks(instructor, gradebook) == {"007": "10"}
    learner.visit(link)
    assert learner.press("Go on", code=code).text("[data-mark]") == "10"
