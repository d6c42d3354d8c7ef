"""500 students hand in within the last minute: `python -m benchmarks.homework [SECONDS]`.

Each gives a last answer, opens the last page, hands in and reads the total. One in five presses
twice.
"""

import asyncio
import csv
import io
import random
import re
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.guesses import Connection
from benchmarks.measuring import Table
from bpe.cli.serve import raise_limit
from bpe.store.courses import assignments, students, work
from bpe.store.database import Database
from bpe.tasks.model import answer
from bpe.teaching.courses.attempts import Submission
from tests.support import courses
from tests.support.learner import Learner
from tests.support.remote import remote_learner
from tests.support.server import Server

STUDENTS = 500
PRESS_TWICE = 5
# The last student begins so long before the closing time.
MARGIN_SECONDS = 2


class Student(NamedTuple):
    cookie: str
    token: str
    attempt: Submission
    last_move: dict[str, str]

    @property
    def finished(self) -> Submission:
        return after(self.attempt, len(self.attempt.parts), self.last_move)


def after(draft: Submission, number: int, fields: dict[str, str]) -> Submission:
    return draft.with_task(number, draft.parts[number - 1].homework.after(answer(*fields.values())))


async def arrive(port: int, link: str, number: int, database: Database) -> Student:
    """Start through the pages. All answers but the last go straight into the store."""
    line, student_id, dice = await Connection.open(port), f"{number:05}", random.Random(number)
    token = re.findall(r'"csrf_token" value="(.*?)"', (await line.send(f"GET {link}")).decode())[0]
    fields = {"csrf_token": token, "name": f"Student {number}", "student_id": student_id}
    await line.ask(f"POST {link}", body=urlencode(fields))
    line.writer.close()
    attempt = courses.draft_of(database, link, student_id)
    *moves, (_, last_move) = [
        (place, move)
        for place, part in enumerate(attempt.parts, 1)
        for move in courses.moves_for(part.homework, right=dice.random() < 0.7)
    ]
    for place, move in moves:
        attempt = after(attempt, place, move)
    with database.writing() as connection:
        [found] = students.works_under(connection, link.split("/")[-1], student_id)
        work.begin_draft(connection, found.key, attempt, time.time())
    return Student(line.cookie, token, attempt, last_move)


async def timed(port: int, cookie: str, request: str, fields: dict[str, str]) -> float:
    """On a new connection, as after a minute's thought."""
    started = time.perf_counter()
    line = await Connection.open(port)
    line.cookie = cookie
    status, _ = await line.ask(request, "Accept-Encoding: gzip, br\r\n", urlencode(fields))
    line.writer.close()
    if status >= 400:
        raise SystemExit(f"{request} gave {status}")
    return time.perf_counter() - started


async def finish(port: int, link: str, student: Student, wait: float, presses: int) -> list[float]:
    await asyncio.sleep(wait)

    async def send(request: str, **fields: str) -> float:
        token = {"csrf_token": student.token} if fields else {}
        return await timed(port, student.cookie, request, fields | token)

    task = f"POST {link}/tasks/{len(student.attempt.parts)}"
    revision = student.attempt.parts[-1].homework.attempt.revision
    times = [await send(task, revision=str(revision), then="99", **student.last_move)]
    times.append(await send(f"GET {link}/hand-in"))
    hand_in = (
        send(f"POST {link}/hand-in", revision=str(student.finished.revision))
        for _ in range(presses)
    )
    return [*times, *await asyncio.gather(*hand_in), await send(f"GET {link}")]


def p95(times: list[list[float]]) -> float:
    return quantiles([each for some in times for each in some], n=20)[-1] * 1000


async def last_minute(
    table: Table, app: Server, database: Database, link: str, seconds: float
) -> list[Student]:
    hall = [await arrive(app.port, link, number, database) for number in range(STUDENTS)]
    waits = [random.Random(n).uniform(0, seconds - MARGIN_SECONDS) for n in range(STUDENTS)]
    with database.writing() as connection:
        assignment = assignments.load_assignment(connection, link.split("/")[-1], time.time())
        plan = assignment.plan._replace(closes_at=time.time() + seconds)
        assignments.save_plan(connection, assignment.id, plan)
    ours = await asyncio.gather(
        *(
            finish(app.port, link, student, waits[n], 1 if n % PRESS_TWICE else 2)
            for n, student in enumerate(hall)
        )
    )
    job = f"A request, as {STUDENTS} students hand in within the last {seconds:g} s"
    table.row(job, "p95", "", p95(ours), " ms", at_most=250)
    return hall


def check_marks(table: Table, instructor: Learner, gradebook: str, hall: list[Student]) -> None:
    rows = list(csv.DictReader(io.StringIO(instructor.client.get(f"{gradebook}/grades.csv").text)))
    got = {row["Student ID"]: (row["Mark"], row["Status"], row["Attempts"]) for row in rows}
    due = {f"{n:05}": (f"{each.finished.score:g}", "handed in", "1") for n, each in enumerate(hall)}
    wrong = sum(got.get(student_id) != row for student_id, row in due.items())
    job = "Hand-ins lost, counted twice or marked wrongly"
    table.row(job, f"of {STUDENTS}", "", wrong + abs(len(rows) - STUDENTS), "", at_most=0)


def time_gradebook(table: Table, instructor: Learner, gradebook: str) -> None:
    def seconds(path: str) -> float:
        started = time.perf_counter()
        instructor.client.get(path)
        return time.perf_counter() - started

    turns = [(seconds(gradebook), seconds("/play")) for _ in range(21)]
    ours, play = map(median, zip(*turns, strict=True))
    job, beside = f"The gradebook of {STUDENTS}", f"`/play` {play * 1000:.1f} ms"
    table.row(job, f"{ours * 1000:.0f} ms", beside, ours / play, at_most=50)


def main(folder: Path, seconds: float) -> bool:
    raise_limit()
    table = Table()
    with Server(folder / "app") as app:
        instructor = remote_learner(app)
        gradebook, link = courses.set_homework(instructor)
        with closing(Database(f"sqlite:///{app.data_dir / 'bpe.sqlite3'}")) as database:
            hall = asyncio.run(last_minute(table, app, database, link, seconds))
        check_marks(table, instructor, gradebook, hall)
        time_gradebook(table, instructor, gradebook)
    return table.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch), float(sys.argv[1]) if sys.argv[1:] else 60))
