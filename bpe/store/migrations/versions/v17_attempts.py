"""One table holds every attempt at a task. Games and the work on levels and drills move into it.

Every stored setup also names its method, and the progress that the first lesson's chapters earned
becomes a number on the learner's row.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "17"
down_revision = "16"

# The columns that hold setups, at any depth of their JSON.
_SETUPS = {
    "games": "setup",
    "rooms": "setup",
    "saved_corpora": "setup",
    "posts": "board",
    "post_reports": "board",
    "drafts": "parts",
    "submissions": "parts",
}
# Each of the seven chapters was worth an eighth.
_CHAPTERS = """
    UPDATE learners SET least_percent = (
        SELECT 100 * COUNT(*) / 8 FROM milestones
        WHERE learner_id = learners.id AND name IN
        ('chapter-1', 'chapter-2', 'chapter-3', 'chapter-4', 'chapter-5', 'chapter-6', 'chapter-7')
    )
"""
_GAMES = """
    INSERT INTO attempts (owner, learner_id, slot, revision, changed_at, moves, task)
    SELECT learner_id, learner_id, slot, revision, played_at, moves, :before || setup || :after
    FROM games
"""
_SOURCES = """
    INSERT INTO own_corpora (learner_id, source)
    SELECT learner_id, source FROM games WHERE slot = 'own' AND source IS NOT NULL
"""
_WORK = """
    INSERT INTO attempts (owner, learner_id, slot, revision, changed_at, moves)
    VALUES (:learner, :learner, :slot, :revision, :at, :moves)
"""


def upgrade() -> None:
    _create_tables()
    connection = op.get_bind()
    _name_methods(connection)
    connection.execute(sa.text(_GAMES), {"before": '{"kind":"game","setup":', "after": "}"})
    connection.execute(sa.text(_SOURCES))
    op.drop_table("games")
    _move_work(connection)
    op.add_column(
        "learners", sa.Column("least_percent", sa.Integer, nullable=False, server_default="0")
    )
    connection.execute(sa.text(_CHAPTERS))


def _create_tables() -> None:
    owners = {"learner_id": "learners.id", "work_key": "students.key", "room_id": "rooms.id"}
    op.create_table(
        "attempts",
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("slot", sa.Text, primary_key=True),
        *(
            sa.Column(name, sa.Text, sa.ForeignKey(target, ondelete="CASCADE"), index=True)
            for name, target in owners.items()
        ),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("score", sa.Double),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("task", sa.Text),
    )
    learner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    op.create_table(
        "own_corpora",
        sa.Column("learner_id", sa.Text, learner, primary_key=True),
        sa.Column("source", sa.Text, nullable=False),
    )


def _text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _with_method(found: dict[str, Any]) -> dict[str, Any]:
    if found.keys() >= {"words", "conventions", "budget"} and "method" not in found:
        return found | {"method": "bpe", "start_pieces": None, "new_words": []}
    return found


def _name_methods(connection: sa.Connection) -> None:
    for name, column in _SETUPS.items():
        table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
        holding = sa.select(table.c[column], *table.primary_key).where(table.c[column].is_not(None))
        for stored, *key in connection.execute(holding).all():
            named = _text(json.loads(stored, object_hook=_with_method))
            if named != stored:
                this_row = (
                    part == value for part, value in zip(table.primary_key, key, strict=True)
                )
                connection.execute(table.update().where(*this_row).values({column: named}))


def _move_work(connection: sa.Connection) -> None:
    """A milestone's answer was a JSON string, which held the revision and the moves as JSON."""
    milestones = sa.Table("milestones", sa.MetaData(), autoload_with=connection, resolve_fks=False)
    is_work = milestones.c.name.startswith("work:")
    for row in connection.execute(sa.select(milestones).where(is_work)).all():
        name = row.name.removeprefix("work:")
        number, *moves = json.loads(json.loads(row.answer))
        values = {
            "learner": row.learner_id,
            "slot": ("drill:" if name.startswith("practice:") else "level:") + name,
            "revision": number,
            "at": row.reached_at,
            "moves": _text([["answer", move] for move in moves]),
        }
        connection.execute(sa.text(_WORK), values)
    connection.execute(milestones.delete().where(is_work))
