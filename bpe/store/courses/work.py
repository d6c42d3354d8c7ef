"""Students' work and marks, and settling whose work is whose."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    Integer,
    Table,
    and_,
    delete,
    insert,
    literal,
    null,
    select,
    update,
)

from bpe.engine.errors import InputError
from bpe.files.rosters import folded
from bpe.store.courses.assignments import Assignment, assignments
from bpe.store.courses.students import (
    add_student,
    change_student,
    delete_student,
    overrulings,
    renew,
    student_column,
    student_devices,
    students,
    students_in,
)
from bpe.store.quiz.asked import question_from_json, question_to_json
from bpe.store.schema import Json, metadata, upsert
from bpe.tasks.stored import setup_from_json, setup_to_json
from bpe.teaching.courses.attempts import Attempt, Part
from bpe.teaching.courses.gradebook import (
    NEVER,
    PAPER,
    Line,
    Overruling,
    Record,
    Result,
    Student,
    lines_of,
)
from bpe.teaching.courses.tasks import Asking, Mark, Splitting, Task, Training


def _attempt_columns() -> list[Column[Any]]:
    """The tasks come last, so that SQLite can read a gradebook without going through them."""
    return [
        Column("revision", Integer, nullable=False),
        Column("score", Double, nullable=False),
        Column("misconceptions", Json, nullable=False),
        Column("parts", Json, nullable=False),
    ]


drafts = Table(
    "drafts",
    metadata,
    student_column(),
    Column("number", Integer, nullable=False),
    *_attempt_columns(),
)
submissions = Table(
    "submissions",
    metadata,
    student_column(),
    Column("number", Integer, primary_key=True),
    Column("handed_in_at", Double, nullable=False),
    *_attempt_columns(),
)


def load_draft(connection: Connection, key: str) -> Attempt | None:
    return next(iter(_attempts(connection, drafts, key)), None)


def stamp_of(connection: Connection, record: Record) -> str | None:
    query = select(drafts.c.number, drafts.c.revision).filter_by(student_key=record.student.key)
    row = connection.execute(query).first()
    return Attempt(row.number, (), row.revision).stamp if row else None


def load_attempts(connection: Connection, key: str) -> list[Attempt]:
    """Those handed in, then the draft."""
    return _attempts(connection, submissions, key) + _attempts(connection, drafts, key)


def save_draft(connection: Connection, key: str, attempt: Attempt) -> None:
    upsert(
        connection,
        drafts,
        student_key=key,
        number=attempt.number,
        revision=attempt.revision,
        score=attempt.score,
        misconceptions=attempt.misconceptions,
        parts=[_part_to_json(part) for part in attempt.parts],
    )


def hand_in(connection: Connection, key: str, now: float) -> None:
    """Make the draft, if there is one, a submission. The student must be locked."""
    draft = select(drafts, literal(now, Double)).where(drafts.c.student_key == key)
    connection.execute(insert(submissions).from_select([*drafts.c.keys(), "handed_in_at"], draft))
    connection.execute(delete(drafts).where(drafts.c.student_key == key))


def before_reopening(connection: Connection, record: Record) -> int:
    """A draft's solution was out at its closing time. So it is ended, and made up for.

    Gives the number of attempts that this adds.
    """
    if not (record.is_closed and record.has_draft):
        return 0
    hand_in(connection, record.student.key, NEVER)
    change_student(connection, record.student.key, extra_attempts=record.student.extra_attempts + 1)
    return 1


def overrule(connection: Connection, record: Record, overruling: Overruling) -> None:
    place = {"student_key": record.student.key, "number": len(record.overrulings) + 1}
    connection.execute(insert(overrulings), place | overruling._asdict())


def load_record(
    connection: Connection, assignment: Assignment, student: Student, now: float
) -> Record:
    results, notes = _marks(connection, students.c["key"] == student.key)
    return Record(assignment.plan, student, results[student.key], notes[student.key], now)


def load_records(
    connection: Connection, assignment: Assignment, now: float, **values: str
) -> list[Record]:
    """Of everybody, or of those with some `folded_id`."""
    chosen = (students.c[name] == value for name, value in values.items())
    results, notes = _marks(connection, and_(students.c.assignment_id == assignment.id, *chosen))
    return [
        Record(assignment.plan, student, results[student.key], notes[student.key], now)
        for student in students_in(connection, assignment.id, **values)
    ]


def load_gradebook(connection: Connection, assignment: Assignment, now: float) -> list[Line]:
    return lines_of(load_records(connection, assignment, now))


def load_line(connection: Connection, assignment: Assignment, student_id: str, now: float) -> Line:
    return Line(load_records(connection, assignment, now, folded_id=folded(student_id)))


def export(connection: Connection, learner_id: str) -> list[dict[str, Any]]:
    """A learner's homework. It holds no more than they may see while the assignment is open."""
    query = (
        select(*students.c["key", "student_id", "name", "listing"], assignments.c.plan)
        .join_from(student_devices, students)
        .join(assignments, assignments.c.id == students.c.assignment_id)
        .where(student_devices.c.learner_id == learner_id)
    )
    found = []
    for row in connection.execute(query).all():
        key, title = row.key, row.plan["title"]
        results, notes = _marks(connection, students.c["key"] == key)
        attempts = [
            {
                "moves": [part.task.moves for part in attempt.parts],
                "handed_in_at": result.handed_in_at or None,
                "total": None if result.handed_in_at is None else result.score,
            }
            for attempt, result in zip(load_attempts(connection, key), results[key], strict=False)
        ]
        who = {
            "title": title,
            "student_id": row.student_id,
            "name": row.name,
            "roster": row.listing,
        }
        found.append(who | {"attempts": attempts, "overrulings": [n._asdict() for n in notes[key]]})
    return found


