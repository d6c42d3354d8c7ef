"""A task with nothing to get wrong."""

from dataclasses import dataclass

from bpe.tasks.methods.protocol import Round


@dataclass(frozen=True)
class Pause:
    """The learner looks at a round, and presses on. It is its own attempt, and right at once."""

    kind: str
    round: Round

    key = ""
    is_complete = correct = True
    diagnosis = None

    @property
    def task(self) -> "Pause":
        return self

    def attempt(self, key: str = "") -> "Pause":
        return self
