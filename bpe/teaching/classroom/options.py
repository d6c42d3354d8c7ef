"""Ballots with lettered options: a word's splits, or the answers to a question of the quiz."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from bpe.engine.errors import InputError
from bpe.tasks.methods.protocol import Choice, Splitter
from bpe.tasks.mistakes import Mistake
from bpe.teaching.quiz.question import Option, Question


@dataclass(frozen=True)
class _Lettered:
    """A choice is a letter alone: ("B",) is the second option."""

    number: int

    @property
    def rights(self) -> Sequence[bool]:
        """Whether each option is right."""
        raise NotImplementedError

    @property
    def choices(self) -> list[Choice]:
        return [(letter,) for letter in ascii_uppercase[: len(self.rights)]]

    @property
    def winners(self) -> list[Choice]:
        return [choice for choice, right in zip(self.choices, self.rights, strict=True) if right]

    @property
    def choice(self) -> Choice:
        return self.winners[0]

    def labels(self, choice: Choice) -> Choice:
        return choice

    def choice_of(self, key: str) -> Choice:
        if (key,) not in self.choices:
            raise InputError("That is not one of the options. Tap one of them.")
        return (key,)


@dataclass(frozen=True)
class SplitBallot(_Lettered):
    task: Splitter
    # Complete attempts at the task.
    attempts: Sequence[Any]

    kind = "split"

    @property
    def rights(self) -> list[bool]:
        return [attempt.correct for attempt in self.attempts]

    @property
    def answer(self) -> str:
        return "·".join(cell.label for cell in self.option(self.choice).cells)

    def option(self, choice: Choice) -> Any:
        return self.attempts[self.choices.index(choice)]

    def mistake(self, choice: Choice) -> Mistake | None:
        diagnosis = self.option(choice).diagnosis
        return diagnosis.mistake if diagnosis else None


@dataclass(frozen=True)
class QuestionBallot(_Lettered):
    question: Question

    kind = "question"

    @property
    def rights(self) -> list[bool]:
        return [option.is_right for option in self.question.options]

    @property
    def answer(self) -> str:
        return self.option(self.choice).text.replace("`", "")

    def option(self, choice: Choice) -> Option:
        return self.question.options[self.choices.index(choice)]

    def mistake(self, choice: Choice) -> None:
        """A wrong option has its own explanation, which may name several mistakes."""
