"""The form for a question or a reply: what it holds, and the boards that it can attach."""

import hashlib
import json
import secrets
from dataclasses import dataclass, field

from flask import current_app, request
from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy import Connection

from bpe.engine.errors import InputError
from bpe.engine.labels import visible
from bpe.store.discussion.tables import board_from_json, board_to_json
from bpe.store.game.games import CLASSIC, current_slot, load_games
from bpe.tasks.setup import CLASSIC_SETUP
from bpe.teaching.discussion.posts import Snapshot, Words
from bpe.teaching.game.rules import Game
from bpe.web.site.fields import typed_text
from bpe.web.site.learner import learner_id

ATTACHED = "attached"
_UNREADABLE = "unreadable"
_WORDS_NAMED = 3


@dataclass(frozen=True)
class Draft:
    words: Words
    # By the value of the `board` field.
    boards: dict[str, Snapshot] = field(default_factory=dict)
    chosen: str = ""
    # Every drawing of the form has its own.
    key: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def board(self) -> Snapshot | None:
        if self.chosen == _UNREADABLE:
            raise InputError("The form’s copy of that board cannot be read. Choose it again.")
        if self.chosen and self.chosen not in self.boards:
            raise InputError("That board is no longer among your games. Choose another, or none.")
        return self.boards.get(self.chosen)

    @property
    def board_options(self) -> dict[str, str]:
        return {"": "No board"} | {
            slot: ("Keep: " if slot == ATTACHED else "") + _described(board)
            for slot, board in self.boards.items()
        }

    @property
    def board_copies(self) -> dict[str, str]:
        """Hidden fields with each board as the form names it: the game may move on meanwhile."""
        return {
            f"board-{slot}": _signer().dumps(board_to_json(board))
            for slot, board in self.boards.items()
        }


def _signer() -> URLSafeSerializer:
    # `json` writes ASCII. The word-end symbol has no UTF-8 form.
    return URLSafeSerializer(current_app.config["SECRET_KEY"], "attached-board", serializer=json)


def sent_question(connection: Connection, attached: Snapshot | None = None) -> Draft:
    words = _sent_words(request.form.get("title", ""))
    boards, chosen = boards_on_offer(connection, attached), request.form.get("board", "")
    if copy := request.form.get(f"board-{chosen}"):
        try:
            boards[chosen] = board_from_json(_signer().loads(copy))
        except BadData:
            chosen = _UNREADABLE
    return Draft(words, boards, chosen)


def sent_reply() -> Draft:
    return Draft(_sent_words(None))


def _sent_words(title: str | None) -> Words:
    return Words(request.form.get("name", ""), title, typed_text(request.form.get("body", "")))


def fingerprint(draft: Draft) -> str:
    """The same for copies of one submission. After Back, new text in an old form is a new post."""
    sent = [request.path, request.form.get("key"), *draft.words, draft.chosen]
    return hashlib.sha256(json.dumps(sent).encode()).hexdigest()


def boards_on_offer(connection: Connection, attached: Snapshot | None) -> dict[str, Snapshot]:
    """The game last played, the one at /play, and the one in the lesson."""
    games = load_games(connection, learner_id())
    games.setdefault(CLASSIC, Game(CLASSIC_SETUP))
    slots = next(iter(games)), current_slot(connection, learner_id()), CLASSIC
    boards = {slot: Snapshot.of(games[slot]) for slot in slots if slot in games}
    return {ATTACHED: attached} | boards if attached else boards


def _described(board: Snapshot) -> str:
    words = [visible(word) for word in board.setup.corpus]
    named = ", ".join(words[:_WORDS_NAMED]) + ("…" if words[_WORDS_NAMED:] else "")
    return f"Round {len(board.merges) + 1} of {named}"
