"""The instructor's list of a class."""

from collections.abc import Sequence

from sqlalchemy import Connection

from bpe.files.rosters import Entry
from bpe.store.courses import students, work
from bpe.store.courses.assignments import Assignment


def replace_roster(connection: Connection, assignment: Assignment, roster: Sequence[Entry]) -> None:
    """An empty roster removes it. All work stays. The assignment must be locked."""
    records = work.load_gradebook(connection, assignment, 0)
    with_work = {each.student.key for each in records if each.results or each.overrulings}
    students.set_roster(connection, assignment.id, roster, with_work)
