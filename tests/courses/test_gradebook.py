"""The instructor's side of an assignment, and their home."""

import io
import json
from datetime import UTC, datetime

import pytest
from sqlalchemy import func, select

import bpe
from bpe import limits
from bpe.store.courses.students import students
from bpe.teaching.courses.drawing import KINDS
from bpe.teaching.game.verdict import judge
from tests.support import courses
from tests.support.courses import (
    answer_all,
    draft_of,
    hand_in,
    marks,
    only,
    open_student,
    set_homework,
    start,
)
from tests.support.html import text_of

SMALL = only("train-bpe") | {"level": "1"}


@pytest.fixture
def instructor(new_learner):
    return new_learner()


def in_days(clock, days):
    return datetime.fromtimestamp(clock.now + days * 86_400, UTC).strftime("%Y-%m-%dT%H:%M")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": " "}, "a title"),
        (only(), "at least one task"),
        ({"points-quiz": "99"}, "add up to 113 points"),
        ({"attempts": "0"}, "Attempts must be"),
        ({"closes": "2027-01-01T00:00"}, "already passed"),
        ({"closes": "2028-01-01T00:00"}, "days away"),
        ({"closes": "Friday"}, "needs a date and a time"),
        ({"opens": "2027-03-01T00:00"}, "after the opening"),
        ({"closes": "2027-03-14T02:30", "zone": "America/New_York"}, "clocks change"),
        ({"zone": "Mars"}, "time zone"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_the_rest(instructor, clock, fields, cause):
    clock.now = 1_800_000_000
    instructor.visit("/teach/assignments/new")
    page = instructor.press("Create assignment", **{"title": "W", "points-split-bpe": "4"} | fields)
    assert cause in page.refusal
    assert page.select_one("[name=title]")["value"] == fields.get("title", "W")


def test_the_form_opens_in_the_browsers_zone_and_sent_twice_makes_one(instructor):
    instructor.client.set_cookie("bpe_zone", "Asia/Kolkata")
    form = instructor.visit("/teach/assignments/new")
    for _ in range(2):
        assert (
            "23:59 (Asia/Kolkata)" in instructor.press("Create assignment", form, title="W").text()
        )
    assert len(instructor.visit("/teach").select("[data-assignment]")) == 1


@pytest.mark.both_databases
def test_more_time_never_resumes_work_whose_solution_was_out(instructor, learner, database, clock):
    gradebook, link = set_homework(instructor, **SMALL, attempts="1")
    start(learner, link)
    seen = draft_of(database, link).parts
    clock.advance(days=9)
    assert learner.visit(f"{link}/solutions/1").status == 200
    form = open_student(instructor, gradebook)
    assert (
        "must lie between" in instructor.press("Give more time", closes=in_days(clock, -1)).refusal
    )
    for _ in range(2):
        instructor.press("Give more time", form, closes=in_days(clock, 1))
    assert "Never handed in" in instructor.page.text()
    assert courses.table(instructor, gradebook, "grades")[1][4:7] == ["unfinished", "1", ""]
    assert "1 attempt left" in learner.visit(link).text()
    assert "Handed in" not in learner.page.text()
    learner.press("Start attempt 2")
    assert draft_of(database, link).parts != seen
    answer_all(learner, database, link)
    assert learner.visit(f"{link}/solutions/2").status == 403
    assert hand_in(learner, link).text("[data-mark]") == "10"
    assert courses.table(instructor, gradebook, "grades")[1][4:6] == ["handed in", "2"]


def test_it_can_be_closed_in_the_minute_that_it_opened(instructor, learner, clock):
    gradebook, link = set_homework(instructor, **SMALL)
    start(learner, link)
    instructor.visit(f"{gradebook}/settings")
    instructor.press("Save changes", closes=in_days(clock, 0))
    assert learner.visit(f"{link}/solutions/1").status == 200


def test_the_instructor_is_told_what_a_student_needs_to_go_on(instructor, learner, clock):
    gradebook, link = set_homework(instructor, **SMALL, attempts="1")
    start(learner, link)
    hand_in(learner, link)
    assert "more time alone" in open_student(instructor, gradebook).text("[data-needs]")
    instructor.press("Give more time")
    assert "more time" not in instructor.visit(gradebook).text("[data-student]")
    clock.advance(days=9)
    assert "give both" in open_student(instructor, gradebook).text("[data-needs]")


def test_reopening_for_all_does_the_same(instructor, learner, clock):
    gradebook, link = set_homework(instructor, **SMALL, attempts="1")
    start(learner, link)
    clock.advance(days=9)
    instructor.visit(f"{gradebook}/settings")
    instructor.press("Save changes", closes=in_days(clock, 1))
    assert learner.visit(link).button("Start attempt 2")


@pytest.mark.both_databases
def test_another_attempt_and_an_overruling(instructor, learner, database):
    gradebook, link = set_homework(instructor, **SMALL, attempts="1")
    start(learner, link)
    assert "no attempt left" in hand_in(learner, link).text()
    form = open_student(instructor, gradebook)
    assert "from 0 to 10" in instructor.press("Overrule", mark="11", note="Ill").refusal
    assert "note" in instructor.press("Overrule", mark="7", note="").refusal
    for _ in range(2):
        instructor.press("Give another attempt", form)
        page = instructor.press("Overrule", form, mark="7,5", note="=Ill")
    assert len(page.select("[data-overruling]")) == 1
    assert "1 attempt left" in learner.visit(link).text()
    assert learner.page.text("[data-mark]") == "7.5"
    assert courses.table(instructor, gradebook)[1][2::5] == ["7.5", "'=Ill"]
    instructor.press("Withdraw the overruling")
    assert marks(instructor, gradebook) == {"007": "0"}


def test_the_commonest_misconceptions_count_students(instructor, new_learner, database):
    gradebook, link = set_homework(instructor, **SMALL)
    for student_id in ("1", "2"):
        student = new_learner()
        start(student, link, student_id=student_id)
        opening = draft_of(database, link, student_id).parts[0].task.round
        lure = next(p for p in opening.choices if named(opening, p) == "unweighted")
        student.guess(*lure)
        hand_in(student, link)
    listed = instructor.visit(gradebook).select("[data-misconceptions] tbody tr > *")
    assert list(map(text_of, listed)) == ["Ignoring how often words were seen", "2"]
    assert "Did you count each word just once?" in open_student(instructor, gradebook, "2").text()


def named(current, pair):
    diagnosis = judge(current, pair).diagnosis
    return diagnosis and diagnosis.misconception


def test_who_may_see_and_who_may_change(app, instructor, learner, new_learner):
    gradebook, link = set_homework(instructor, **SMALL)
    start(learner, link)
    invitation = instructor.press("Make an assistants’ link").text("[data-assistant-link]")
    student = open_student(instructor, gradebook).url
    assistant = new_learner()
    assert assistant.visit(invitation).url.endswith(gradebook)
    readable = {
        gradebook,
        student,
        *(f"{gradebook}/{n}.csv" for n in ("grades", "canvas", "moodle")),
    }
    private = {
        f"{gradebook}/{page}" for page in ("links.csv", "sheets", "key", "roster", "settings")
    }
    changes = ["settings", "roster", "preview", "preview/close", "assistants", "delete"]
    changes = [*(f"{gradebook}/{path}" for path in changes), student, f"{student}/delete"]
    for who, allowed in ((learner, set()), (assistant, readable)):
        statuses = {path: who.visit(path).status for path in readable | private}
        assert statuses == {path: 200 if path in allowed else 403 for path in statuses}
        assert {who.post(path, {"action": "free"}).status for path in changes} == {403}
    assert not assistant.visit(student).select("[data-student-code], [data-copy]")
    instructor.visit(gradebook)
    instructor.press("Revoke it")
    assert assistant.visit(gradebook).status == assistant.visit(invitation).status == 403


def test_a_preview_needs_no_opening_and_leaves_no_mark(instructor, clock):
    gradebook, link = set_homework(instructor, **SMALL, opens=in_days(clock, 2))
    assert instructor.press("Preview as a student").select(".seam")
    hand_in(instructor, link)
    instructor.press("Skip to the closing time")
    assert instructor.visit(f"{link}/solutions/1").verdict == "wrong"
    assert instructor.press("End the preview").url.endswith(gradebook)
    assert marks(instructor, gradebook) == {}


def test_a_roster_file_in_any_encoding_goes_back_to_canvas(instructor, learner, database):
    export = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (88)\n    Points Possible,,,,,10\n"
        '"Müller, Jürgen",4411,007,jm,"A, early",9\n'
    )
    upload = (io.BytesIO(export.encode("utf-16")), "grades.csv")
    gradebook, link = set_homework(instructor, **SMALL, file=upload)
    start(learner, link)
    answer_all(learner, database, link)
    hand_in(learner, link)
    assert courses.table(instructor, gradebook, "canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3"],
        ["Points Possible", "", "", "", "", "10"],
        ["Müller, Jürgen", "4411", "007", "jm", "A, early", "10"],
    ]


