"""The corpora that an instructor keeps, each under a name."""

from typing import Any

from sqlalchemy import Column, Connection, Table, Text, delete, select

from bpe.store.learners import learner_column
from bpe.store.schema import Json, metadata, upsert
from bpe.tasks.setup import Setup
from bpe.tasks.stored import setup_from_json, setup_to_json

saved_corpora = Table(
    "saved_corpora",
    metadata,
    learner_column(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("setup", Json, nullable=False),
)


def corpora_of(connection: Connection, learner_id: str) -> dict[str, Setup]:
    query = select(saved_corpora).filter_by(learner_id=learner_id).order_by(saved_corpora.c.name)
    return {row.name: setup_from_json(row.setup) for row in connection.execute(query)}


def save_corpus(connection: Connection, learner_id: str, name: str, setup: Setup) -> None:
    upsert(connection, saved_corpora, learner_id=learner_id, name=name, setup=setup_to_json(setup))


def delete_corpus(connection: Connection, learner_id: str, name: str) -> None:
    connection.execute(delete(saved_corpora).filter_by(learner_id=learner_id, name=name))


def export(connection: Connection, learner_id: str) -> dict[str, Any]:
    return {name: setup_to_json(each) for name, each in corpora_of(connection, learner_id).items()}
