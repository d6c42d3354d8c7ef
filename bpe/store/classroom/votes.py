"""Votes in a live class. When a learner is deleted their votes stay, as nobody's."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from bpe import limits
from bpe.engine.errors import InputError
from bpe.store.classroom.rooms import StoredRoom, rooms
from bpe.store.learners import learners
from bpe.store.schema import Json, metadata
from bpe.tasks.methods.protocol import Choice
from bpe.teaching.classroom.student import Vote

votes = Table(
    "room_votes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("room_id", Text, ForeignKey(rooms.c.id, ondelete="CASCADE"), nullable=False),
    Column("round_number", Integer, nullable=False),
    Column("poll", Integer, nullable=False),
    Column("learner_id", Text, ForeignKey(learners.c.id, ondelete="SET NULL")),
    # Any choice: a pair, or a piece alone.
    Column("pair", Json, nullable=False),
    Index("ix_room_votes_poll", "room_id", "round_number", "poll"),
    Index("ix_room_votes_voter", "learner_id", "room_id", "round_number", "poll", unique=True),
)

_IN_ROOM = votes.c.room_id == bindparam("room")
_IN_POLL = (
    _IN_ROOM & (votes.c.round_number == bindparam("number")) & (votes.c.poll == bindparam("nth"))
)
_BY_VOTER = votes.c.learner_id == bindparam("voter")
_CHOICE = votes.c.round_number, votes.c.poll, votes.c.pair

_CHANGE = update(votes).where(_IN_POLL, _BY_VOTER)
_TURNOUT = select(func.count()).where(_IN_POLL)
_OWN = (
    select(*_CHOICE)
    .where(_IN_ROOM, _BY_VOTER, votes.c.round_number >= bindparam("number"))
    .order_by(votes.c.round_number, votes.c.poll)
)


def cast_vote(connection: Connection, stored: StoredRoom, learner_id: str, choice: Choice) -> None:
    """Enter or change a vote in the current poll. The caller has locked the room."""
    changed = connection.execute(_CHANGE, _poll(stored) | {"voter": learner_id, "pair": choice})
    if changed.rowcount:
        return
    if turnout(connection, stored) >= limits.ROOM_STUDENTS:
        raise InputError(f"This class is full: it takes {limits.ROOM_STUDENTS:,} votes a round.")
    vote = {"round_number": stored.room.number, "poll": stored.room.poll, "pair": choice}
    connection.execute(insert(votes), vote | {"room_id": stored.id, "learner_id": learner_id})


def turnout(connection: Connection, stored: StoredRoom) -> int:
    """How many have voted in the current poll."""
    return connection.scalar(_TURNOUT, _poll(stored)) or 0


def own_votes(
    connection: Connection, room_id: str, learner_id: str, since: int
) -> tuple[Vote, ...]:
    """One student's votes from that round on, in order."""
    rows = connection.execute(_OWN, {"room": room_id, "voter": learner_id, "number": since})
    return tuple(Vote(number, poll, tuple(choice)) for number, poll, choice in rows)


def votes_in(
    connection: Connection, room_id: str, numbers: Collection[int]
) -> dict[int, dict[int, Counter[Choice]]]:
    """How many made each choice in the rounds with these numbers, by round and then by poll."""
    in_rounds = votes.c.round_number.in_(numbers)
    query = select(*_CHOICE, func.count()).where(_IN_ROOM, in_rounds).group_by(*_CHOICE)
    found: dict[int, dict[int, Counter[Choice]]] = defaultdict(dict)
    for number, poll, choice, count in connection.execute(query, {"room": room_id}):
        found[number].setdefault(poll, Counter())[tuple(choice)] = count
    return dict(found)


def delete_some(connection: Connection, of_rooms: ColumnElement[bool]) -> bool:
    """Delete as many of these rooms' votes as holds nobody up. True if none are left."""
    in_rooms = votes.c.room_id.in_(select(rooms.c.id).where(of_rooms))
    some = select(votes.c.id).where(in_rooms).limit(limits.VOTES_DELETED_AT_ONCE)
    connection.execute(delete(votes).where(votes.c.id.in_(some)))
    return connection.scalar(some.limit(1)) is None


def export(connection: Connection, learner_id: str) -> list[dict[str, Any]]:
    query = select(rooms.c.code, *_CHOICE).join_from(votes, rooms).where(_BY_VOTER)
    rows = connection.execute(query.order_by(votes.c.id), {"voter": learner_id})
    return [row._asdict() for row in rows]


def _poll(stored: StoredRoom) -> dict[str, Any]:
    return {"room": stored.id, "number": stored.room.number, "nth": stored.room.poll}
