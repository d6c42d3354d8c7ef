"""Each task of a piece of homework becomes a row of `attempts`, and named sheets get a table.

A draft becomes a submission that has no hand-in time. Every mark stays as it was given.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from bpe.store.migrations.questions import choice_move, question_task

revision = "18"
down_revision = "17"

_DRAFTS = """
    INSERT INTO submissions (student_key, number, revision, score, misconceptions, parts)
    SELECT student_key, number, revision, score, misconceptions, parts FROM drafts
"""
_ONE = "WHERE student_key = :student_key AND number = :number"
_ATTEMPT = """
    INSERT INTO attempts (owner, work_key, slot, revision, changed_at, moves, task)
    VALUES (:key, :key, :slot, :revision, :at, :moves, :task)
"""


def upgrade() -> None:
    with op.batch_alter_table("submissions") as table:
        table.alter_column("handed_in_at", existing_type=sa.Double, nullable=True)
    op.execute(_DRAFTS)
    op.drop_table("drafts")
    connection = op.get_bind()
    # The rows are read one at a time, because all their tasks together may be very large.
    for place in connection.execute(sa.text("SELECT student_key, number FROM submissions")).all():
        _convert(connection, place._asdict())
    with op.batch_alter_table("submissions") as table:
        table.drop_column("revision")
        table.alter_column("parts", existing_type=sa.Text, new_column_name="marks")
    assignment = sa.ForeignKey("assignments.id", ondelete="CASCADE")
    op.create_table(
        "named_sheets",
        sa.Column("assignment_id", sa.Text, assignment, primary_key=True),
        sa.Column("id_digest", sa.Text, primary_key=True),
        sa.Column("sheet", sa.Text, nullable=False),
    )


def _convert(connection: sa.Connection, place: dict[str, Any]) -> None:
    row = connection.execute(sa.text(f"SELECT * FROM submissions {_ONE}"), place).one()
    parts = json.loads(row.parts)
    shared = {"key": row.student_key, "revision": row.revision, "at": row.handed_in_at or 0}
    attempts = [
        shared
        | {"slot": f"{row.number}/{n}", "task": _text(_task(part)), "moves": _text(_moves(part))}
        for n, part in enumerate(parts, 1)
    ]
    connection.execute(sa.text(_ATTEMPT), attempts)
    marks = _text([[part["points"], *part["mark"]] for part in parts])
    connection.execute(
        sa.text(f"UPDATE submissions SET parts = :marks {_ONE}"), place | {"marks": marks}
    )


def _task(part: dict[str, Any]) -> dict[str, Any]:
    if "question" in part:
        return question_task(part["question"])
    setup = part["setup"]
    if "word" not in part:
        return {"kind": "training", "setup": setup, "asks_figures": True}
    chosen: list[str] | None = [] if setup["method"] == "unigram" else None
    return {"kind": "split", "setup": setup, "word": part["word"], "chosen": chosen}


def _moves(part: dict[str, Any]) -> list[list[str]]:
    if "question" in part:
        return [choice_move(part["question"], int(move)) for move in part["moves"]]
    return [["answer", move] for move in part["moves"]]


def _text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
