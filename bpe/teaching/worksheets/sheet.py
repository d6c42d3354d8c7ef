"""What a sheet is under any method: a few rounds to work on paper, and a new word to split."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import Any, ClassVar, NamedTuple

from bpe import limits
from bpe.engine.labels import visible
from bpe.tasks.generated.puzzles import Puzzle
from bpe.tasks.setup import Setup

# What one page has room for, and what a setup without a budget gets.
ROUNDS_PER_GRID = 5

_SPARE_PLACES = 2


class Grid(NamedTuple):
    """Room to count: a column for each round, and several pairs or symbols to a line."""

    rounds: list[int]
    lines: int
    across: int


@dataclass(frozen=True)
class Sheet:
    """Each method has a subclass, and macros in templates/worksheets/papers/."""

    setup: Setup
    # Item K is the corpus after K choices.
    rounds: tuple[Any, ...]
    new_word: str
    # Its place in a generated set.
    number: int | None = None

    most_rounds: ClassVar[int] = limits.HANDOUT_MERGES
    # So many can be generated without holding up a worker.
    few: ClassVar[int] = 1

    @staticmethod
    def word_for(setup: Setup, rounds: Sequence[Any]) -> str:
        """A new word that is worth splitting."""
        raise NotImplementedError

    @classmethod
    def word_in(cls, puzzle: Puzzle) -> str:
        return puzzle.new_word

    @property
    def fits_a_page(self) -> bool:
        raise NotImplementedError

    @property
    def answers(self) -> object:
        """What no two sheets of a set may share."""
        return self.rounds[-1].chosen

    @property
    def label(self) -> str:
        """Matches a sheet to its key: it changes with anything that changes the answers."""
        code = f"{zlib.crc32(ascii(self._task).encode()) % 0x10000:04X}"
        return f"{self.number}-{code}" if self.number else code

    @property
    def _task(self) -> tuple[object, ...]:
        return self.setup.words, vars(self.setup.conventions), len(self.rounds), self.new_word

    @property
    def played(self) -> tuple[Any, ...]:
        return self.rounds[:-1]

    @property
    def is_cut_short(self) -> bool:
        """Whether the setup's budget has more rounds than a sheet holds."""
        has_budget = self.setup.budget.merges or self.setup.budget.vocab_size
        return bool(has_budget) and not self.setup.is_over(self.rounds[-1])

    @property
    def word_label(self) -> str:
        return visible(self.new_word)

    @property
    def word_is_in_corpus(self) -> bool:
        """Only a word that the instructor typed can be."""
        return self.new_word.strip() in map(str.strip, self.setup.corpus)

    @property
    def stretches(self) -> list[tuple[Any, ...]]:
        """The rounds that each grid covers."""
        starts = range(0, len(self.played), ROUNDS_PER_GRID)
        return [self.played[start : start + ROUNDS_PER_GRID] for start in starts]


def new_among(setup: Setup, candidates: Iterable[str]) -> list[str]:
    """Those that are new words. If none is, one is made by repeating a letter of the corpus."""
    if found := list(filter(setup.is_new_word, candidates)):
        return found
    longest = max(setup.corpus, key=len)
    letter = max("".join(setup.corpus), key=lambda sign: (sign.isalnum(), not sign.isspace()))
    if letter.isspace():
        return [longest + letter]
    repeated = (start + letter * times for times in count(1) for start in (longest, letter))
    return [next(filter(setup.is_new_word, repeated))]


def grid_for(rounds: Sequence[Any], items: Iterable[object], across: int, fewest: int = 1) -> Grid:
    """With a place for each of the different items."""
    lines = max(fewest, ceil((len(set(items)) + _SPARE_PLACES) / across))
    return Grid([current.number for current in rounds], lines, across)
