"""Assignments. All that belongs to one goes with it, and it goes with its instructor."""

import secrets
from typing import Any, NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    Row,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    select,
    update,
)

from bpe import limits
from bpe.durations import DAY
from bpe.store.learners import learner_column
from bpe.store.schema import Json, metadata
from bpe.teaching.courses.attempts import Plan

assignments = Table(
    "assignments",
    metadata,
    # It stands in the link that students get.
    Column("id", Text, primary_key=True),
    learner_column(index=True),
    # Names the form that made it, so that sending that twice makes one.
    Column("form_key", Text, nullable=False),
    Column("plan", Json, nullable=False),
    Column("seed", Text, nullable=False),
    Column("assistant_key", Text),
    Column("has_roster", Boolean, nullable=False),
    Column("expires_at", Double, nullable=False),
)

_LIVE = select(assignments).where(assignments.c.expires_at > bindparam("now"))
_BY_ID = _LIVE.where(assignments.c.id == bindparam("assignment"))


class Assignment(NamedTuple):
    id: str
    learner_id: str
    form_key: str
    plan: Plan
    seed: str
    assistant_key: str | None
    has_roster: bool
    expires_at: float


def create_assignment(
    connection: Connection, learner_id: str, form_key: str, plan: Plan
) -> Assignment:
    public, seed = secrets.token_hex(8), secrets.token_urlsafe(24)
    made = Assignment(
        public, learner_id, form_key, plan, seed, None, False, _expiry(plan.closes_at)
    )
    connection.execute(insert(assignments).values(made._asdict() | {"plan": plan._asdict()}))
    return made


def load_assignment(
    connection: Connection, assignment_id: str, now: float, *, lock: bool = False
) -> Assignment | None:
    """Lock it to change it, or who is in it."""
    query = _BY_ID.with_for_update() if lock else _BY_ID
    row = connection.execute(query, {"assignment": assignment_id, "now": now}).first()
    return _assignment(row) if row else None


def assignments_of(connection: Connection, learner_id: str, now: float) -> list[Assignment]:
    """The last to expire comes first."""
    query = _LIVE.where(assignments.c.learner_id == learner_id)
    rows = connection.execute(query.order_by(assignments.c.expires_at.desc()), {"now": now})
    return [_assignment(row) for row in rows]


def change_assignment(connection: Connection, assignment_id: str, **values: Any) -> None:
    connection.execute(update(assignments).where(assignments.c.id == assignment_id).values(values))


def save_plan(connection: Connection, assignment_id: str, plan: Plan) -> None:
    change_assignment(connection, assignment_id, plan=plan._asdict())
    keep_past(connection, assignment_id, plan.closes_at)


def keep_past(connection: Connection, assignment_id: str, closes_at: float) -> None:
    """Keep it for the usual time after a closing time. A date once shown never comes sooner."""
    expiry = _expiry(closes_at)
    sooner = (assignments.c.id == assignment_id) & (assignments.c.expires_at < expiry)
    connection.execute(update(assignments).where(sooner).values(expires_at=expiry))


def delete_assignment(connection: Connection, assignment_id: str) -> None:
    connection.execute(delete(assignments).where(assignments.c.id == assignment_id))


def purge(connection: Connection, now: float) -> None:
    connection.execute(delete(assignments).where(assignments.c.expires_at <= now))


def export(connection: Connection, learner_id: str) -> list[dict[str, Any]]:
    """What a learner has set, without its secrets or its students."""
    return [each.plan._asdict() for each in assignments_of(connection, learner_id, 0)]


def _expiry(closes_at: float) -> float:
    return closes_at + limits.ASSIGNMENT_DAYS * DAY


def _assignment(row: Row[Any]) -> Assignment:
    return Assignment._make(row)._replace(plan=Plan(**row.plan))
