"""Settling whose work is whose. The assignment and the students concerned must be locked."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, update

from bpe.engine.errors import InputError
from bpe.files.rosters import folded
from bpe.store.courses import students
from bpe.store.courses.work import before_reopening, drafts, overrulings, submissions
from bpe.teaching.courses.gradebook import Line
from bpe.teaching.courses.records import PAPER, Overruling, Record


def adopt(connection: Connection, entry: Record, typed: Record) -> None:
    """Typed work becomes that of a personal link, with its code. The mark stays as it was."""
    extra_attempts = max(entry.student.extra_attempts, typed.student.extra_attempts)
    if not entry.is_closed:
        extra_attempts += before_reopening(connection, typed)
    _move(connection, typed, entry.student.key, entry.overrulings + typed.overrulings)
    students.change_student(
        connection,
        entry.student.key,
        name=entry.student.name or typed.student.name,
        closes_at=max(entry.student.closes_at or 0, typed.student.closes_at or 0) or None,
        extra_attempts=extra_attempts,
    )
    students.delete_student(connection, typed.student.key)


def choose(connection: Connection, line: Line, chosen: Record) -> None:
    if line.chosen and line.chosen.student.chosen_by == "link":
        raise InputError(
            "Work begun through the personal link always counts. Delete or relabel that work first."
        )
    for work in line.marked:
        reason = "instructor" if work is chosen else None
        students.change_student(connection, work.student.key, chosen_by=reason)


def relabel(
    connection: Connection, assignment_id: str, work: Record, student_id: str, name: str
) -> str:
    """Gives the work's key, which is new if it had to leave an entry of the roster behind."""
    student, key = work.student, work.student.key
    if folded(student_id) != folded(student.student_id):
        if student.listing is not None or work.paper:
            key = students.add_student(connection, assignment_id, student_id, name).key
            _move(connection, work, key, work.without_paper.overrulings)
            _reset(connection, work, _on_paper(work))
        students.change_student(
            connection,
            key,
            folded_id=folded(student_id),
            link=None,
            chosen_by=None,
            closes_at=student.closes_at,
            extra_attempts=student.extra_attempts,
        )
    elif student.listing is not None:
        raise InputError("The roster gives this ID its name. To move the work, give another ID.")
    students.change_student(connection, key, student_id=student_id, name=name)
    return key


def delete_work(connection: Connection, work: Record) -> None:
    """With its marks. Call it within `Database.erasing`.

    An entry of the roster stays. So does a mark on paper, unless that is all there is to delete.
    """
    is_paper_kept = work.student.is_claimed and work.paper
    if work.student.listing is not None or is_paper_kept:
        _reset(connection, work, _on_paper(work) if is_paper_kept else [])
    else:
        students.delete_student(connection, work.student.key)


def _on_paper(entry: Record) -> list[Overruling]:
    return [each for each in entry.overrulings if each.attempt == PAPER]


def _move(connection: Connection, work: Record, key: str, kept: Sequence[Overruling]) -> None:
    """Its attempts, its browsers and its code go to a student who has none."""
    for table in (drafts, submissions, students.student_devices):
        moved = update(table).filter_by(student_key=work.student.key)
        connection.execute(moved.values(student_key=key))
    students.change_student(connection, key, code=work.student.code, is_claimed=True)
    _set_overrulings(connection, key, kept)


def _reset(connection: Connection, entry: Record, kept: Sequence[Overruling]) -> None:
    key = entry.student.key
    for table in (drafts, submissions):
        connection.execute(delete(table).filter_by(student_key=key))
    _set_overrulings(connection, key, kept)
    students.renew(connection, entry.student)
    students.change_student(connection, key, is_claimed=False, chosen_by=None)


def _set_overrulings(connection: Connection, key: str, kept: Sequence[Overruling]) -> None:
    connection.execute(delete(overrulings).filter_by(student_key=key))
    for number, each in enumerate(kept, 1):
        connection.execute(
            insert(overrulings).values(student_key=key, number=number, **each._asdict())
        )
