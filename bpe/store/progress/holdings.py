"""What a learner has, in enough detail to tell them from another."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bpe.store.classroom.rooms import rooms
from bpe.store.courses.assignments import Assignment, assignments_of
from bpe.store.courses.corpora import saved_corpora
from bpe.store.progress.standing import load_standing
from bpe.teaching.progress.standing import Standing


class Holdings(NamedTuple):
    standing: Standing
    assignments: list[Assignment]
    classes: int
    corpora: int


def load_holdings(connection: Connection, learner_id: str, now: float) -> Holdings | None:
    """None for a learner who has stored nothing."""
    standing = load_standing(connection, learner_id)
    if standing is None:
        return None
    classes = select(func.count()).where(rooms.c.owner_id == learner_id, rooms.c.expires_at > now)
    corpora = select(func.count()).where(saved_corpora.c.learner_id == learner_id)
    counts = (connection.execute(query).scalar_one() for query in (classes, corpora))
    return Holdings(standing, assignments_of(connection, learner_id, now), *counts)
