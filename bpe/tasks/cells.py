"""Symbols as the cells that every figure is drawn from."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bpe.engine.bpe.merges import Merge
from bpe.engine.bpe.rounds import Round
from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.labels import label, visible
from bpe.engine.methods import AnyTokenizer
from bpe.engine.symbols import INSIDE, Pair, Symbol
from bpe.engine.wordpiece.merges import Merge as ScoredMerge
from bpe.engine.wordpiece.rounds import Round as ScoredRound


class Cell(NamedTuple):
    token: str
    label: str
    id: int
    merged: bool
    unknown: bool
    # Whether the newest merge made it.
    newest: bool = False
    # Whether its label begins with WordPiece's mark.
    is_inside: bool = False
    # A number to show under it, such as its count.
    note: str = ""


def cells(
    symbols: Iterable[Symbol], tokenizer: AnyTokenizer, newest: Merge | ScoredMerge | None = None
) -> list[Cell]:
    """One cell a symbol. Those that `newest` made are marked, so that they can fuse."""
    alphabet, ids, made = set(tokenizer.alphabet), tokenizer.ids, newest and newest.symbol
    return [
        Cell(
            token=tokenizer.token(symbol),
            label=label(symbol, tokenizer.conventions),
            id=tokenizer.id_of(symbol),
            merged=symbol in ids and symbol not in alphabet,
            unknown=symbol not in ids,
            newest=symbol == made,
            is_inside=symbol.startswith(INSIDE),
        )
        for symbol in symbols
    ]


def text_cells(text: str, tokenizer: AnyTokenizer) -> list[Cell]:
    """The tokens of a text."""
    return cells(tokenizer.split(text), tokenizer)


def labels(pair: Pair, tokenizer: AnyTokenizer) -> tuple[str, str]:
    return label(pair[0], tokenizer.conventions), label(pair[1], tokenizer.conventions)


class MergeLine(NamedTuple):
    """A merge as it is listed: e + s → es, 9."""

    rank: int
    left: str
    right: str
    result: str
    frequency: int


def merge_line(rank: int, merge: Merge, tokenizer: Tokenizer) -> MergeLine:
    result = label(merge.symbol, tokenizer.conventions)
    return MergeLine(rank, *labels(merge.pair, tokenizer), result, merge.frequency)


def merge_lines(tokenizer: Tokenizer) -> list[MergeLine]:
    return [merge_line(rank, merge, tokenizer) for rank, merge in enumerate(tokenizer.merges, 1)]


PairRound = Round | ScoredRound


class BoardRow(NamedTuple):
    word: str
    label: str
    seen: int
    cells: list[Cell]
    seams: list[str]


def seam_key(pair: Pair, current: PairRound) -> str:
    """A pair's name in a form. Ids survive any form encoding; line ends and the marker do not."""
    id_of = current.tokenizer.id_of
    return f"{id_of(pair[0])}-{id_of(pair[1])}"


@lru_cache(maxsize=256)
def board_rows(current: PairRound) -> list[BoardRow]:
    tokenizer = current.tokenizer
    newest = tokenizer.merges[-1] if tokenizer.merges else None
    symbols = list({symbol for row in current.rows for symbol in row.symbols})
    cell_of = dict(zip(symbols, cells(symbols, tokenizer, newest), strict=True))
    return [
        BoardRow(
            row.word,
            visible(row.word),
            row.seen,
            [cell_of[symbol] for symbol in row.symbols],
            [seam_key(pair, current) for pair in pairwise(row.symbols)],
        )
        for row in current.rows
    ]
