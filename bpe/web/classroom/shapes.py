"""The plain numbers from which static/classroom/projector-board.css sizes a board.

A length is counted in cells of one Latin letter each.
"""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from bpe.engine.symbols import visible
from bpe.tasks.cells import Cell, cells
from bpe.tasks.setup import Setup, first_round
from bpe.web.classroom import blueprint

# At full size, the stage holds six rows of this length. WordPiece's rows have counts under them,
# and Unigram's have a price list, so theirs are smaller.
_FULL_ROWS = 6
_FULL_LENGTH = {"bpe": 17.5, "wordpiece": 23, "unigram": 26}
# A wide panel leaves this share of the stage.
_BESIDE_A_WIDE_PANEL = 0.7


class Shape(NamedTuple):
    columns: int
    # The number of rows in a column, and the length of the longest with its word and its count.
    rows: int
    length: float
    has_wide_panel: bool
    is_shrunk: bool


@blueprint.app_template_global()
@lru_cache(maxsize=128)
def shape_of(setup: Setup) -> Shape:
    """Words are measured letter by letter, so the shape stays the same throughout a run."""
    opening, full_length = first_round(setup), _FULL_LENGTH[setup.method]
    lines = opening.rows
    spelled = (line.word if setup.method == "unigram" else line.symbols for line in lines)
    length = (
        max(row_length(cells(symbols, opening.tokenizer)) for symbols in spelled)
        + min(3.6, 0.5 + 0.3 * max(3, *(letters(visible(line.word)) for line in lines)))
        + 0.36 * (2 + max(len(f"{line.seen:,}") for line in lines))
    )

    def crowding(columns: int, width: float = 1) -> float:
        """How many times too large the board would be at full size."""
        down = ceil(len(lines) / columns) / _FULL_ROWS
        return max(1, down, columns * length / (full_length * width))

    wide = min((crowding(columns, _BESIDE_A_WIDE_PANEL), columns) for columns in (1, 2, 3))
    least, columns = best = min((crowding(columns), columns) for columns in (1, 2, 3))
    if has_wide_panel := wide[0] <= best[0]:
        columns = wide[1]
    return Shape(columns, ceil(len(lines) / columns), round(length, 1), has_wide_panel, least > 1)


@blueprint.app_template_filter()
def row_length(row: Iterable[Cell]) -> float:
    """WordPiece's ## is set as narrow as one letter, and the tag "unknown" as wide as two."""
    widths = (max(letters(cell.label) - cell.is_inside, 2 * cell.unknown) for cell in row)
    return sum(0.25 + 0.75 * width for width in widths)


@blueprint.app_template_filter()
def letters(text: str) -> float:
    """A text's width in Latin letters. Other scripts come in any font, so they get more room."""
    return sum(
        1 if sign < "\u0250" or sign in "‹›" else 2.2 if _is_wide(sign) else 1.5 for sign in text
    )


def _is_wide(sign: str) -> bool:
    return unicodedata.east_asian_width(sign) in "WF"
