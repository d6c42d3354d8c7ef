"""Quiz attempts, and the questions of review cards, become attempts at tasks."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from bpe.store.migrations.questions import choice_move, question_task

revision = "20"
down_revision = "19"

_INSERT = sa.text("""
    INSERT INTO attempts (owner, learner_id, slot, revision, changed_at, score, moves, task)
    VALUES (:learner, :learner, :slot, :revision, :at, :score, :moves, :task)
""")
# A card did not say when it last changed, so its attempt takes its learner's last change.
_CARDS = sa.text("""
    SELECT review_cards.*, active_at FROM review_cards JOIN learners ON learners.id = learner_id
""")


def upgrade() -> None:
    connection = op.get_bind()
    for row in connection.execute(sa.text("SELECT * FROM quiz_attempts")).all():
        choices = json.loads(row.choices)
        slot = f"quiz:{row.part}:{row.number}:{row.id}"
        values = {"slot": slot, "revision": len(choices), "at": row.started_at, "score": row.score}
        connection.execute(_INSERT, values | _series(row, json.loads(row.questions), choices))
    op.drop_table("quiz_attempts")
    for row in connection.execute(_CARDS).all():
        asked = [json.loads(text) for text in (row.last_question, row.question) if text]
        choices = [] if row.last_choice is None else [row.last_choice]
        slot = f"review:{row.topic}"
        values = {"slot": slot, "revision": row.reviews, "at": row.active_at, "score": None}
        connection.execute(_INSERT, values | _series(row, asked, choices))
    with op.batch_alter_table("review_cards") as table:
        for column in ("question", "reviews", "last_question", "last_choice"):
            table.drop_column(column)


def _series(row: sa.Row[Any], questions: list[Any], choices: list[int]) -> dict[str, str]:
    task = {"kind": "series", "tasks": list(map(question_task, questions))}
    return {
        "learner": row.learner_id,
        "moves": json.dumps(list(map(choice_move, questions, choices)), separators=(",", ":")),
        "task": json.dumps(task, separators=(",", ":")),
    }
