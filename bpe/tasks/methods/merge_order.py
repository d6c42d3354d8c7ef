"""A word's way through the merges, as frames to step through."""

from typing import NamedTuple

from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.bpe.trace import trace
from bpe.engine.symbols import Symbol, Word, to_symbols
from bpe.tasks.cells import Cell, MergeLine, cells, merge_line


class Frame(NamedTuple):
    merge: MergeLine | None
    fired: bool
    cells: list[Cell]


def frames(tokenizer: Tokenizer, word: str, *, fired_only: bool = False) -> list[Frame]:
    return [
        Frame(
            merge_line(step.rank, step.merge, tokenizer) if step.merge else None,
            step.fired,
            cells(step.symbols, tokenizer, step.merge if step.fired else None),
        )
        for step in trace(tokenizer, word, fired_only=fired_only)
    ]


def longest_match(word: str, tokenizer: Tokenizer) -> Word:
    """The split that takes the longest token from the left, again and again. It is not BPE."""
    rest = to_symbols(word, tokenizer.conventions)
    pieces: list[Symbol] = []
    while rest:
        lengths = range(len(rest), 1, -1)
        length = next((size for size in lengths if "".join(rest[:size]) in tokenizer.ids), 1)
        pieces.append("".join(rest[:length]))
        rest = rest[length:]
    return tuple(pieces)


def left_to_right(word: str, tokenizer: Tokenizer) -> Word:
    """The split that fuses the leftmost pair that has a merge, whatever its rank. It is not BPE."""
    known = {merge.pair for merge in tokenizer.merges}
    pieces: list[Symbol] = []
    for symbol in to_symbols(word, tokenizer.conventions):
        pieces.append(symbol)
        while tuple(pieces[-2:]) in known:
            pieces[-2:] = ["".join(pieces[-2:])]
    return tuple(pieces)
