"""The instructor's list of a class. Each entry is a student with a personal link."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, exists, insert, update

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.rosters import RosterEntry, folded
from bpe.store.courses.assignments import Assignment, change_assignment
from bpe.store.courses.students import count_ids, new_link, new_row, students, students_in
from bpe.store.courses.work import drafts, overrulings, submissions

# A full roster, and as many again who are not on it.
_MOST_IDS = 2 * limits.ASSIGNMENT_STUDENTS


def replace_roster(
    connection: Connection, assignment: Assignment, roster: Sequence[RosterEntry]
) -> None:
    """An empty roster removes it. All work stays. The assignment must be locked.

    Typed work is not touched: its browser must not come to see the roster's name.
    """
    known = {
        folded(each.student_id): each
        for each in students_in(connection, assignment.id)
        if each.link
    }
    changed, added = [], []
    for student_id, name, listing in roster:
        if old := known.pop(folded(student_id), None):
            listed = {"student_id": student_id, "name": name or old.name}
            changed.append(listed | {"listing": listing, "whose": old.key})
        else:
            row = new_row(assignment.id, student_id, name)
            added.append(row | {"listing": listing, "link": new_link()})
    left_off, keys = [each.key for each in known.values()], students.c["key"]
    unmarked = (
        ~exists().where(table.c.student_key == keys) for table in (drafts, submissions, overrulings)
    )
    connection.execute(delete(students).where(keys.in_(left_off), *unmarked))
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
