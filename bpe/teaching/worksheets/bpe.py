"""BPE on paper: count pairs, merge, then replay the merges on a new word."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from math import ceil
from typing import NamedTuple

from bpe.engine.bpe.rounds import Round
from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.labels import label
from bpe.engine.symbols import sort_key, to_symbols
from bpe.tasks.cells import BoardRow, Cell, MergeLine, board_rows, labels, merge_lines
from bpe.tasks.generated.words import new_words
from bpe.tasks.methods.bpe import Working, count_table, working
from bpe.tasks.methods.merge_order import Frame, frames
from bpe.tasks.setup import CLASSIC_SETUP, Setup
from bpe.teaching.worksheets.sheet import Grid, Sheet, grid_for, new_among

_FEWEST_LINES = 10
_LINES_ON_A_PAGE = 18


class Solution(NamedTuple):
    """One round of the key."""

    merge: MergeLine
    winner: Working
    tied_with: list[tuple[str, str]]
    others: list[Working]
    rows_after: list[BoardRow]


class BpeSheet(Sheet):
    few = 10

    @staticmethod
    def word_for(setup: Setup, rounds: Sequence[Round]) -> str:
        return _new_word(setup, rounds[-1])

    @property
    def fits_a_page(self) -> bool:
        return self.grids[0].lines <= _LINES_ON_A_PAGE

    @property
    def tokenizer(self) -> Tokenizer:
        last: Round = self.rounds[-1]
        return last.tokenizer

    @property
    def rows(self) -> list[BoardRow]:
        return board_rows(self.rounds[0])

    @cached_property
    def merges(self) -> list[MergeLine]:
        return merge_lines(self.tokenizer)

    @property
    def symbol_order(self) -> list[str]:
        """The corpus's first symbols, as the tie rule orders them."""
        conventions = self.setup.conventions
        if conventions.word_end == "attached" and conventions.tie != "lowest-id":
            # In a dictionary's order, the marker is a letter of its own.
            conventions = replace(conventions, word_end="separate")
        symbols = {symbol for word in self.setup.corpus for symbol in to_symbols(word, conventions)}
        if conventions.tie == "lowest-id":
            ordered = sorted(symbols, key=self.tokenizer.id_of)
        else:
            ordered = sorted(symbols, key=lambda symbol: (sort_key(symbol, conventions), symbol))
        return [label(symbol, conventions) for symbol in ordered]

    @property
    def grids(self) -> list[Grid]:
        """With a place for every pair that their rounds will bring."""
        return [
            grid_for(rounds, (pair for each in rounds for pair in each.counts), 2, _FEWEST_LINES)
            for rounds in self.stretches
        ]

    @property
    def solutions(self) -> list[Solution]:
        return list(map(_solution, self.rounds, self.rounds[1:], self.merges))

    @cached_property
    def word_steps(self) -> list[Frame]:
        """The new word at the start, and after each merge that changes it."""
        return frames(self.tokenizer, self.new_word, fired_only=True)

    @property
    def word_tokens(self) -> list[Cell]:
        return self.word_steps[-1].cells


def _new_word(setup: Setup, last: Round) -> str:
    """An English word if one suits, or else the start of one word joined to the end of another."""
    if setup.words == CLASSIC_SETUP.words:
        return "lowest"
    words, tokenizer = setup.corpus, last.tokenizer
    spliced = [a[: ceil(len(a) / 2)] + b[len(b) // 2 :] for a, b in product(words, repeat=2)]
    real = list(filter(setup.is_new_word, new_words(last)))
    candidates = real or new_among(setup, (*spliced, max(words, key=len) * 2))
    splits = tokenizer.split_each(candidates)
    return max(candidates, key=lambda word: _worth(word, len(splits[word]), tokenizer))


def _worth(word: str, tokens: int, tokenizer: Tokenizer) -> tuple[bool, int]:
    """Merges should fire in a new word, and leave about three tokens."""
    return tokens < len(tokenizer.after(0).split_word(word)), -abs(tokens - 3)


def _solution(current: Round, after: Round, merge: MergeLine) -> Solution:
    winner = working(current, current.choice)
    tied = [labels(pair, current.tokenizer) for pair in current.winners if pair != current.choice]
    others = count_table(current)
    others.remove(winner)
    return Solution(merge, winner, tied, others, board_rows(after))
