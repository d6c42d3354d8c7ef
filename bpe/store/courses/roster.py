"""The instructor's list of a class. Each entry is a student with a personal link."""

import hashlib
from collections.abc import Sequence

from sqlalchemy import Column, Connection, Table, bindparam, delete, exists, insert, select, update

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.rosters import RosterEntry, folded
from bpe.store.courses.assignments import Assignment, change_assignment
from bpe.store.courses.students import (
    assignment_column,
    count_ids,
    new_link,
    new_row,
    students,
    students_in,
)
from bpe.store.courses.work import overrulings
from bpe.store.schema import Json, metadata, upsert

# The links of students who were deleted with a roster, by a digest of their id. If a later roster
# lists them again, the links that they were sent work again.
unlisted_links = Table(
    "unlisted_links",
    metadata,
    assignment_column(primary_key=True),
    Column("links", Json, nullable=False),
)

# A full roster, and as many again who are not on it.
_MOST_IDS = 2 * limits.ASSIGNMENT_STUDENTS


def replace_roster(
    connection: Connection, assignment: Assignment, roster: Sequence[RosterEntry]
) -> None:
    """An empty roster removes it. Work, marks and extensions stay. The assignment must be locked.

    Typed work is not touched: its browser must not come to see the roster's name.
    """
    known = {
        folded(each.student_id): each
        for each in students_in(connection, assignment.id)
        if each.link
    }
    query = select(unlisted_links.c.links).filter_by(assignment_id=assignment.id)
    links = connection.scalar(query) or {}
    changed, added = [], []
    for student_id, name, listing in roster:
        if old := known.pop(folded(student_id), None):
            listed = {"student_id": student_id, "name": name or old.name}
            changed.append(listed | {"listing": listing, "whose": old.key})
        else:
            row = new_row(assignment.id, student_id, name)
            link = links.pop(_digest(assignment, student_id), None) or new_link()
            added.append(row | {"listing": listing, "link": link})
    keys = students.c["key"]
    is_left_off = keys.in_([each.key for each in known.values()])
    has_nothing = (
        ~students.c.is_claimed,
        students.c.closes_at.is_(None),
        students.c.extra_attempts == 0,
        ~exists().where(overrulings.c.student_key == keys),
    )
    deleted = delete(students).where(is_left_off, *has_nothing)
    for student_id, link in connection.execute(
        deleted.returning(*students.c["student_id", "link"])
    ):
        links[_digest(assignment, student_id)] = link
    latest = dict(list(links.items())[-_MOST_IDS:])
    upsert(connection, unlisted_links, assignment_id=assignment.id, links=latest)
    connection.execute(update(students).where(is_left_off).values(listing=None))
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


def _digest(assignment: Assignment, student_id: str) -> str:
    return hashlib.sha256((assignment.seed + folded(student_id)).encode()).hexdigest()
