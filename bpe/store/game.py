"""A learner's games, levels and drills, which are attempts, and the text of their own corpus."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, Table, select, update

from bpe import limits
from bpe.store.attempts import Place, attempt_of, attempts, in_slots, keep_latest, load_attempt
from bpe.store.learners import learner_column, learners
from bpe.store.schema import Json, metadata, upsert
from bpe.teaching.game import PlayedGame

CLASSIC, OWN = "classic", "own"
# How the other slots begin. EARLIER holds an own game that a new own corpus put aside.
LINKED, PRACTICE, EARLIER, DRILL, LEVEL = "link:", "practice:", "earlier:", "drill:", "level:"
_GAMES = CLASSIC, OWN, LINKED, PRACTICE, EARLIER

own_corpora = Table(
    "own_corpora",
    metadata,
    learner_column(primary_key=True),
    Column("source", Json, nullable=False),
)


class CorpusSource(NamedTuple):
    """What a learner typed to make their own corpus, and their choices for reading it."""

    text: str
    kind: str
    preset: str = ""
    # As `read_corpus` takes them.
    columns: Mapping[str, Any] = {}
    # Only a corpus that was stored without those choices has our sentence on how it was read.
    description: str = ""


def place_of(learner_id: str, slot: str) -> Place:
    """A level's tasks are in the lesson, and a drill's follow from its seed. Neither is stored."""
    return Place(learner_id, slot, stores_task=not slot.startswith((DRILL, LEVEL)))


def load_game(connection: Connection, learner_id: str, slot: str) -> PlayedGame | None:
    attempt = load_attempt(connection, Place(learner_id, slot))
    return PlayedGame(attempt) if attempt else None


def load_games(connection: Connection, learner_id: str) -> dict[str, PlayedGame]:
    """All of a learner's games by slot, the last played first."""
    query = select(attempts).where(in_slots(learner_id, *_GAMES))
    rows = connection.execute(query.order_by(attempts.c.changed_at.desc()))
    return {row.slot: PlayedGame(attempt_of(row)) for row in rows}


def drop_oldest(connection: Connection, learner_id: str) -> None:
    """These slots are endless, so only the latest games and the latest drills are kept."""
    keep_latest(connection, learner_id, limits.GAMES_PER_LEARNER, LINKED, PRACTICE, EARLIER)
    keep_latest(connection, learner_id, limits.GAMES_PER_LEARNER, DRILL)


def load_source(connection: Connection, learner_id: str) -> CorpusSource | None:
    stored = connection.scalar(select(own_corpora.c.source).filter_by(learner_id=learner_id))
    return CorpusSource(**stored) if stored else None


def save_source(connection: Connection, learner_id: str, source: CorpusSource) -> None:
    upsert(connection, own_corpora, learner_id=learner_id, source=source._asdict())


def current_slot(connection: Connection, learner_id: str) -> str:
    query = select(learners.c.current_game).where(learners.c.id == learner_id)
    return connection.scalar(query) or CLASSIC


def set_current_slot(connection: Connection, learner_id: str, slot: str) -> None:
    connection.execute(update(learners).filter_by(id=learner_id).values(current_game=slot))


def export_games(connection: Connection, learner_id: str) -> list[dict[str, Any]]:
    source = load_source(connection, learner_id)
    query = select(attempts).where(in_slots(learner_id, *_GAMES)).order_by(attempts.c.slot)
    return [
        {
            "slot": row.slot,
            "setup": row.task["setup"],
            "moves": row.moves,
            "revision": row.revision,
            "source": source._asdict() if source and row.slot == OWN else None,
            "played_at": row.changed_at,
        }
        for row in connection.execute(query)
    ]


def export_levels_and_drills(connection: Connection, learner_id: str) -> list[dict[str, Any]]:
    query = select(*attempts.c["slot", "moves", "revision", "changed_at"]).order_by(attempts.c.slot)
    rows = connection.execute(query.where(in_slots(learner_id, LEVEL, DRILL)))
    return [row._asdict() for row in rows]