def test_named_sheets_match_their_keys_and_are_not_the_tasks_on_screen(
    instructor, learner, database
):
    gradebook, link = set_homework(instructor, **only(*KINDS), level="1", roster=courses.ROSTER)
    sheets, keys = (instructor.visit(f"{gradebook}/{page}") for page in ("sheets", "key"))
    for hook in ("[data-name]", "[data-sheet]"):
        found = [list(map(text_of, page.select(hook))) for page in (sheets, keys)]
        assert found[0] == found[1]
        assert len(set(found[0])) == 2
    assert text_of(sheets.select_one("[data-name]")) == "Ada Lovelace, ID 007"
    corpus = {
        row.select_one("[data-word]")["data-word"]: int(text_of(row).rpartition("×")[2])
        for row in sheets.select_one(".sheet-corpus").select("tbody tr")
    }
    left, right, count = bpe.train(corpus, merges=1).merges[0]
    assert text_of(keys.select_one("li")).startswith(f"1) {left} + {right}: {count} ")
    start(learner, link)
    assert draft_of(database, link).parts[0].task.setup.corpus != corpus


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("page", "button"),
    [
        ("student", "Delete this student and their work"),
        ("gradebook", "Delete the assignment and all its work"),
        ("/progress/delete", "Delete it all"),
    ],
)
def test_the_instructor_can_delete(instructor, learner, database, page, button):
    gradebook, link = set_homework(instructor, **SMALL)
    start(learner, link)
    hand_in(learner, link)
    student = open_student(instructor, gradebook).url
    form = instructor.visit({"student": student, "gradebook": gradebook}.get(page, page))
    assert [instructor.press(button, form).status for _ in range(2)] == [200, 200]
    with database.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(students)) == 0