def _marks(
    connection: Connection, whose: ColumnElement[bool]
) -> tuple[dict[str, list[Result]], dict[str, list[Overruling]]]:
    """One query reads both kinds of attempt, so that none is missed as it is being handed in."""
    names = ("student_key", "number", "score", "misconceptions")
    both = (
        select(*submissions.c[names], submissions.c.handed_in_at)
        .join(students)
        .where(whose)
        .union_all(select(*drafts.c[names], null()).join(students).where(whose))
    )
    results, notes = defaultdict(list), defaultdict(list)
    for key, *result in connection.execute(both.order_by("number")):
        results[key].append(Result(*result))
    query = select(*overrulings.c["student_key", *Overruling._fields]).join(students).where(whose)
    for key, *note in connection.execute(query.order_by(overrulings.c.number)):
        notes[key].append(Overruling(*note))
    return results, notes


def _attempts(connection: Connection, table: Table, key: str) -> list[Attempt]:
    query = select(*table.c["number", "parts", "revision"]).where(table.c.student_key == key)
    return [
        Attempt(number, tuple(map(_part_from_json, parts)), revision)
        for number, parts, revision in connection.execute(query.order_by(table.c.number))
    ]


def _part_to_json(part: Part) -> dict[str, Any]:
    """A task is stored as it was set, so that it outlasts any change to the generators."""
    task = part.task
    stored = {"points": part.points, "mark": part.mark, "moves": task.moves}
    if isinstance(task, Asking):
        return stored | {"question": question_to_json(task.question)}
    word = {"word": task.word} if isinstance(task, Splitting) else {}
    return stored | word | {"setup": setup_to_json(task.setup)}


def _part_from_json(stored: dict[str, Any]) -> Part:
    moves, (share, misconceptions) = tuple(stored["moves"]), stored["mark"]
    task: Task
    if "question" in stored:
        task = Asking(question_from_json(stored["question"]), moves)
    elif "word" in stored:
        task = Splitting(setup_from_json(stored["setup"]), stored["word"], moves)
    else:
        task = Training(setup_from_json(stored["setup"]), moves)
    return Part(task, stored["points"], Mark(share, tuple(misconceptions)))


def adopt(connection: Connection, entry: Record, typed: Record) -> None:
    """Typed work becomes that of a personal link, with its code. The mark stays as it was."""
    extra_attempts = max(entry.student.extra_attempts, typed.student.extra_attempts)
    if not entry.is_closed:
        extra_attempts += before_reopening(connection, typed)
    _move(connection, typed, entry.student.key, entry.overrulings + typed.overrulings)
    change_student(
        connection,
        entry.student.key,
        name=entry.student.name or typed.student.name,
        closes_at=max(entry.student.closes_at or 0, typed.student.closes_at or 0) or None,
        extra_attempts=extra_attempts,
    )
    delete_student(connection, typed.student.key)


def choose(connection: Connection, line: Line, chosen: Record) -> None:
    if line.chosen and line.chosen.student.chosen_by == "link":
        raise InputError(
            "Work begun through the personal link always counts. Delete or relabel that work first."
        )
    for work in line.marked:
        reason = "instructor" if work is chosen else None
        change_student(connection, work.student.key, chosen_by=reason)


def relabel(
    connection: Connection, assignment_id: str, work: Record, student_id: str, name: str
) -> str:
    """Gives the work's key, which is new if it had to leave an entry of the roster behind."""
    student, key = work.student, work.student.key
    if folded(student_id) != folded(student.student_id):
        if student.listing is not None or work.paper:
            key = add_student(connection, assignment_id, student_id, name).key
            _move(connection, work, key, work.without_paper.overrulings)
            _reset(connection, work, _on_paper(work))
        change_student(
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
    change_student(connection, key, student_id=student_id, name=name)
    return key


def delete_work(connection: Connection, work: Record) -> None:
    """With its marks. Call it within `Database.erasing`.

    An entry of the roster stays. So does a mark on paper, unless that is all there is to delete.
    """
    is_paper_kept = work.student.is_claimed and work.paper
    if work.student.listing is not None or is_paper_kept:
        _reset(connection, work, _on_paper(work) if is_paper_kept else [])
    else:
        delete_student(connection, work.student.key)


def _on_paper(entry: Record) -> list[Overruling]:
    return [each for each in entry.overrulings if each.attempt == PAPER]


def _move(connection: Connection, work: Record, key: str, kept: Sequence[Overruling]) -> None:
    """Its attempts, its browsers and its code go to a student who has none."""
    for table in (drafts, submissions, student_devices):
        moved = update(table).filter_by(student_key=work.student.key)
        connection.execute(moved.values(student_key=key))
    change_student(connection, key, code=work.student.code, is_claimed=True)
    _set_overrulings(connection, key, kept)


def _reset(connection: Connection, entry: Record, kept: Sequence[Overruling]) -> None:
    key = entry.student.key
    for table in (drafts, submissions):
        connection.execute(delete(table).filter_by(student_key=key))
    _set_overrulings(connection, key, kept)
    renew(connection, entry.student)
    change_student(connection, key, is_claimed=False, chosen_by=None)


def _set_overrulings(connection: Connection, key: str, kept: Sequence[Overruling]) -> None:
    connection.execute(delete(overrulings).filter_by(student_key=key))
    for number, each in enumerate(kept, 1):
        connection.execute(
            insert(overrulings).values(student_key=key, number=number, **each._asdict())
        )
