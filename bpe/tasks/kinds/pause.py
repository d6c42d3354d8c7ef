"""Look at a round and press on. There is nothing to get wrong."""

from dataclasses import dataclass, replace
from typing import Literal

from bpe.tasks.kinds.pick import RoundBoard
from bpe.tasks.model import Move

ONWARD = Move("onward")


@dataclass(frozen=True)
class Pause(RoundBoard):
    kind, is_question = "pause", False
    # Unigram is about to sweep away the pieces that are worth nothing, or training has ended.
    reason: Literal["sweep", "trained"]
    is_passed: bool = False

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

    def after(self, move: Move) -> "Pause":
        return replace(self, is_passed=True)
