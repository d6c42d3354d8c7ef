"""Unigram on paper: cheapest paths, one pruning, and a new word.

A pruning changes every cost, and a second price list would give the first answer away. So a sheet
has one round. Its key adds the costs as they are printed, in tenths, as a student does.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from bpe.engine.labels import visible
from bpe.engine.symbols import Symbol
from bpe.engine.unigram.rounds import Round as Priced
from bpe.engine.unigram.trace import best_split, trace
from bpe.tasks.generated.puzzles import Puzzle
from bpe.tasks.generated.words import english
from bpe.tasks.methods.cheapest_path import Arc, CheapestPath, shown_costs
from bpe.tasks.methods.unigram import Piece, Round, price_list
from bpe.tasks.setup import Setup
from bpe.teaching.worksheets.sheet import Sheet, new_among

_LONGEST_NEW_WORD, _WORDS_TRIED = 7, 12
_LINES_ON_A_PAGE = 15


class Path(NamedTuple):
    """A word's cheapest path by the printed costs."""

    word: str
    seen: int
    path: list[Arc]

    @property
    def tenths(self) -> int:
        return sum(arc.tenths for arc in self.path)


class Worth(NamedTuple):
    """Each word that is dearer without a piece: its path with the piece, and without."""

    label: str
    detours: list[tuple[Path, Path]]
    is_right: bool

    @property
    def tenths(self) -> int:
        return sum(old.seen * (new.tenths - old.tenths) for old, new in self.detours)


class UnigramSheet(Sheet):
    most_rounds = 1

    def __init__(
        self, setup: Setup, rounds: tuple[Round, ...], new_word: str, number: int | None = None
    ) -> None:
        super().__init__(setup, rounds, new_word, number)
        # This refuses a word with a letter that has no cost.
        self.split = CheapestPath(self.priced.tokenizer, new_word)

    @staticmethod
    def word_for(setup: Setup, rounds: Sequence[Round]) -> str:
        """A real word if the letters spell one, above all one where a shortcut goes wrong."""
        priced, words = _printed(rounds), list(setup.corpus)
        letters = set("".join(words))
        real = [word for word in english(_LONGEST_NEW_WORD) if letters.issuperset(word)]
        spliced = [a[:4] + b[-3:] for a in words[:6] for b in words[:6]]

        def pieces_in(word: str) -> int:
            return sum(piece in word for piece in priced.removable)

        def interest(task: CheapestPath) -> tuple[bool, bool, bool]:
            is_cut = 1 < len(task.solution.path) < len(task.word)
            return is_cut, task.word in real, bool(task.lures)

        new = new_among(setup, dict.fromkeys(real + spliced))
        new.sort(key=lambda word: (word not in real or not pieces_in(word), -pieces_in(word)))
        return max(
            (CheapestPath(priced.tokenizer, w) for w in new[:_WORDS_TRIED]), key=interest
        ).word

    @classmethod
    def word_in(cls, puzzle: Puzzle) -> str:
        """The puzzle's own word is meant for the costs after pruning."""
        return cls.word_for(puzzle.setup, puzzle.rounds)

    @property
    def fits_a_page(self) -> bool:
        return len(self.setup.words) + len(self.priced.removable) <= _LINES_ON_A_PAGE

    @property
    def answers(self) -> object:
        return self.rounds[-1].chosen, self.new_word

    @property
    def _task(self) -> tuple[object, ...]:
        return *super()._task, self.priced.tokenizer.pieces

    @property
    def priced(self) -> Priced:
        return _printed(self.rounds)

    @property
    def price_list(self) -> list[Piece]:
        return price_list(self.priced)

    @cached_property
    def _prices(self) -> dict[Symbol, int]:
        return shown_costs(self.priced.tokenizer)

    @cached_property
    def paths(self) -> dict[str, Path]:
        return {word: _path(word, seen, self._prices) for word, seen in self.setup.words}

    @property
    def new_path(self) -> Path:
        return _path(self.new_word, 1, self._prices)

    @cached_property
    def worths(self) -> list[Worth]:
        """The least first. None if the corpus leaves no choice."""
        found = (
            self._worth(piece) for current in self.played for piece in current.priced.removable
        )
        return sorted(found, key=lambda worth: worth.tenths)

    def _worth(self, piece: Symbol) -> Worth:
        rest = {other: price for other, price in self._prices.items() if other != piece}
        holders = {word: old for word, old in self.paths.items() if piece in word}
        both = ((old, _path(word, old.seen, rest)) for word, old in holders.items())
        detours = [(old, new) for old, new in both if new.tenths > old.tenths]
        return Worth(visible(piece), detours, (piece,) in self.rounds[0].winners)


def _printed(rounds: Sequence[Round]) -> Priced:
    """Without the spare pieces, unless that leaves nothing to choose between."""
    return rounds[0].priced if rounds[1:] else rounds[0].unswept


def _path(word: str, seen: int, prices: Mapping[Symbol, int]) -> Path:
    arcs, start = [], 0
    for piece in best_split(trace(word, prices, unknown_cost=0)):
        arcs.append(Arc(start, start := start + len(piece), visible(piece), prices[piece]))
    return Path(visible(word), seen, arcs)
