"""A round laid out as rows of cells, with a seam between each two."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bpe.engine.bpe.rounds import Round
from bpe.engine.labels import visible
from bpe.engine.symbols import Pair
from bpe.engine.wordpiece.rounds import Round as ScoredRound
from bpe.teaching.cells import Cell, cells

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
