"""The rounds and tasks of any method's game, as tasks of a level."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bpe.tasks.methods.cheapest_path import CheapestPath
from bpe.tasks.methods.longest_match import LongestMatch
from bpe.tasks.methods.pause import Pause
from bpe.tasks.methods.protocol import Attempt, Round, Verdict
from bpe.tasks.setup import Setup, next_round


@dataclass(frozen=True)
class Play:
    """Play until the setup's budget is spent. A move is the key of one of the round's choices."""

    setup: Setup
    round: Round
    verdict: Verdict | None = None
    # The key of a miss.
    marked: str | None = None

    @property
    def is_done(self) -> bool:
        return self.setup.is_over(self.round)

    @property
    def right_move(self) -> str:
        return self.setup.rules.key(self.round, self.round.choice)

    @property
    def workings(self) -> list[Any]:
        """The arithmetic of every choice, the best first."""
        return [self.setup.rules.working(self.round, choice) for choice in self.round.choices]

    def after(self, move: str) -> "Play":
        choice = self.setup.choice_of(move, self.round)
        verdict = self.setup.rules.judge(self.round, choice)
        if not verdict.correct:
            return replace(self, verdict=verdict, marked=move)
        return Play(self.setup, next_round(self.round, choice), verdict)


@dataclass(frozen=True)
class Solve:
    """Split one word, or press on from a pause. A move is an attempt's key, with all its taps."""

    task: LongestMatch | CheapestPath | Pause
    key: str | None = None

    @cached_property
    def attempt(self) -> Attempt:
        return self.task.attempt(self.key or "")

    @property
    def is_done(self) -> bool:
        return self.key is not None and self.attempt.correct

    @property
    def right_move(self) -> str:
        return "" if isinstance(self.task, Pause) else self.task.solution.key

    def after(self, move: str) -> "Solve":
        self.task.attempt(move)  # to refuse a key that it never offered
        return Solve(self.task, move)
