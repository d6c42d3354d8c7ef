"""A learner's streak, and the time zone in which its days are counted."""

from sqlalchemy import Column, Connection, Double, Integer, Table, Text, select

from bpe.store.learners import learner_column
from bpe.store.schema import metadata, upsert
from bpe.teaching.progress import Streak

streaks = Table(
    "streaks",
    metadata,
    learner_column(primary_key=True),
    Column("days", Integer, nullable=False),
    Column("studied_at", Double, nullable=False),
    Column("time_zone", Text),
)


def load_streak(connection: Connection, learner_id: str) -> tuple[Streak, str | None]:
    row = connection.execute(select(streaks).filter_by(learner_id=learner_id)).first()
    return (Streak(row.days, row.studied_at), row.time_zone) if row else (Streak(), None)


def save_streak(
    connection: Connection, learner_id: str, streak: Streak, time_zone: str | None
) -> None:
    upsert(connection, streaks, learner_id=learner_id, time_zone=time_zone, **streak._asdict())
