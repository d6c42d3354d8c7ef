"""How a browser comes to act for a student: by a name and an id, a code, or a personal link."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.rosters import checked_id, checked_name
from bpe.store.courses import students
from bpe.store.courses.assignments import Assignment
from bpe.teaching.courses.records import Student
from bpe.web.courses import access, homework
from bpe.web.site.address_limits import address_limit
from bpe.web.site.learner import learner_id, learner_writing
from bpe.web.site.services import database, now

blueprint = Blueprint("joining", __name__, url_prefix="/homework/<assignment_id>")

_limit_wrong_codes = address_limit(
    limits.WRONG_CODES_PER_ADDRESS_MINUTE,
    "wrong homework codes",
    "minute",
    counts=lambda response: response.status_code == 422,
)


@blueprint.post("")
def claim(assignment_id: str) -> ResponseReturnValue:
    try:
        with learner_writing() as connection:
            assignment = access.existing(connection, assignment_id, lock=True)
            # A second click, or a second tab, finds the browser already let in.
            if not students.student_of(connection, assignment, learner_id()):
                student = students.claim(connection, assignment, *_typed_identity(assignment))
                students.admit(connection, assignment_id, student.key, learner_id())
    except InputError as error:
        is_taken = isinstance(error, students.IdTakenError)
        return homework.door(assignment, refusal=str(error), asks_code=is_taken), 422
    return homework.start_attempt(assignment_id, 1)


@blueprint.get("/code/<code>")
@_limit_wrong_codes
def personal_link(assignment_id: str, code: str) -> ResponseReturnValue:
    try:
        with database().reading() as connection:
            assignment = access.existing(connection, assignment_id)
            student = _holder_of(connection, assignment, code)
    except InputError as error:
        return homework.door(assignment, code_refusal=str(error), asks_code=True), 422
    return render_template("courses/student/link.html", assignment=assignment, student=student)


@blueprint.post("/code")
@_limit_wrong_codes
def enter_code(assignment_id: str) -> ResponseReturnValue:
    try:
        with learner_writing() as connection:
            assignment = access.existing(connection, assignment_id, lock=True)
            student = _holder_of(connection, assignment, request.form.get("code", ""))
            students.admit(connection, assignment_id, student.key, learner_id())
    except InputError as error:
        return homework.door(assignment, code_refusal=str(error), asks_code=True), 422
    return homework.start_attempt(assignment_id, 1)


@blueprint.post("/leave")
def leave(assignment_id: str) -> ResponseReturnValue:
    with database().writing() as connection:
        assignment = access.existing(connection, assignment_id)
        students.leave(connection, assignment_id, learner_id())
    page = "gradebook" if access.is_instructor(assignment) else "homework"
    return redirect(url_for(f"courses.{page}.show", assignment_id=assignment_id), 303)


def _typed_identity(assignment: Assignment) -> tuple[str, str]:
    if now() < assignment.plan.opens_at:
        raise InputError("This assignment has not opened yet.")
    if not (name := checked_name(request.form.get("name", ""))):
        raise InputError("Type your name, as your instructor knows it.")
    return checked_id(request.form.get("student_id", "")), name


def _holder_of(connection: Connection, assignment: Assignment, typed: str) -> Student:
    code = "".join(filter(str.isalpha, typed)).upper()
    student = students.find_student(connection, assignment.id, code=code)
    if not student or student.is_preview:
        raise InputError(
            "That code is not one of this assignment’s. Check it, or ask your instructor: "
            "freeing an ID gives it a new code."
        )
    if not students.may_enter(assignment, student):
        raise InputError("That code’s ID is not on this class’s roster. Ask your instructor.")
    return student
