"""An assignment on paper: a named sheet for each student, and the keys."""

from collections.abc import Iterator
from functools import partial

from flask import Blueprint, render_template, request

from bpe import limits
from bpe.store.courses.work import load_gradebook
from bpe.teaching.courses.attempts import Plan
from bpe.teaching.courses.records import Student
from bpe.teaching.courses.sheets import Sheet, sheet_for
from bpe.web.courses import access
from bpe.web.site.fields import clamped
from bpe.web.site.services import database, now
from bpe.web.worksheets.papers import draw, draw_apart

blueprint = Blueprint("printing", __name__, url_prefix="/teach/assignments/<assignment_id>")


@blueprint.get("/<any(sheets, key):page>")
def show(assignment_id: str, page: str) -> str:
    with database().reading() as connection:
        assignment = access.own(connection, assignment_id)
        lines = load_gradebook(connection, assignment, now())
    everyone = [
        line.student._replace(name=line.record.student.name)
        for line in lines
        if line.student.listing is not None or not assignment.has_roster
    ]
    first = clamped(request.args.get("first"), 1, len(everyone), 1)
    printed = everyone[first - 1 :][: limits.NAMED_SHEETS]
    sheets = partial(_sheets, assignment.plan, assignment.seed, printed)
    return render_template(
        "courses/instructor/print.html",
        assignment=assignment,
        page=page,
        first=first,
        printed=len(printed),
        everyone=len(everyone),
        papers=(draw_apart if printed[1:] else draw)(f"courses/papers/{page}.html", sheets),
    )


def _sheets(plan: Plan, seed: str, students: list[Student]) -> Iterator[Sheet]:
    return (sheet_for(plan, seed, student) for student in students)
