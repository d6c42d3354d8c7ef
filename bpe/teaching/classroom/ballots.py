"""What a hall can vote on. Each kind has its macros in templates/classroom/ballots/."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Protocol

from bpe.engine.conventions import Conventions
from bpe.engine.labels import label
from bpe.engine.symbols import Symbol
from bpe.tasks.kinds.pick import Pick, guess
from bpe.tasks.methods.protocol import Choice, Round
from bpe.tasks.mistakes import Mistake
from bpe.tasks.model import Verdict
from bpe.tasks.setup import Setup


class Ballot(Protocol):
    @property
    def number(self) -> int:
        """Its place in the class, from 1. Votes are stored under it."""

    @property
    def choices(self) -> Sequence[Choice]: ...

    @property
    def winners(self) -> Sequence[Choice]: ...

    @property
    def choice(self) -> Choice:
        """The winner that the class goes on with, unless the instructor picks another."""

    @property
    def answer(self) -> str:
        """In plain text, for a spreadsheet."""

    def labels(self, choice: Choice) -> tuple[str, ...]: ...

    def choice_of(self, key: str) -> Choice:
        """The choice that a phone's button names."""

    def mistake(self, choice: Choice) -> Mistake | None: ...


@dataclass(frozen=True)
class RoundBallot:
    """A round of training under any method: which pair fuses, or which piece goes?"""

    number: int
    setup: Setup
    round: Round

    kind = "round"

    @property
    def choices(self) -> Sequence[Choice]:
        return self.round.choices

    @property
    def winners(self) -> Sequence[Choice]:
        return self.round.winners

    @property
    def choice(self) -> Choice:
        return self.round.choice

    @property
    def answer(self) -> str:
        shown = _labeller(self.setup.conventions)
        return " or ".join(" + ".join(map(shown, winner)) for winner in self.winners)

    def labels(self, choice: Choice) -> tuple[str, ...]:
        return tuple(map(_labeller(self.setup.conventions), choice))

    def key(self, choice: Choice) -> str:
        return self.setup.rules.key(self.round, choice)

    def choice_of(self, key: str) -> Choice:
        return self.setup.choice_of(key, self.round)

    def mistake(self, choice: Choice) -> Mistake | None:
        found = self.setup.rules.diagnose(self.round, choice)
        return found.mistake if found else None

    def working(self, choice: Choice) -> Any:
        return self.setup.rules.working(self.round, choice)

    def judge(self, choice: Choice) -> Verdict:
        return Verdict(Pick(self.setup, chosen=self.round.chosen), guess(choice))

    @property
    def workings(self) -> list[Any]:
        """Every choice's: the winners in their order, then the rest from the best."""
        return [self.working(choice) for choice in dict.fromkeys([*self.winners, *self.choices])]

    @property
    def last_verdict(self) -> Verdict | None:
        """On the choice that led here."""
        *before, last = self.round.chosen or [()]
        return Verdict(Pick(self.setup, chosen=tuple(before)), guess(last)) if last else None


@lru_cache(maxsize=8)
def _labeller(conventions: Conventions) -> Callable[[Symbol], str]:
    """A long class names the same symbols in round after round."""
    return lru_cache(maxsize=2048)(partial(label, conventions=conventions))


def ballot_on(setup: Setup, current: Round) -> RoundBallot:
    return RoundBallot(current.number, setup, current)
