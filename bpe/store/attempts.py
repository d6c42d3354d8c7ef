"""Attempts at tasks: every game, level, quiz, piece of homework and live class has its row here."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Row,
    Table,
    Text,
    bindparam,
    delete,
    or_,
    select,
)

from bpe.store.schema import Json, metadata, upsert
from bpe.tasks.model import Attempt, Task
from bpe.tasks.stored import moves_from_json, moves_to_json, task_from_json, task_to_json


def _owner_column(name: str, target: str) -> Column[str]:
    return Column(name, Text, ForeignKey(target, ondelete="CASCADE"), index=True)


attempts = Table(
    "attempts",
    metadata,
    Column("owner", Text, primary_key=True),
    # What it is an attempt at, such as "classic" or "level:bpe/ids".
    Column("slot", Text, primary_key=True),
    # One of these three repeats the owner, so that an attempt is deleted with its owner.
    _owner_column("learner_id", "learners.id"),
    _owner_column("work_key", "students.key"),
    _owner_column("room_id", "rooms.id"),
    Column("revision", Integer, nullable=False),
    Column("changed_at", Double, nullable=False),
    # It is kept where a page lists too many attempts to replay them.
    Column("score", Double),
    Column("moves", Json, nullable=False),
    # It is null where the slot decides the task, as a level's does.
    Column("task", Json),
)


_LOAD = select(attempts).filter_by(owner=bindparam("owner"), slot=bindparam("slot"))


class Place(NamedTuple):
    """Where an attempt is stored."""

    owner: str
    slot: str
    owner_column: Literal["learner_id", "work_key", "room_id"] = "learner_id"
    # False where the slot decides the task.
    stores_task: bool = True


def load_attempt(connection: Connection, place: Place, task: Task | None = None) -> Attempt | None:
    """`task` is for a place that stores none, or holds nothing yet."""
    row = connection.execute(_LOAD, {"owner": place.owner, "slot": place.slot}).first()
    if row is None:
        return Attempt(task) if task else None
    return attempt_of(row, task)


def attempt_of(row: Row[Any], task: Task | None = None) -> Attempt:
    stored = task if task and not row.task else task_from_json(row.task)
    return Attempt(stored, moves_from_json(row.moves), row.revision)


def save_attempt(
    connection: Connection, place: Place, attempt: Attempt, now: float, score: float | None = None
) -> None:
    """The caller holds the lock on the owner's row."""
    upsert(
        connection,
        attempts,
        owner=place.owner,
        slot=place.slot,
        revision=attempt.revision,
        changed_at=now,
        score=score,
        moves=moves_to_json(attempt.moves),
        task=task_to_json(attempt.task) if place.stores_task else None,
        **{place.owner_column: place.owner},
    )


def in_slots(owner: str, *prefixes: str) -> ColumnElement[bool]:
    """The condition for an owner's attempts whose slots begin with any of these."""
    return (attempts.c.owner == owner) & or_(*map(attempts.c.slot.startswith, prefixes))


def slots_of(connection: Connection, owner: str, *prefixes: str) -> Sequence[str]:
    """The one that changed last comes first."""
    query = select(attempts.c.slot).where(in_slots(owner, *prefixes))
    return connection.scalars(query.order_by(attempts.c.changed_at.desc())).all()


def keep_latest(connection: Connection, owner: str, most: int, *prefixes: str) -> None:
    """Delete all but the latest attempts in these slots."""
    if older := slots_of(connection, owner, *prefixes)[most:]:
        connection.execute(
            delete(attempts).filter_by(owner=owner).where(attempts.c.slot.in_(older))
        )
