"""WordPiece on paper: count symbols and pairs, score, merge, then split by longest match."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from bpe.engine.wordpiece.rounds import Round
from bpe.tasks.cells import BoardRow, Cell, board_rows, cells
from bpe.tasks.methods import longest_match, wordpiece
from bpe.tasks.methods.longest_match import LongestMatch
from bpe.tasks.setup import Setup
from bpe.teaching.worksheets.sheet import Grid, Sheet, grid_for

_LINES_ON_A_PAGE = 19


class Solution(NamedTuple):
    """One round of the key."""

    merge: wordpiece.MergeLine
    symbols: list[tuple[Cell, int]]
    # The winners first.
    workings: list[wordpiece.Working]
    winners: int
    rows_after: list[BoardRow]


class WordPieceSheet(Sheet):
    @staticmethod
    def word_for(setup: Setup, rounds: Sequence[Round]) -> str:
        return _new_words(setup, rounds[-1])[0]

    @property
    def fits_a_page(self) -> bool:
        return sum(grid.lines for grid in self.grids[0]) <= _LINES_ON_A_PAGE

    @property
    def _task(self) -> tuple[object, ...]:
        return *super()._task, self.setup.method

    @property
    def rows(self) -> list[BoardRow]:
        return board_rows(self.rounds[0])

    @cached_property
    def merges(self) -> list[wordpiece.MergeLine]:
        return wordpiece.merge_lines(self.rounds[-1].tokenizer)

    @property
    def grids(self) -> list[tuple[Grid, Grid]]:
        """One for the symbols' counts, and one for the pairs' scores."""
        return [
            (
                grid_for(rounds, (symbol for each in rounds for symbol in each.symbol_counts), 3),
                grid_for(rounds, (pair for each in rounds for pair in each.counts), 2),
            )
            for rounds in self.stretches
        ]

    @property
    def solutions(self) -> list[Solution]:
        return list(map(_solution, self.rounds, self.rounds[1:], self.merges))

    @cached_property
    def splits(self) -> list[LongestMatch]:
        """The new word and one that is unknown, in an order that does not tell which is which."""
        tokenizer = self.rounds[-1].tokenizer
        offered = self.setup.new_words or _new_words(self.setup, self.rounds[-1])
        unknown = [word for word in offered if LongestMatch(tokenizer, word).solution.gives_up]
        return [LongestMatch(tokenizer, word) for word in sorted({self.new_word, *unknown})]


def _new_words(setup: Setup, last: Round) -> tuple[str, ...]:
    return longest_match.new_words(tuple(setup.corpus), last.tokenizer, setup.is_new_word)


def _solution(current: Round, after: Round, merge: wordpiece.MergeLine) -> Solution:
    counts = current.symbol_counts
    symbols = list(zip(cells(counts, current.tokenizer), counts.values(), strict=True))
    workings = [wordpiece.working(current, pair) for pair in current.choices]
    return Solution(merge, symbols, workings, len(current.winners), board_rows(after))
