"""An activity: a list of texts and tasks, such as a lecture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bpe.tasks.kinds.pause import TextBoard
from bpe.tasks.model import Board, Series, Task


@dataclass(frozen=True)
class ActivityStep:
    # It names the step's words, which are not stored. A key is never changed or used again.
    key: str
    # A step without a task is a text alone.
    task: Task | None = None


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
