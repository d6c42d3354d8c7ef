"""The private link that signs in on another device, and a summary of what it leads to."""

import secrets
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, Double, Table, Text, delete, func, select

from bpe.store.classroom.rooms import rooms
from bpe.store.courses.assignments import Assignment, assignments_of
from bpe.store.courses.corpora import saved_corpora
from bpe.store.learners import learner_column
from bpe.store.progress.standing import load_standing
from bpe.store.schema import metadata, upsert
from bpe.teaching.progress import Standing

private_links = Table(
    "private_links",
    metadata,
    learner_column(primary_key=True),
    Column("secret", Text, nullable=False, unique=True),
    Column("made_at", Double, nullable=False),
)


def load_link(connection: Connection, learner_id: str) -> str | None:
    query = select(private_links.c.secret).where(private_links.c.learner_id == learner_id)
    secret: str | None = connection.scalar(query)
    return secret


def renew_link(connection: Connection, learner_id: str, now: float) -> None:
    secret = secrets.token_urlsafe(24)
    upsert(connection, private_links, learner_id=learner_id, secret=secret, made_at=now)


def revoke_link(connection: Connection, learner_id: str) -> None:
    connection.execute(delete(private_links).where(private_links.c.learner_id == learner_id))


def link_owner(connection: Connection, secret: str) -> str | None:
    query = select(private_links.c.learner_id).where(private_links.c.secret == secret)
    owner: str | None = connection.scalar(query)
    return owner


def export(connection: Connection, learner_id: str) -> dict[str, Any] | None:
    """Without the secret: a download gets passed around, and the link opens everything."""
    query = select(private_links.c.made_at).where(private_links.c.learner_id == learner_id)
    made_at = connection.scalar(query)
    return None if made_at is None else {"made_at": made_at}


class Holdings(NamedTuple):
    """What a learner has, in enough detail to tell them from another."""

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
