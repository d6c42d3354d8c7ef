"""An activity: a list of texts and tasks, such as a lecture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bpe.tasks.kinds.pause import ONWARD
from bpe.tasks.model import Board, Move, Series, Task


@dataclass(frozen=True)
class ActivityStep:
    # It names the step's words, which are not stored. A key is never changed or used again.
    key: str
    # A step without a task is a text alone.
    task: Task | None = None


@dataclass(frozen=True)
class TextBoard(Board):
    """Read a step's text and press on. The page that runs the activity shows the words."""

    kind, is_question = "text", False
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

    def after(self, move: Move) -> "TextBoard":
        return replace(self, is_passed=True)


@dataclass(frozen=True)
class Activity(Task):
    kind = "activity"
    steps: tuple[ActivityStep, ...]

    def next_board(self, done: Sequence[Board]) -> Board | None:
        return self._series.next_board(done)

    def step_after(self, done: Sequence[Board]) -> ActivityStep:
        """The step that the next board belongs to. At the end, it is the last step."""
        return self.steps[len(self._series.divide(done)) - 1]

    @cached_property
    def _series(self) -> Series:
        return Series(tuple(step.task or TextBoard() for step in self.steps))
