"""What a post in the discussion may hold."""

import unicodedata
from typing import NamedTuple

import regex

from bpe import limits
from bpe.engine.errors import InputError
from bpe.tasks.methods.protocol import Choice, Round
from bpe.tasks.setup import Setup
from bpe.teaching.game.rules import Game

# Joiners stay: Persian, the Indic scripts and emoji are spelt with them.
_STEERING = regex.compile(r"[\p{Bidi_Control}\u200B\uFEFF]")
_GAP = regex.compile(r"[\p{Cc}\p{Z}]+")
_INK = regex.compile(r"[^\p{C}\p{Z}\p{M}\p{Default_Ignorable_Code_Point}\u2800]")
_LEADING_BLANK_LINES = regex.compile(r"\A\s*\n")


class Words(NamedTuple):
    """What an author wrote. A question has a title; a reply has None."""

    name: str
    title: str | None
    body: str


class Snapshot(NamedTuple):
    """A board as it stood when it was attached to a question."""

    setup: Setup
    merges: tuple[Choice, ...]

    @classmethod
    def of(cls, game: Game) -> "Snapshot":
        return cls(game.setup, game.round.chosen)

    @property
    def round(self) -> Round:
        current: Round = self.setup.round_after(self.merges)
        return current


class Version(NamedTuple):
    """All that an author can change in a post, as it stood at one time."""

    name: str
    title: str | None
    body: str
    board: Snapshot | None


def checked(typed: Words) -> Words:
    """The words as they are stored, or the reason why they cannot be."""
    name, title = _one_line(typed.name), typed.title and _one_line(typed.title)
    # The first line keeps its indent, which may make it code.
    body = _LEADING_BLANK_LINES.sub("", typed.body).rstrip()
    if title is None:
        _require(body, "Write your reply first.")
    else:
        _require(title, "Put your question in one line, as its title.")
        _check_length("The title", title, limits.POST_TITLE_CHARACTERS)
    check_body_length(body)
    _require(name, "Give a name to show beside your post. A nickname will do.")
    _check_length("The name", name, limits.NAME_CHARACTERS)
    return Words(name, title, body)


def check_body_length(body: str) -> None:
    _check_length("The text", body, limits.POST_CHARACTERS)


def checked_reason(typed: str) -> str:
    """Why a post is reported. It may be empty."""
    reason = _one_line(typed)
    _check_length("The reason", reason, limits.REPORT_CHARACTERS)
    return reason


def _one_line(text: str) -> str:
    """Text without the characters that could break a line or turn its neighbours around."""
    return unicodedata.normalize("NFC", _GAP.sub(" ", _STEERING.sub("", text)).strip())


def _require(text: str, message: str) -> None:
    if not _INK.search(text):
        raise InputError(message)


def _check_length(what: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise InputError(
            f"{what} has {len(text):,} characters, and the limit is {limit:,}. "
            f"Shorten it by {len(text) - limit:,}."
        )
