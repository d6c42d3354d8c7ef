"""Learners. All that one stores hangs on their row, and is deleted with it."""

from typing import NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    select,
    update,
)

from bpe.store.schema import metadata, upsert

learners = Table(
    "learners",
    metadata,
    Column("id", Text, primary_key=True),
    Column("active_at", Double, nullable=False),
    Column("current_game", Text),
    # The progress that an earlier form of the lesson gave. It never shows as less than this.
    Column("least_percent", Integer, nullable=False, server_default="0"),
    # Each Revoke adds one. A browser that signed in at a lower count is signed out.
    Column("revocations", Integer, nullable=False, server_default="0"),
    # The browser that revoked last. It stays signed in even if the reply never reached it.
    Column("revoked_by", Text),
)


class Learner(NamedTuple):
    active_at: float
    revocations: int
    revoked_by: str | None


_LOAD = select(*learners.c[Learner._fields]).where(learners.c.id == bindparam("learner"))


def learner_column(*, primary_key: bool = False, index: bool = False) -> Column[str]:
    """The `learner_id` of a table whose rows go when their learner does."""
    key = ForeignKey(learners.c.id, ondelete="CASCADE")
    return Column("learner_id", Text, key, nullable=False, primary_key=primary_key, index=index)


def load_learner(connection: Connection, learner_id: str) -> Learner | None:
    row = connection.execute(_LOAD, {"learner": learner_id}).first()
    return Learner(*row) if row else None


def lock_learner(connection: Connection, learner_id: str, now: float) -> None:
    """Make sure of the learner's row, and hold it: one learner's changes then happen in turn."""
    upsert(connection, learners, id=learner_id, active_at=now)


def note_activity(connection: Connection, learner_id: str, now: float) -> None:
    connection.execute(update(learners).filter_by(id=learner_id).values(active_at=now))


def sign_out_others(connection: Connection, learner_id: str, browser_id: str) -> None:
    changes = {"revocations": learners.c.revocations + 1, "revoked_by": browser_id}
    connection.execute(update(learners).filter_by(id=learner_id).values(changes))


def delete_learner(connection: Connection, learner_id: str) -> None:
    """Call it within `Database.erasing`."""
    connection.execute(delete(learners).where(learners.c.id == learner_id))
