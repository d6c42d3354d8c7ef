"""All that is stored about a learner, for their download."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import Connection, Table, select

from bpe.store import discussion, game
from bpe.store.classroom import rooms
from bpe.store.courses import assignments, corpora, work
from bpe.store.lab import runs as lab_runs
from bpe.store.learners import learners
from bpe.store.progress import private_links
from bpe.store.progress.milestones import milestones
from bpe.store.progress.streaks import streaks
from bpe.store.quiz import export_cards, export_quizzes


def _rows(table: Table, connection: Connection, learner_id: str) -> list[dict[str, Any]]:
    columns = [column for column in table.c if column.name != "learner_id"]
    query = select(*columns).where(table.c.learner_id == learner_id).order_by(*table.primary_key)
    return [row._asdict() for row in connection.execute(query)]


def _learner(connection: Connection, learner_id: str) -> dict[str, Any] | None:
    query = select(learners.c.active_at, learners.c.current_game, learners.c.least_percent)
    row = connection.execute(query.where(learners.c.id == learner_id)).first()
    return row._asdict() if row else None


_PARTS: dict[str, Callable[[Connection, str], object]] = {
    "learner": _learner,
    "games": game.export_games,
    "levels_and_drills": game.export_levels_and_drills,
    "milestones": partial(_rows, milestones),
    "streaks": partial(_rows, streaks),
    "quiz_attempts": export_quizzes,
    "review_cards": export_cards,
    "private_link": private_links.export,
    "discussion": discussion.export,
    "lab_runs": lab_runs.export,
    "classes": rooms.export,
    "class_votes": rooms.export_votes,
    "assignments": assignments.export,
    "saved_corpora": corpora.export,
    "homework": work.export,
}


def export_learner(connection: Connection, learner_id: str) -> dict[str, object]:
    return {name: part(connection, learner_id) for name, part in _PARTS.items()}
