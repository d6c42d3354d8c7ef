"""A student's pages. Until their closing time, the only mark on any is an attempt's total."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bpe.engine.errors import InputError
from bpe.store.courses import work
from bpe.store.courses.assignments import Assignment
from bpe.teaching.courses.attempts import Attempt, new_attempt
from bpe.teaching.courses.gradebook import Line, Record
from bpe.web.courses import access, blueprint
from bpe.web.courses.forms import CodeForm, LabelForm
from bpe.web.site.fields import as_integer
from bpe.web.site.replies import is_swap, show_after_post
from bpe.web.site.services import arrived_at, database, now

_STALE = "Your work had moved on, perhaps in another tab, so nothing was changed. Here it is now."


@blueprint.get("/homework/<assignment_id>")
def homework(assignment_id: str) -> ResponseReturnValue:
    assignment, record, draft = _look_up(assignment_id)
    if not record:
        return start_page(assignment)
    if draft:
        return redirect(_next_url(assignment_id, draft.first_undone), 303)
    return render_template("courses/student/standing.html", assignment=assignment, record=record)


@blueprint.app_template_global()
def line_of(assignment: Assignment, record: Record) -> Line:
    """All the work under a student's id."""
    with database().reading() as connection:
        return work.load_line(connection, assignment, record.student.student_id, record.now)


def start_page(assignment: Assignment, **values: object) -> str:
    values |= {"form": LabelForm(), "code_form": CodeForm(), "now": now()}
    return render_template("courses/student/start.html", assignment=assignment, **values)


@blueprint.post("/homework/<assignment_id>/attempts")
def start(assignment_id: str) -> Response:
    return start_attempt(assignment_id, as_integer(request.form.get("number")) or 0)


def start_attempt(assignment_id: str, number: int) -> Response:
    """Only if that is the student's next. Its tasks are drawn before the lock is taken."""
    assignment, record, _ = _look_up(assignment_id)
    if record and record.can_start and number == len(record.results) + 1:
        key = record.student.key
        with database().reading() as connection:
            earlier = work.load_attempts(connection, key)
        # The code changes when work is deleted, so that its tasks are not set a second time.
        seed = assignment.seed + record.student.code
        attempt = new_attempt(assignment.plan, seed, number, earlier)
        with database().writing() as connection:
            current = access.askers_record(connection, assignment, record.now, lock=True)
            if current == record:
                work.save_draft(connection, key, attempt)
    return _home(assignment_id)


@blueprint.get("/homework/<assignment_id>/tasks/<int:number>")
def task(assignment_id: str, number: int) -> ResponseReturnValue:
    assignment, record, draft = _look_up(assignment_id)
    if not (record and draft and 1 <= number <= len(draft.parts)):
        return _home(assignment_id)
    return _desk(assignment, record, draft, number)


@blueprint.post("/homework/<assignment_id>/tasks/<int:number>")
def move(assignment_id: str, number: int) -> ResponseReturnValue:
    assignment, record, draft = _look_up(assignment_id)
    if not (record and draft and 1 <= number <= len(draft.parts)):
        return _home(assignment_id)
    if request.form.get("stamp") != draft.stamp:
        return _desk(assignment, record, draft, number, stale=_STALE)
    try:
        moved = draft.after(number, request.form)
    except InputError as error:
        return _desk(assignment, record, draft, number, refusal=str(error)), 422
    with database().writing() as connection:
        current = access.askers_record(connection, assignment, record.now, lock=True)
        is_saved = current == record and work.stamp_of(connection, record) == draft.stamp
        if is_saved:
            work.save_draft(connection, record.student.key, moved)
    if not is_saved:
        return task(assignment_id, number)
    if "choice" in request.form:
        then = as_integer(request.form.get("then")) or number + 1
        is_task = 1 <= then <= len(moved.parts)
        return redirect(_next_url(assignment_id, then if is_task else None), 303)
    return show_after_post(
        _next_url(assignment_id, number),
        lambda: _desk(assignment, record, moved, number, fusing="action" not in request.form),
    )


@blueprint.get("/homework/<assignment_id>/hand-in")
def review(assignment_id: str, stale: str = "") -> ResponseReturnValue:
    assignment, record, draft = _look_up(assignment_id)
    if not (record and draft):
        return _home(assignment_id)
    return _desk(assignment, record, draft, None, stale=stale)


@blueprint.post("/homework/<assignment_id>/hand-in")
def hand_in(assignment_id: str) -> ResponseReturnValue:
    """The time that counts is the request's arrival: a busy server must make nobody late."""
    moment = arrived_at()
    with database().writing() as connection:
        assignment = access.existing(connection, assignment_id)
        record = access.askers_record(connection, assignment, moment, lock=True)
        stamp = work.stamp_of(connection, record) if record and record.is_working else None
        is_stale = stamp is not None and stamp != request.form.get("stamp")
        if record and stamp and not is_stale:
            work.hand_in(connection, record.student.key, moment)
    return review(assignment_id, _STALE) if is_stale else _home(assignment_id)


@blueprint.get("/homework/<assignment_id>/solutions/<int:number>")
def solution(assignment_id: str, number: int) -> ResponseReturnValue:
    assignment, record, _ = _look_up(assignment_id)
    if not (record and 1 <= number <= len(record.results)):
        return _home(assignment_id)
    if not record.is_closed:
        abort(403, "Your worked solution opens at your closing time.")
    with database().reading() as connection:
        attempt = work.load_attempts(connection, record.student.key)[number - 1]
    return render_template(
        "courses/student/solution.html", assignment=assignment, record=record, attempt=attempt
    )


def _look_up(assignment_id: str) -> tuple[Assignment, Record | None, Attempt | None]:
    """The draft is given only while it can be worked on."""
    moment = arrived_at()
    with database().reading() as connection:
        assignment = access.existing(connection, assignment_id)
        record = access.askers_record(connection, assignment, moment)
        if record and record.is_working:
            return assignment, record, work.load_draft(connection, record.student.key)
    return assignment, record, None


def _desk(
    assignment: Assignment, record: Record, draft: Attempt, number: int | None, **values: object
) -> str:
    """A task, or without a number, the page that hands in."""
    page = f"courses/student/{'task' if number else 'hand_in'}.html"
    return render_template(
        page, assignment=assignment, record=record, attempt=draft, number=number, **values
    )


def _next_url(assignment_id: str, number: int | None) -> str:
    if number is None:
        return url_for("courses.review", assignment_id=assignment_id)
    return url_for("courses.task", assignment_id=assignment_id, number=number)


def _home(assignment_id: str) -> Response:
    url = url_for("courses.homework", assignment_id=assignment_id)
    return Response(status=204, headers={"HX-Redirect": url}) if is_swap() else redirect(url, 303)
