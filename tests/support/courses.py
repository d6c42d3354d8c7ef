"""Setting homework and doing it, through the pages. Right answers come from the engine."""

import csv
import io
from datetime import UTC, datetime
from urllib.parse import urlsplit

from bpe.store.courses import students, work
from bpe.teaching.courses.attempts import KINDS
from tests.support.rosters import add_roster

ROSTER = "007, Ada Lovelace\n008, Grace Hopper"


def only(*kinds):
    """The fields that tick these kinds of task and no other."""
    return {kind: "on" if kind in kinds else "" for kind in KINDS}


def in_days(clock, days):
    return datetime.fromtimestamp(clock.now + days * 86_400, UTC).strftime("%Y-%m-%dT%H:%M")


def set_homework(instructor, title="Week 3", roster=None, file=None, **fields):
    """Gives the paths of the gradebook and of the students' link."""
    instructor.visit("/teach/assignments/new")
    page = instructor.press("Create assignment", title=title, **fields)
    assert page.status == 200, page.refusal
    link = page.select_one("a[data-student-link]")["href"]
    gradebook = urlsplit(page.url).path
    if roster or file:
        add_roster(instructor, gradebook, **({"file": file} if file else {"roster": roster}))
    return gradebook, urlsplit(link).path


def start(student, link, name="Ada Lovelace", student_id="007"):
    student.visit(link)
    return student.press("Start", name=name, student_id=student_id)


def draft_of(database, link, student_id="007"):
    with database.reading() as connection:
        [found] = students.works_under(connection, link.split("/")[-1], student_id)
        return work.load_draft(connection, found.key)


def moves_for(task, right=True):
    """The fields of each move that finishes a task: all right, or each choice wrong."""
    while not task.is_done:
        move = _next_move(task, right)
        yield move
        task = task.after(move)


def _next_move(task, right):
    if task.kind == "asking":
        rights = [option.is_right for option in task.question.options]
        return {"choice": str(rights.index(right))}
    if task.kind == "splitting":
        puzzle = task.puzzle
        if right:
            return {"answer": puzzle.solution.key}
        places = range(1, len(task.word))
        wrong = {
            "merge_order": ",".join(map(str, places)),
            "longest_match": "?",
            "cheapest_path": ",".join(f"{end - 1}-{end}" for end in (*places, len(task.word))),
        }
        return {"answer": wrong[puzzle.kind]}
    if task.pending:
        return {"figure": task.pending.working.figure if right else "999"}
    choice = task.round.choice if right else task.round.choices[-1]
    return {"seam": task.setup.rules.key(task.round, choice)}


def move(student, url, fields):
    stamp = student.page.select_one("[name=stamp]")["value"]
    return student.post(url, fields | {"stamp": stamp})


def answer_all(student, database, link, right=True, student_id="007"):
    student.visit(link)
    for number, part in enumerate(draft_of(database, link, student_id).parts, 1):
        for fields in moves_for(part.task, right):
            page = move(student, f"{link}/tasks/{number}", fields)
            assert page.status == 200, page.refusal


def hand_in(student, link):
    student.visit(f"{link}/hand-in")
    return student.press("Hand in")


def open_student(instructor, gradebook, student_id="007"):
    row = instructor.visit(gradebook).select_one(f'[data-student="{student_id}"]')
    return instructor.visit(row.select_one("a")["href"])


def open_work(instructor, gradebook, name):
    """One of the works that the gradebook lists under a flagged id."""
    return instructor.visit(instructor.visit(gradebook).link(f"Work by {name}"))


def personal_link(instructor, gradebook, student_id="007"):
    return next(row[3] for row in table(instructor, gradebook, "links") if row[1] == student_id)


def table(instructor, gradebook, name="grades"):
    text = instructor.client.get(f"{gradebook}/{name}.csv").data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def marks(instructor, gradebook):
    return {row[1]: row[2] for row in table(instructor, gradebook)[1:]}


def use_courses(learner):
    """Teach and study in every state. Gives the addresses of pages that no link leads to."""
    learner.visit("/teach/corpora")
    learner.press("Save this corpus", name="Hugs", corpus="hug 10\npug 5")
    _, unopened = set_homework(learner, "Unopened")
    _, previewed = set_homework(learner, "Previewed", **only("train-bpe"), level="1")
    learner.press("Preview as a student")
    hand_in(learner, previewed)
    gradebook, link = set_homework(learner, roster="007, Ada Lovelace", level="1")
    assistants = learner.press("Make an assistants’ link").text("[data-assistant-link]")
    learner.press(start(learner, link).select_one(".seam"))
    student = open_student(learner, gradebook)
    learner.press("Overrule", mark="3", note="Ill", target="final")
    personal = student.text("[data-personal-link]")
    pages = (f"{link}/tasks/2", f"{link}/tasks/4", f"{previewed}/solutions/1")
    return [unopened, previewed, gradebook, student.url, link, assistants, personal, *pages]
