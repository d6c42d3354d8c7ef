"""Games. A learner has one in each slot: "classic", "own", and one for each practice or link."""

from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    Double,
    Integer,
    Row,
    Table,
    Text,
    bindparam,
    delete,
    select,
    update,
)

from bpe import limits
from bpe.store.game.setups import setup_from_json, setup_to_json
from bpe.store.learners import learner_column, learners
from bpe.store.schema import Json, metadata, upsert
from bpe.teaching.game.rules import Game, Move

CLASSIC, OWN = "classic", "own"
# How the slot of a game that was opened from a link begins.
LINKED = "link:"

games = Table(
    "games",
    metadata,
    learner_column(primary_key=True),
    Column("slot", Text, primary_key=True),
    Column("setup", Json, nullable=False),
    Column("moves", Json, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("source", Json),
    Column("played_at", Double, nullable=False),
)

_IN_SLOT = (games.c.learner_id == bindparam("learner")) & (games.c.slot == bindparam("name"))
_GAME = select(*games.c["setup", "moves", "revision", "slot"])
_LOAD = _GAME.where(_IN_SLOT)
_LOCK = _LOAD.with_for_update()
_UPDATE = update(games).where(_IN_SLOT)
_UPDATE_LEARNER = update(learners).where(learners.c.id == bindparam("learner"))


class Source(NamedTuple):
    """What a learner typed to make their own corpus, and how it was read."""

    text: str
    kind: str
    description: str


def load_game(connection: Connection, learner_id: str, slot: str) -> Game | None:
    row = connection.execute(_LOAD, {"learner": learner_id, "name": slot}).first()
    return _game(row) if row else None


def lock_game(connection: Connection, learner_id: str, slot: str) -> Game | None:
    """Load a game to change it. Where the learner is to be locked too, lock them first."""
    row = connection.execute(_LOCK, {"learner": learner_id, "name": slot}).first()
    return _game(row) if row else None


def load_games(connection: Connection, learner_id: str) -> dict[str, Game]:
    """All of a learner's games by slot, the last played first."""
    rows = connection.execute(
        _GAME.where(games.c.learner_id == learner_id).order_by(games.c.played_at.desc())
    )
    return {row.slot: _game(row) for row in rows}


def save_game(connection: Connection, learner_id: str, slot: str, game: Game, now: float) -> None:
    row = {
        "setup": setup_to_json(game.setup),
        "moves": [[move.kind, *move.choice] for move in game.moves],
        "revision": game.revision,
        "played_at": now,
    }
    upsert(connection, games, learner_id=learner_id, slot=slot, **row)
    if game.revision == 1 and slot not in (CLASSIC, OWN):
        _drop_oldest_practice(connection, learner_id)


def load_source(connection: Connection, learner_id: str) -> Source | None:
    query = select(games.c.source).where(_IN_SLOT)
    stored = connection.scalar(query, {"learner": learner_id, "name": OWN})
    return Source(**stored) if stored else None


def save_source(connection: Connection, learner_id: str, source: Source) -> None:
    connection.execute(_UPDATE, {"learner": learner_id, "name": OWN, "source": source._asdict()})


def current_slot(connection: Connection, learner_id: str) -> str:
    query = select(learners.c.current_game).where(learners.c.id == learner_id)
    return connection.scalar(query) or CLASSIC


def set_current_slot(connection: Connection, learner_id: str, slot: str) -> None:
    connection.execute(_UPDATE_LEARNER, {"learner": learner_id, "current_game": slot})


def _game(row: Row[Any]) -> Game:
    moves = [Move(move[0], tuple(move[1:])) for move in row.moves]
    return Game(setup_from_json(row.setup), tuple(moves), row.revision)


def _drop_oldest_practice(connection: Connection, learner_id: str) -> None:
    practice = (games.c.learner_id == learner_id) & games.c.slot.not_in((CLASSIC, OWN))
    newest = select(games.c.slot).where(practice).order_by(games.c.played_at.desc())
    kept = connection.scalars(newest.limit(limits.GAMES_PER_LEARNER)).all()
    connection.execute(delete(games).where(practice, games.c.slot.not_in(kept)))
