"""Adding, replacing and removing an assignment's roster."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.corpora import decode_text
from bpe.files.rosters import Entry, read_roster
from bpe.store.courses.assignments import Assignment
from bpe.store.courses.roster import replace_roster
from bpe.web.courses import access
from bpe.web.site.security import accepts_body
from bpe.web.site.services import database

blueprint = Blueprint("roster", __name__, url_prefix="/teach/assignments/<assignment_id>/roster")


@blueprint.get("")
def show(assignment_id: str) -> str:
    return _page(_own(assignment_id), {})


@blueprint.post("")
@accepts_body(limits.ROSTER_BYTES)
def change(assignment_id: str) -> ResponseReturnValue:
    assignment, fields = _own(assignment_id), request.form.to_dict()
    try:
        entries = [] if "remove" in fields else _roster_from(fields)
        if not (entries or "remove" in fields):
            raise InputError("Paste a list, or choose a file.")
        with database().erasing() as connection:
            replace_roster(connection, access.own(connection, assignment_id, lock=True), entries)
    except InputError as error:
        return _page(assignment, fields, str(error)), 422
    return redirect(url_for("courses.gradebook.show", assignment_id=assignment_id), 303)


def _roster_from(fields: dict[str, str]) -> list[Entry]:
    """A file's text goes into the `roster` field, so that a refusal leaves it in the box."""
    file = request.files.get("file")
    if file and file.filename:
        fields["roster"] = decode_text(file.read())[0]
    elif not fields.get("roster", "").strip():
        return []
    return read_roster(fields["roster"])


def _own(assignment_id: str) -> Assignment:
    with database().reading() as connection:
        return access.own(connection, assignment_id)


def _page(assignment: Assignment, fields: dict[str, str], refusal: str = "") -> str:
    return render_template(
        "courses/instructor/roster.html", assignment=assignment, fields=fields, refusal=refusal
    )
