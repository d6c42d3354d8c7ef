"""The instructor's list of a class. Each entry is a student with a personal link."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, insert, update

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.rosters import Entry, folded
from bpe.store.courses.assignments import Assignment, change_assignment
from bpe.store.courses.students import count_ids, new_link, new_row, students
from bpe.store.courses.work import load_records

# A full roster, and as many again who are not on it.
_MOST_IDS = 2 * limits.ASSIGNMENT_STUDENTS


def replace_roster(connection: Connection, assignment: Assignment, roster: Sequence[Entry]) -> None:
    """An empty roster removes it. All work stays. The assignment must be locked.

    Typed work is not touched: its browser must not come to see the roster's name.
    """
    records = load_records(connection, assignment, 0)
    known = {folded(each.student.student_id): each for each in records if each.student.link}
    changed, added = [], []
    for student_id, name, listing in roster:
        if old := known.pop(folded(student_id), None):
            listed = {"student_id": student_id, "name": name or old.student.name}
            changed.append(listed | {"listing": listing, "whose": old.student.key})
        else:
            row = new_row(assignment.id, student_id, name)
            added.append(row | {"listing": listing, "link": new_link()})
    left_off, keys = [each.student.key for each in known.values()], students.c["key"]
    unused = [each.student.key for each in known.values() if not each.has_marks]
    connection.execute(delete(students).where(keys.in_(unused)))
    connection.execute(update(students).where(keys.in_(left_off)).values(listing=None))
    if changed:
        connection.execute(update(students).where(keys == bindparam("whose")), changed)
    if added:
        connection.execute(insert(students), added)
    if count_ids(connection, assignment.id) > _MOST_IDS:
        raise InputError(
            f"With those who have work and are not on this roster, the gradebook would list over "
            f"{_MOST_IDS:,} students. Set a new assignment for this class."
        )
    change_assignment(connection, assignment.id, has_roster=bool(roster))