def test_the_private_link_restores_all_of_teach(instructor, new_learner, clock):
    instructor.visit("/teach")
    code = instructor.press("Start a class").text("[data-room-code]")
    private = instructor.visit("/teach").text("[data-private-link]")
    set_homework(instructor)
    form = instructor.visit("/teach/corpora")
    instructor.press("Save this corpus", name="Hugs", corpus="hug 10\npug 5")
    assert (
        "another corpus"
        in instructor.press("Save this corpus", form, name="Hugs", corpus="ab 1").refusal
    )
    clock.advance(days=limits.ROOM_DAYS - 1)
    elsewhere = new_learner()
    assert "leads to your classes, assignments" in elsewhere.visit(private).text()
    home = elsewhere.press("Use this progress here")
    assert f"{code} BPE: low, lower" in home.text("[data-class]")
    assert "Week 3" in home.text("[data-assignment]")
    assert elsewhere.visit(home.select_one("[data-corpus] a")["href"]).row("pug") == list("pug")
    stored = json.loads(elsewhere.visit("/progress/download").html)
    assert (stored["assignments"][0]["title"], list(stored["saved_corpora"])) == (
        "Week 3",
        ["Hugs"],
    )
    assert not elsewhere.press("Delete this corpus", home).select("[data-corpus]")
