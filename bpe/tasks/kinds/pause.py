"""Boards with nothing to get wrong: the learner looks at a text or a round, and presses on."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from bpe.tasks.kinds.pick import RoundBoard
from bpe.tasks.model import Board, Move

ONWARD = Move("onward")


@dataclass(frozen=True)
class TextBoard(Board):
    """Read a step's text and press on. The page that runs the activity shows the words."""

    kind, is_question = "text", False

    is_passed: bool = field(default=False, kw_only=True)

    @property
    def is_done(self) -> bool:
        return self.is_passed

    @property
    def choices(self) -> list[Move]:
        return []

    @property
    def solution(self) -> Move:
        return ONWARD

    def read(self, move: Move) -> Move:
        return ONWARD

    def is_right(self, move: Move) -> None:
        return None

    def after(self, move: Move) -> Self:
        return replace(self, is_passed=True)


@dataclass(frozen=True)
class Pause(TextBoard, RoundBoard):
    """Look at a round and press on."""

    kind = "pause"

    # Unigram is about to sweep away the pieces that are worth nothing, or training has ended.
    reason: Literal["sweep", "trained"]
