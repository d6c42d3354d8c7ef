"""A class's task and its instructor's moves become an attempt, and a vote becomes a move.

A lecture's class named its lecture, and a vote on an option was a letter. Now the class holds a
copy of the lecture's steps, and such a vote holds its option's key.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "19"
down_revision = "18"

_LIFETIME = 200 * 24 * 3600
_CLASSIC = [["low", 5], ["lower", 2], ["newest", 6], ["widest", 3]]
_HUGS = [["hug", 10], ["pug", 5], ["pun", 12], ["bun", 4], ["hugs", 5]]
_BEAMS = [["beam", 3], ["cream", 4], ["bent", 5], ["beat", 1]]


def _setup(words: Any, method: str, merges: int | None = None) -> dict[str, Any]:
    return {
        "words": words,
        "conventions": {
            "tie": "first-seen",
            "word_end": "none",
            "marker": "</w>",
            "alphabet": "chars",
            "split": "words",
        },
        "budget": {"merges": merges, "vocab_size": None, "min_count": 1},
        "method": method,
        "start_pieces": 16 if method == "unigram" else None,
        "new_words": [],
    }


def _pick(setup: Any, *chosen: list[str]) -> dict[str, Any]:
    return {"kind": "pick", "setup": setup, "chosen": chosen}


def _choice(options: list[str], right: str, **fields: Any) -> dict[str, Any]:
    return {"kind": "choice", "options": options, "right": [right], **fields}


def _split(setup: Any, word: str, chosen: Any = None) -> dict[str, Any]:
    return {"kind": "split", "setup": setup, "word": word, "chosen": chosen}


_BPE, _WORDPIECE = _setup(_CLASSIC, "bpe", 6), _setup(_HUGS, "wordpiece", 3)
# The only lecture that a class could name. Options are in the order of their letters.
_LECTURE: dict[str, Any] = {
    "welcome": None,
    "model-input": _choice(
        ["letters", "definitions", "ids", "one-number"], "ids", topic="model-input"
    ),
    "ids": None,
    "first-merge": _pick(_BPE),
    "second-merge": _pick(_BPE, ["e", "s"]),
    "third-merge": _pick(_BPE, ["e", "s"], ["es", "t"]),
    "trained": None,
    "new-word": None,
    "order": _choice(
        ["1", "2,3", "2", "letters"],
        "2,3",
        topic="new-word",
        about=_split(_BPE, "nest"),
        reasons={
            "1": ["either-shortcut"],
            "2": ["cut-joined", "2", "es", "t"],
            "letters": ["cut-joined", "1", "e", "s"],
        },
    ),
    "scores": None,
    "top-score": _pick(_WORDPIECE),
    "longest-match": None,
    "unknown": _choice(
        ["2,?", "2,3", "?", "1,2,3"],
        "?",
        about=_split(_WORDPIECE, "hub"),
        mistakes={"2,?": "keeps-good-part"},
    ),
    "paths": None,
    "cheapest": _choice(
        ["0-2,2-4", "0-1,1-4", "0-1,1-3,3-4"],
        "0-1,1-4",
        about=_split(_setup(_CLASSIC, "unigram"), "west", []),
        mistakes={"0-2,2-4": "longest-first"},
    ),
    "pruning": _pick(_setup(_BEAMS, "unigram")),
    "three-ways": None,
    "strawberry": _choice(["doubled", "rare", "no-order", "ids"], "ids", topic="strawberry"),
    "letters": None,
    "spaces": None,
    "digits": None,
    "bytes": _choice(
        ["all-bytes", "every-language", "learns", "leaves-out"], "all-bytes", topic="bytes"
    ),
    "languages": None,
    "token-bill": _choice(
        ["at-most", "at-least", "exactly", "by-letter"], "at-least", topic="token-bill"
    ),
    "takeaways": None,
}
# The move that each letter stood for, by the number of its slide.
_LETTERS = {
    (number, letter): ["answer", key]
    for number, task in enumerate(_LECTURE.values(), 1)
    for letter, key in zip("ABCD", (task or {}).get("options", ()), strict=False)
}

_ATTEMPT = """
    INSERT INTO attempts (owner, room_id, slot, revision, changed_at, moves, task)
    VALUES (:room, :room, 'class', :revision, :at, :moves, :task)
"""
_LETTER_VOTES = """
    UPDATE room_votes SET move = :move
    WHERE room_id = :room AND round_number = :number AND move = :letter
"""


def upgrade() -> None:
    connection = op.get_bind()
    op.alter_column("room_votes", "pair", new_column_name="move")
    connection.execute(
        sa.text("UPDATE room_votes SET move = :opening || substr(move, 2)"),
        {"opening": '["guess",'},
    )
    for room in connection.execute(sa.text("SELECT * FROM rooms")).all():
        _move_room(connection, room)
    with op.batch_alter_table("rooms") as table:
        for column in ("setup", "merges", "phase", "poll", "revision", "ended_in"):
            table.drop_column(column)


def _move_room(connection: sa.Connection, room: sa.Row[Any]) -> None:
    setup, choices = json.loads(room.setup), json.loads(room.merges)
    if "lecture" in setup:
        steps = [{"key": key, "task": task} for key, task in _LECTURE.items()]
        task = {"kind": "activity", "steps": steps}
        followed = [
            _LETTERS.get((number, choice[0]), ["guess", *choice]) if choice else ["onward"]
            for number, choice in enumerate(choices, 1)
        ]
        for (number, letter), move in _LETTERS.items():
            vote = {"number": number, "letter": _text(["guess", letter]), "move": _text(move)}
            connection.execute(sa.text(_LETTER_VOTES), vote | {"room": room.id})
    else:
        task = {"kind": "training", "setup": setup}
        followed = [["guess", *choice] for choice in choices]
    attempt = {
        "room": room.id,
        "revision": room.revision,
        "at": room.expires_at - _LIFETIME,
        "moves": _text(followed + [[action] for action in _actions(room)]),
        "task": _text(task),
    }
    connection.execute(sa.text(_ATTEMPT), attempt)


def _actions(room: sa.Row[Any]) -> list[str]:
    """The instructor's moves that lead to the class's poll and phase."""
    is_ended = room.phase == "ended"
    phase = room.ended_in if is_ended else room.phase
    second_poll = ["spread", "vote-again"] if room.poll == 2 else []
    closing = {"spread": ["spread"], "revealed": ["reveal"]}.get(phase, [])
    return second_poll + closing + (["end"] if is_ended else [])


def _text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
