"""Who may see what of an assignment: its instructor, an assistant, or a student."""

from flask import abort
from flask_babel import _
from sqlalchemy import Connection

from bpe import limits
from bpe.store.courses.assignments import Assignment, load_assignment
from bpe.store.courses.students import student_of
from bpe.store.courses.work import load_record
from bpe.teaching.courses.gradebook import Record
from bpe.web.site.learner import holds_key, learner_id
from bpe.web.site.services import now

ASSISTANT_COOKIE = "bpe-assistant"


def existing(connection: Connection, assignment_id: str, *, lock: bool = False) -> Assignment:
    return load_assignment(connection, assignment_id, now(), lock=lock) or abort(
        404,
        _(
            "There is no such assignment. Its link may be cut short, or it was deleted, "
            "or it closed more than %(days)s days ago.",
            days=limits.ASSIGNMENT_DAYS,
        ),
    )


def is_instructor(assignment: Assignment) -> bool:
    return assignment.learner_id == learner_id()


def own(connection: Connection, assignment_id: str, *, lock: bool = False) -> Assignment:
    assignment = existing(connection, assignment_id, lock=lock)
    if not is_instructor(assignment):
        abort(
            403,
            _(
                "Only this assignment’s instructor can do that. "
                "If you set it on another computer, open your private link on this one."
            ),
        )
    return assignment


def readable(connection: Connection, assignment_id: str) -> Assignment:
    assignment = existing(connection, assignment_id)
    if not (is_instructor(assignment) or holds_key(ASSISTANT_COOKIE, assignment.assistant_key)):
        abort(
            403,
            _(
                "Only the instructor, and assistants with a link, can see this gradebook. "
                "If you set it on another computer, open your private link on this one."
            ),
        )
    return assignment


def askers_record(
    connection: Connection, assignment: Assignment, moment: float, *, lock: bool = False
) -> Record | None:
    """The student whom this browser acts for, if any."""
    student = student_of(connection, assignment, learner_id(), lock=lock)
    return student and load_record(connection, assignment, student, moment)
