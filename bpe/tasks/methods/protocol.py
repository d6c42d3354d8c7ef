"""The little that a game, a projector, a vote or a sheet needs from a method.

round    the corpus at one moment of training, about to make a choice
choice   a pair to fuse, or a piece to prune; its key is its name in a form
working  the arithmetic behind a choice
task     something to do on one word, such as splitting it
attempt  a task, and how far a learner has come with it
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from bpe.engine.bpe.rounds import Row
from bpe.engine.methods import AnyTokenizer
from bpe.engine.symbols import Symbol

if TYPE_CHECKING:
    from bpe.tasks.setup import Setup

Choice = tuple[Symbol, ...]


class Round(Hashable, Protocol):
    @property
    def number(self) -> int:
        """From 1."""

    @property
    def rows(self) -> Sequence[Row]:
        """Each word as it is cut now."""

    @property
    def length(self) -> int:
        """The whole corpus, in tokens."""

    @property
    def tokenizer(self) -> AnyTokenizer: ...

    @property
    def previous(self) -> Self | None: ...

    @property
    def chosen(self) -> tuple[Choice, ...]:
        """The choices that led here."""

    @property
    def choices(self) -> Sequence[Choice]:
        """All that can be chosen, the best first."""

    @property
    def winners(self) -> Sequence[Choice]:
        """The right choices: several in a tie."""

    @property
    def choice(self) -> Choice:
        """The winner that a program takes."""

    def after(self, choice: Any) -> Self:
        """The round that follows any of the choices, right or wrong."""

    def history(self) -> Sequence[Self]:
        """Every round from the first to this one."""


class Mistake(Protocol):
    """A misconception. As a string it is its stable key."""

    @property
    def description(self) -> str: ...


class Diagnosis(Protocol):
    @property
    def misconception(self) -> Mistake: ...


class Verdict(Protocol):
    @property
    def correct(self) -> bool: ...

    @property
    def diagnosis(self) -> Diagnosis | None: ...


class Attempt(Verdict, Protocol):
    """It is judged only once it is complete."""

    @property
    def task(self) -> "Task": ...

    @property
    def key(self) -> str: ...

    @property
    def is_complete(self) -> bool: ...


class Task(Protocol):
    @property
    def kind(self) -> str:
        """The name of its macros' file in templates/methods/."""

    def attempt(self, key: str = "") -> Attempt:
        """What a button's value says. It holds all the taps so far, so nothing need be stored."""


class SplitTask(Task, Protocol):
    """The task of splitting one word."""

    @property
    def word(self) -> str: ...

    @property
    def solution(self) -> Attempt: ...

    @property
    def lures(self) -> Mapping[Any, Attempt]:
        """The wrong answer that each misconception gives here."""


R = TypeVar("R", bound=Round)


class Rules(Protocol[R]):
    """Each method is a module with these functions, and a file of macros that draws the results."""

    @property
    def MISCONCEPTIONS(self) -> Sequence[Mistake]:  # noqa: N802
        """All that `diagnose` can name."""

    def first_round(self, setup: "Setup") -> R: ...

    def check(self, setup: "Setup", opening: R) -> None:
        """Refuse a setup that gives this method nothing to play."""

    def rounds_allowed(self, setup: "Setup", opening: R) -> int | None:
        """The number of rounds that the budget gives, where that is known beforehand."""

    def has_a_choice(self, setup: "Setup", current: R) -> bool:
        """False when there is nothing left to ask, whatever the number of rounds."""

    def key(self, current: R, choice: Any, /) -> str: ...

    def typed_choice(self, left: str, right: str, current: R) -> Choice:
        """What was typed into two boxes. It need not be among the round's choices."""

    def working(self, current: R, choice: Any, /) -> Any:
        """For the macros. Its `figure` is the result as it is written: 9, 1/20 or 35.3."""

    def judge(self, current: R, choice: Any, /) -> Verdict: ...

    def diagnose(self, current: R, choice: Any, /) -> Diagnosis | None:
        """The verdict's diagnosis alone. It is quick enough for every vote of a hall."""

    def tasks(self, setup: "Setup", current: R) -> Sequence[Task]:
        """What a game asks on reaching a round, before its choice."""

    def to_step_through(self, setup: "Setup") -> AnyTokenizer:
        """The tokenizer that the stepper shows for a setup."""

    def frames(self, tokenizer: Any, word: str, /) -> Sequence[Any]:
        """A word's way to its tokens, for the stepper."""

    def brief_frames(self, tokenizer: Any, word: str, /) -> Sequence[Any]:
        """The same, without any that a hall would only have to sit through."""
