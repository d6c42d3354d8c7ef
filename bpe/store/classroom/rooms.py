"""Live classes. A room outlives the learner who started it: others may hold its private link."""

import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Row,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from bpe import limits
from bpe.store.learners import learners
from bpe.store.schema import Json, metadata
from bpe.tasks.stored import setup_from_json, setup_to_json
from bpe.teaching.classroom.room import Phase, Room

# No digits, no look-alikes, and no vowels to spell a word with.
CODE_LETTERS = "BCDFGHJKMNPRSTVWXZ"
CODE_LENGTH = 6
_CODE_TRIES = 20

rooms = Table(
    "rooms",
    metadata,
    # Known to all who have joined. Polls and votes use it, so they are no way to try out codes.
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("owner_id", Text, ForeignKey(learners.c.id, ondelete="SET NULL"), index=True),
    # Names the form that started the room, so that sending it twice starts one.
    Column("start_key", Text, nullable=False),
    Column("control_key", Text, nullable=False),
    Column("setup", Json, nullable=False),
    Column("merges", Json, nullable=False),
    Column("phase", Text, nullable=False),
    Column("poll", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("ended_in", Text),
)

_IS_LIVE = rooms.c.expires_at > bindparam("now")
_BY_ID = select(rooms).where(rooms.c.id == bindparam("room"), _IS_LIVE)
_LOCKED = _BY_ID.with_for_update()
_BY_CODE = select(rooms).where(rooms.c.code == bindparam("code"), _IS_LIVE)


@dataclass(frozen=True)
class StoredRoom:
    id: str
    code: str
    owner_id: str | None
    start_key: str
    control_key: str
    expires_at: float
    room: Room


def create_room(
    connection: Connection, owner_id: str, start_key: str, room: Room, now: float
) -> str:
    """Store a room under an unused code, and give its id."""
    room_id = secrets.token_hex(8)
    statement = insert(rooms).values(
        id=room_id,
        owner_id=owner_id,
        start_key=start_key,
        control_key=secrets.token_urlsafe(24),
        setup=setup_to_json(room.setup) | ({"lecture": room.lecture} if room.lecture else {}),
        expires_at=now + limits.ROOM_DAYS * 24 * 3600,
        **_state(room),
    )
    for tries_left in reversed(range(_CODE_TRIES)):
        try:
            with connection.begin_nested():
                connection.execute(statement.values(code=_random_code()))
            break
        except IntegrityError:
            if not tries_left:
                raise
    return room_id


def load_room(
    connection: Connection, room_id: str, now: float, *, lock: bool = False
) -> StoredRoom | None:
    """With `lock`, no vote and no other change can overlap this transaction."""
    row = connection.execute(_LOCKED if lock else _BY_ID, {"room": room_id, "now": now}).first()
    return _stored(row) if row else None


def find_room(connection: Connection, code: str, now: float) -> StoredRoom | None:
    row = connection.execute(_BY_CODE, {"code": code, "now": now}).first()
    return _stored(row) if row else None


def rooms_of(connection: Connection, owner_id: str, now: float) -> list[StoredRoom]:
    """The newest first."""
    query = select(rooms).where(rooms.c.owner_id == owner_id, _IS_LIVE)
    rows = connection.execute(query.order_by(rooms.c.expires_at.desc()), {"now": now})
    return [_stored(row) for row in rows]


def save_room(connection: Connection, room_id: str, room: Room) -> None:
    connection.execute(update(rooms).where(rooms.c.id == room_id).values(**_state(room)))


def renew_control_key(connection: Connection, room_id: str) -> str:
    key = secrets.token_urlsafe(24)
    connection.execute(update(rooms).where(rooms.c.id == room_id).values(control_key=key))
    return key


def purge(connection: Connection, now: float) -> None:
    connection.execute(delete(rooms).where(rooms.c.expires_at <= now))


def export(connection: Connection, learner_id: str) -> list[dict[str, Any]]:
    """The classes that a learner started, without the keys to them."""
    columns = rooms.c["code", "setup", "merges", "phase", "expires_at"]
    query = select(*columns).where(rooms.c.owner_id == learner_id).order_by(rooms.c.expires_at)
    return [row._asdict() for row in connection.execute(query)]


def _random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _state(room: Room) -> dict[str, Any]:
    return {
        "merges": room.merges,
        "phase": room.phase.value,
        "poll": room.poll,
        "revision": room.revision,
        "ended_in": room.ended_in and room.ended_in.value,
    }


def _stored(row: Row[Any]) -> StoredRoom:
    merges = tuple(map(tuple, row.merges))
    ended_in = Phase(row.ended_in) if row.ended_in else None
    setup, lecture = setup_from_json(row.setup), row.setup.get("lecture", "")
    room = Room(setup, merges, Phase(row.phase), row.poll, row.revision, ended_in, lecture)
    return StoredRoom(
        row.id, row.code, row.owner_id, row.start_key, row.control_key, row.expires_at, room
    )
