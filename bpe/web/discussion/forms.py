"""The forms for a post and for a report, and the boards that a question can attach."""

import hashlib
import json
import secrets
import unicodedata
from collections.abc import Callable
from typing import Any

import regex
from flask import current_app, request
from flask_babel import _, lazy_gettext
from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy import Connection
from wtforms import Field, SelectField, StringField, TextAreaField, ValidationError

from bpe import limits
from bpe.engine.errors import InputError, translatable
from bpe.engine.symbols import visible
from bpe.store.discussion import PostContent, Snapshot, board_from_json, board_to_json
from bpe.store.game import CLASSIC, current_slot, load_games
from bpe.tasks.setup import CLASSIC_SETUP
from bpe.web.site.forms import Form, typed_text
from bpe.web.site.learner import learner_id
from bpe.web.site.wording import error_text

# In the list of boards, this is the one that the post has already.
ATTACHED = "attached"
_WORDS_NAMED = 3

# These could turn the text beside them around. Joiners stay, since Persian and emoji need them.
_DIRECTION_MARKS = regex.compile(r"[\p{Bidi_Control}\u200B\uFEFF]")
_SPACES = regex.compile(r"[\p{Cc}\p{Z}]+")
_VISIBLE = regex.compile(r"[^\p{C}\p{Z}\p{M}\p{Default_Ignorable_Code_Point}\u2800]")
_LEADING_BLANK_LINES = regex.compile(r"\A\s*\n")

Validator = Callable[[Form, Field], None]


def _one_line(text: str) -> str:
    return unicodedata.normalize("NFC", _SPACES.sub(" ", _DIRECTION_MARKS.sub("", text)).strip())


def _trimmed(text: str) -> str:
    """The first line keeps its indent, which may make it code."""
    return _LEADING_BLANK_LINES.sub("", text).rstrip()


def _visible(message: str) -> Validator:
    def check(_form: Form, field: Field) -> None:
        if not _VISIBLE.search(field.data):
            raise ValidationError(_(message))

    return check


def _at_most(most: int, message: str) -> Validator:
    """WTForms' `Length` would add `maxlength`, at which a browser cuts a pasted text in silence."""

    def check(_form: Form, field: Field) -> None:
        if (length := len(_trimmed(field.data))) > most:
            error = InputError(message, length=length, most=most, over=length - most)
            raise ValidationError(error_text(error))

    return check


class PostForm(Form):
    """A question, which may attach one of `boards`. Without that argument it is a reply."""

    title = StringField(
        lazy_gettext("Your question, in one line"),
        [
            _visible(translatable("Put your question in one line, as its title.")),
            _at_most(
                limits.POST_TITLE_CHARACTERS,
                translatable(
                    "The title has %(length)s characters, and the limit is %(most)s. "
                    "Shorten it by %(over)s."
                ),
            ),
        ],
        filters=[_one_line],
        default="",
    )
    body = TextAreaField(
        lazy_gettext("Details, if you have any"),
        [
            _at_most(
                limits.POST_CHARACTERS,
                translatable(
                    "The text has %(length)s characters, and the limit is %(most)s. "
                    "Shorten it by %(over)s."
                ),
            )
        ],
        filters=[typed_text],
        default="",
    )
    name = StringField(
        lazy_gettext("Your name, shown to everyone"),
        [
            _visible(translatable("Give a name to show beside your post. A nickname will do.")),
            _at_most(
                limits.NAME_CHARACTERS,
                translatable(
                    "The name has %(length)s characters, and the limit is %(most)s. "
                    "Shorten it by %(over)s."
                ),
            ),
        ],
        filters=[_one_line],
        default="",
    )
    board = SelectField(lazy_gettext("Attach your board"), default="", validate_choice=False)

    def __init__(self, boards: dict[str, Snapshot] | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.is_question, self.boards = boards is not None, boards or {}
        # Each drawing of the form has a key of its own, for `fingerprint`.
        self.new_key = secrets.token_hex(8)
        self._is_copy_readable = True
        if not self.is_question:
            del self.title, self.board
            return
        if copy := request.form.get(f"board-{self.board.data}"):
            try:
                self.boards[self.board.data] = board_from_json(_signer().loads(copy))
            except BadData:
                self._is_copy_readable = False
        described = {slot: _described(slot, board) for slot, board in self.boards.items()}
        self.board.choices = {"": _("No board")} | described

    def validate_body(self, field: Field) -> None:
        if not self.is_question and not _VISIBLE.search(field.data):
            raise ValidationError(_("Write your reply first."))

    def validate_board(self, field: Field) -> None:
        if not self._is_copy_readable:
            raise ValidationError(
                _("The form’s copy of that board cannot be read. Choose it again.")
            )
        if field.data and field.data not in self.boards:
            raise ValidationError(
                _("That board is no longer among your games. Choose another, or none.")
            )

    @property
    def content(self) -> PostContent:
        typed = self.data
        board = self.boards.get(typed.get("board", ""))
        return PostContent(typed["name"], typed.get("title"), _trimmed(typed["body"]), board)

    @property
    def board_copies(self) -> dict[str, str]:
        """Hidden fields with each board as the form names it: the game may move on meanwhile."""
        return {
            f"board-{slot}": _signer().dumps(board_to_json(board))
            for slot, board in self.boards.items()
        }

    @property
    def fingerprint(self) -> str:
        """Copies of one submission share it. After Back, new text in an old form is a new post."""
        name, title, body, _board = self.content
        sent = [
            request.path,
            request.form.get("key"),
            name,
            title,
            body,
            self.data.get("board", ""),
        ]
        return hashlib.sha256(json.dumps(sent).encode()).hexdigest()


class ReportForm(Form):
    reason = StringField(
        lazy_gettext("What is wrong with it? You may leave this empty."),
        [
            _at_most(
                limits.REPORT_CHARACTERS,
                translatable(
                    "The reason has %(length)s characters, and the limit is %(most)s. "
                    "Shorten it by %(over)s."
                ),
            )
        ],
        filters=[_one_line],
        default="",
    )


def boards_on_offer(
    connection: Connection, attached: Snapshot | None = None
) -> dict[str, Snapshot]:
    """The game last played, the one at /play, and the one in the lesson."""
    games = load_games(connection, learner_id())
    boards = {slot: Snapshot(game.setup, game.round.chosen) for slot, game in games.items()}
    boards.setdefault(CLASSIC, Snapshot(CLASSIC_SETUP, ()))
    slots = next(iter(boards)), current_slot(connection, learner_id()), CLASSIC
    offered = {slot: boards[slot] for slot in slots if slot in boards}
    return {ATTACHED: attached} | offered if attached else offered


def _described(slot: str, board: Snapshot) -> str:
    words = [visible(word) for word in board.setup.corpus]
    named = ", ".join(words[:_WORDS_NAMED]) + ("…" if words[_WORDS_NAMED:] else "")
    values = {"number": len(board.merges) + 1, "words": named}
    if slot == ATTACHED:
        return str(_("Keep: Round %(number)s of %(words)s", **values))
    return str(_("Round %(number)s of %(words)s", **values))


def _signer() -> URLSafeSerializer:
    # `json` writes ASCII, which matters because the word-end symbol has no UTF-8 form.
    return URLSafeSerializer(current_app.config["SECRET_KEY"], "attached-board", serializer=json)
