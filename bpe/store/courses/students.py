"""Who is in an assignment, and which learners' browsers act for them."""

import secrets
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.rosters import folded
from bpe.store.classroom.rooms import CODE_LETTERS
from bpe.store.courses.assignments import Assignment, assignments
from bpe.store.learners import learner_column, learners
from bpe.store.schema import Json, metadata, upsert
from bpe.teaching.courses.records import Student

_CODE_LENGTH = 10
_LINK_LENGTH = 20


def assignment_column(*, primary_key: bool = False) -> Column[str]:
    key = ForeignKey(assignments.c.id, ondelete="CASCADE")
    return Column("assignment_id", Text, key, nullable=False, primary_key=primary_key)


students = Table(
    "students",
    metadata,
    Column("key", Text, primary_key=True),
    assignment_column(),
    Column("folded_id", Text, nullable=False),
    Column("student_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("is_claimed", Boolean, nullable=False),
    Column("listing", Json),
    Column("closes_at", Double),
    Column("extra_attempts", Integer, nullable=False),
    Column("link", Text),
    Column("chosen_by", Text),
    # The learner who typed its id. It serves the limits, and lets nobody in.
    Column("typed_by", Text, ForeignKey(learners.c.id, ondelete="SET NULL"), index=True),
    Index("ix_students_assignment_id_folded_id", "assignment_id", "folded_id"),
)


def student_column(*, primary_key: bool = True) -> Column[str]:
    """The `student_key` of a table whose rows go when their student does."""
    key = ForeignKey(students.c["key"], ondelete="CASCADE")
    options: dict[str, Any] = {"primary_key": primary_key, "index": not primary_key}
    return Column("student_key", Text, key, nullable=False, **options)


# Deleting a learner deletes this tie and no more: their work stays with the instructor.
student_devices = Table(
    "student_devices",
    metadata,
    learner_column(primary_key=True),
    assignment_column(primary_key=True),
    student_column(primary_key=False),
)

_STUDENTS = select(*students.c[Student._fields]).where(
    students.c.assignment_id == bindparam("assignment")
)
_OF_LEARNER = _STUDENTS.join_from(students, student_devices).where(
    student_devices.c.learner_id == bindparam("learner")
)


class IdInUseError(InputError):
    """Whoever typed it may give that work's code, or ask for separate work."""


def students_in(connection: Connection, assignment_id: str, **values: str) -> list[Student]:
    """All but the instructor's preview, or those with some `folded_id`."""
    query = _STUDENTS.filter_by(**values).order_by(students.c["key"])
    rows = connection.execute(query, {"assignment": assignment_id})
    return [Student(*row) for row in rows if row.student_id]


def works_under(connection: Connection, assignment_id: str, student_id: str) -> list[Student]:
    """Those that somebody has begun: an entry of the roster, by itself, is not among them."""
    found = students_in(connection, assignment_id, folded_id=folded(student_id))
    return [student for student in found if student.is_claimed]


def find_student(connection: Connection, assignment_id: str, **values: str) -> Student | None:
    """By `key`, `code`, `link` or `folded_id`."""
    row = connection.execute(_STUDENTS.filter_by(**values), {"assignment": assignment_id}).first()
    return Student(*row) if row else None


def lock_students(connection: Connection, assignment_id: str, **values: str) -> None:
    """Hold off the moves of an assignment's students, or of those with some `folded_id`."""
    query = select(students.c["key"]).filter_by(assignment_id=assignment_id, **values)
    connection.execute(query.with_for_update()).all()


def student_of(
    connection: Connection, assignment: Assignment, learner_id: str, *, lock: bool = False
) -> Student | None:
    """Whom a learner's browser acts for. Lock them to change their work."""
    query = _OF_LEARNER.with_for_update(of=students) if lock else _OF_LEARNER
    row = connection.execute(query, {"assignment": assignment.id, "learner": learner_id}).first()
    return Student(*row) if row else None


def begin_typed(
    connection: Connection,
    assignment_id: str,
    learner_id: str,
    student_id: str,
    name: str,
    *,
    separately: bool,
) -> None:
    """Begin new work. Nothing here depends on whether the roster has the id, so nothing tells.

    The assignment must be locked.
    """
    if others := works_under(connection, assignment_id, student_id):
        if not separately:
            raise IdInUseError(f"Somebody has already begun work under the ID {student_id}.")
        _check_separate(connection, assignment_id, learner_id, others)
    if count_ids(connection, assignment_id, func.count(students.c.listing) == 0) >= (
        limits.ASSIGNMENT_STUDENTS
    ):
        raise InputError(
            f"This assignment is full: it takes {limits.ASSIGNMENT_STUDENTS:,} students. "
            "Tell your instructor. A personal link or a code still lets you in."
        )
    key = add_student(connection, assignment_id, student_id, name).key
    change_student(connection, key, typed_by=learner_id)
    admit(connection, assignment_id, key, learner_id)


def count_ids(connection: Connection, assignment_id: str, *having: ColumnElement[bool]) -> int:
    ids = select(students.c.folded_id).filter_by(assignment_id=assignment_id)
    ids = ids.where(students.c.folded_id != "").group_by(students.c.folded_id).having(*having)
    return connection.scalar(select(func.count()).select_from(ids.subquery())) or 0


def add_student(connection: Connection, assignment_id: str, student_id: str, name: str) -> Student:
    row = new_row(assignment_id, student_id, name)
    connection.execute(insert(students), row)
    return Student(*(row[field] for field in Student._fields))


def admit(connection: Connection, assignment_id: str, key: str, learner_id: str) -> None:
    """From now on, this learner's browsers act for that student."""
    change_student(connection, key, is_claimed=True)
    tie = {"learner_id": learner_id, "assignment_id": assignment_id, "student_key": key}
    upsert(connection, student_devices, **tie)


def leave(connection: Connection, assignment_id: str, learner_id: str) -> None:
    tie = {"learner_id": learner_id, "assignment_id": assignment_id}
    connection.execute(delete(student_devices).filter_by(**tie))


def renew(connection: Connection, student: Student, *, link_too: bool = False) -> None:
    """Shut out every browser and the old code. The work stays.

    In work from before links had a secret of their own, the code is the link, so both change.
    """
    is_link_spent = student.link and (link_too or student.link == student.code)
    link = new_link() if is_link_spent else student.link
    change_student(connection, student.key, code=_letters(_CODE_LENGTH), link=link)
    connection.execute(delete(student_devices).filter_by(student_key=student.key))


def change_student(connection: Connection, key: str, **values: Any) -> None:
    connection.execute(update(students).where(students.c["key"] == key).values(values))


def delete_student(connection: Connection, key: str) -> None:
    connection.execute(delete(students).where(students.c["key"] == key))


def new_row(assignment_id: str, student_id: str, name: str) -> dict[str, Any]:
    key, code = secrets.token_hex(8), _letters(_CODE_LENGTH)
    student = Student(key, student_id, name, code, False, None, None, 0)
    return student._asdict() | {"assignment_id": assignment_id, "folded_id": folded(student_id)}


def new_link() -> str:
    return _letters(_LINK_LENGTH)


def _check_separate(
    connection: Connection, assignment_id: str, learner_id: str, others: list[Student]
) -> None:
    typed_here = func.count().filter(students.c.typed_by == learner_id)
    query = select(students.c.folded_id, typed_here, func.count()).where(students.c.is_claimed)
    query = query.where(students.c.assignment_id == assignment_id).group_by(students.c.folded_id)
    counts = connection.execute(query.having(typed_here > 0)).all()
    if sum(min(here, works - 1) for _, here, works in counts) >= limits.WORKS_PER_BROWSER:
        raise InputError(
            f"This browser has begun separate work {limits.WORKS_PER_BROWSER} times, which is the "
            "limit. Enter your code, or ask your instructor for it."
        )
    # The last place is kept for another browser, so that no one browser can use up an id.
    is_again = folded(others[0].student_id) in (row.folded_id for row in counts)
    if len(others) + is_again >= limits.WORKS_PER_ID:
        raise InputError(
            "No more separate work can be begun here under this ID. Enter your code, or ask your "
            "instructor, who can give you a code or a personal link, or delete the other work."
        )


def _letters(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))
