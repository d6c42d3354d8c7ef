"""Milestones: the levels, exercises and practice corpora that a learner has finished."""

from sqlalchemy import Column, Connection, Double, Table, Text, select

from bpe.store.learners import learner_column
from bpe.store.schema import Json, metadata, upsert

milestones = Table(
    "milestones",
    metadata,
    learner_column(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("answer", Json, nullable=False),
    Column("reached_at", Double, nullable=False),
)


def save_milestone(
    connection: Connection, learner_id: str, name: str, answer: str, now: float
) -> None:
    upsert(connection, milestones, learner_id=learner_id, name=name, answer=answer, reached_at=now)


def load_answers(connection: Connection, learner_id: str) -> dict[str, str]:
    """The latest answer at each milestone reached, the oldest first."""
    own = select(milestones).where(milestones.c.learner_id == learner_id)
    rows = connection.execute(own.order_by(milestones.c.reached_at))
    return {row.name: row.answer for row in rows}
