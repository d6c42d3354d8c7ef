"""An assignment's page: the link to hand out, the marks, their files, and the assistants' link."""

import re
import secrets
from collections import Counter
from io import BytesIO
from statistics import mean
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from bpe.files.spreadsheets import as_csv, inert
from bpe.store.courses.assignments import Assignment, change_assignment
from bpe.store.courses.work import load_gradebook
from bpe.teaching.courses.grade_files import FILES, every_mark
from bpe.teaching.courses.records import Record, commonest_misconceptions
from bpe.web.courses import access
from bpe.web.site.learner import require_own_browser
from bpe.web.site.link_keys import is_key, with_key
from bpe.web.site.services import database, now, origin

blueprint = Blueprint("gradebook", __name__, url_prefix="/teach/assignments/<assignment_id>")


@blueprint.app_template_global()
def outside_link(endpoint: str, assignment: Assignment, **values: str) -> str:
    return origin() + url_for(endpoint, assignment_id=assignment.id, **values)  # type: ignore[arg-type]


@blueprint.get("")
def show(assignment_id: str) -> str:
    with database().reading() as connection:
        assignment = access.readable(connection, assignment_id)
        lines = load_gradebook(connection, assignment, now())
    records = [line.record for line in lines]
    marks = [mark for record in records if (mark := record.mark) is not None]
    flagged = [
        line
        for line in lines
        if line.is_doubtful or (assignment.has_roster and line.student.listing is None)
    ]
    status = request.args.get("status")
    with_status = [line for line in lines if status in (None, line.record.status)]
    return render_template(
        "courses/instructor/gradebook.html",
        assignment=assignment,
        is_instructor=access.is_instructor(assignment),
        is_local=urlsplit(origin()).hostname in ("localhost", "127.0.0.1", "::1"),
        statuses=Counter(record.status for record in records),
        lines=flagged if status == "flagged" else with_status,
        flagged=len(flagged),
        undecided=_count_undecided(records),
        unlisted=_count_unlisted(assignment, records),
        average=round(mean(marks), 1) if marks else None,
        misconceptions=commonest_misconceptions(records),
        now=now(),
    )


@blueprint.get("/<any(grades, canvas, moodle):name>.csv")
def grades(assignment_id: str, name: str) -> Response:
    with database().reading() as connection:
        assignment = access.readable(connection, assignment_id)
        records = [line.record for line in load_gradebook(connection, assignment, now())]
    label = name
    if undecided := _count_undecided(records):
        label += f" ({undecided} undecided)"
    if name != "grades" and (unlisted := _count_unlisted(assignment, records)):
        label += f" ({unlisted} not on the roster)"
    return _download(assignment, label, FILES[name](assignment.plan, records))


@blueprint.get("/all-marks.csv")
def all_marks(assignment_id: str) -> Response:
    with database().reading() as connection:
        assignment = access.readable(connection, assignment_id)
        lines = load_gradebook(connection, assignment, now())
    return _download(assignment, "all marks", every_mark(lines))


@blueprint.get("/links.csv")
def personal_links(assignment_id: str) -> Response:
    with database().reading() as connection:
        assignment = access.own(connection, assignment_id)
        listed = [line.student for line in load_gradebook(connection, assignment, now())]
    rows = [
        [
            inert(student.name),
            student.student_id,
            inert(student.listing.get("Email address", "")),
            outside_link("courses.joining.personal_link", assignment, code=student.link),
        ]
        for student in listed
        if student.listing is not None and student.link
    ]
    header = ["Name", "Student ID", "Email address", "Personal link"]
    return _download(assignment, "links", "\ufeff" + as_csv([header, *rows]))


@blueprint.post("/assistants")
def change_assistants_link(assignment_id: str) -> ResponseReturnValue:
    require_own_browser()
    with database().writing() as connection:
        known = access.own(connection, assignment_id, lock=True).assistant_key
        key = None if "revoke" in request.form else known or secrets.token_urlsafe(24)
        change_assignment(connection, assignment_id, assistant_key=key)
    return redirect(url_for(".show", assignment_id=assignment_id, _anchor="assistants"), 303)


@blueprint.get("/assistants/<key>")
def admit_assistant(assignment_id: str, key: str) -> ResponseReturnValue:
    with database().reading() as connection:
        assignment = access.existing(connection, assignment_id)
    if not is_key(key, assignment.assistant_key):
        abort(403, "This assistants’ link is incomplete, or has been revoked.")
    path = url_for(".show", assignment_id=assignment_id)
    return with_key(redirect(path, 303), access.ASSISTANT_COOKIE, key, path, assignment.expires_at)


def _count_undecided(records: list[Record]) -> int:
    return sum(record.undecided is not None for record in records)


def _count_unlisted(assignment: Assignment, records: list[Record]) -> int:
    """The marks that the files for a gradebook leave out."""
    unlisted = (each for each in records if assignment.has_roster and each.student.listing is None)
    return sum(record.mark is not None for record in unlisted)


def _download(assignment: Assignment, name: str, text: str) -> Response:
    title = re.sub(r'[/\\:*?"<>|]', "-", assignment.plan.title)
    file = BytesIO(text.encode())
    response = send_file(file, "text/csv", True, f"{title} {name}.csv", conditional=False)
    response.cache_control.private = True
    return response
