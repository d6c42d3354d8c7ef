"""An assignment, and one student's attempt at it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from bpe.tasks.generated.dice import Dice
from bpe.teaching.courses.drawing import draw
from bpe.teaching.courses.tasks import Asking, Mark, Move, Task


class Plan(NamedTuple):
    """What an instructor sets."""

    title: str
    # By kind of task, in the order that students meet them.
    points: Mapping[str, int]
    level: int
    attempts: int
    opens_at: float
    closes_at: float
    time_zone: str

    @property
    def total(self) -> int:
        return sum(self.points.values())


class Part(NamedTuple):
    """A mark is kept as it was given, so that no later change to the rules can move it."""

    task: Task
    points: float
    mark: Mark = Mark()

    @property
    def score(self) -> float:
        return self.points * self.mark.share


class Attempt(NamedTuple):
    number: int
    parts: tuple[Part, ...]
    # How many moves it has taken. A form names it, so that none is applied twice.
    revision: int = 0

    @property
    def stamp(self) -> str:
        return f"{self.number}.{self.revision}"

    @property
    def score(self) -> float:
        return round(sum(part.score for part in self.parts), 2)

    @property
    def misconceptions(self) -> list[str]:
        return sorted({name for part in self.parts for name in part.mark.misconceptions})

    @property
    def first_undone(self) -> int | None:
        return next((n for n, part in enumerate(self.parts, 1) if not part.task.is_done), None)

    def after(self, number: int, move: Move) -> "Attempt":
        """A move on the task of this number, from 1."""
        part = self.parts[number - 1]
        if action := move.get("action"):
            task = replace(part.task, moves=() if action == "start-over" else part.task.moves[:-1])
        else:
            task = part.task.after(move)
        changed = Part(task, part.points, task.mark())
        parts = (*self.parts[: number - 1], changed, *self.parts[number:])
        return Attempt(self.number, parts, self.revision + 1)


def new_attempt(plan: Plan, seed: str, number: int, earlier: Iterable[Attempt] = ()) -> Attempt:
    """`seed` is secret, and the student's own. Attempt 0 is the one on paper."""
    tasks = (part.task for attempt in earlier for part in attempt.parts)
    asked = {task.question.topic for task in tasks if isinstance(task, Asking)}
    parts: list[Part] = []
    for kind, points in plan.points.items():
        drawn = draw(kind, plan.level, Dice(f"{seed} {number} {kind}"), asked)
        parts += (Part(task, points / len(drawn)) for task in drawn)
    return Attempt(number, tuple(parts))
