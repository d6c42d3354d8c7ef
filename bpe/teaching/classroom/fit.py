"""How large cells can be on a projector. Lengths are pixels at 1280×720; the page scales them.

The measures are those of static/classroom/projector-board.css, which has a rule for each size.
"""

import math
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from bpe.engine.methods import Method
from bpe.tasks.cells import BoardRow, Cell, MergeLine, board_rows, cells
from bpe.tasks.methods import unigram
from bpe.tasks.setup import Setup, first_round

SIZES = (112, 96, 80, 72, 64, 56, 48, 42, 36, 32, 28, 24, 20, 18, 16, 14, 12, 10, 8, 6)
_LARGEST_ON_A_BOARD = 80

_BESIDE_A_WIDE_PANEL, _BESIDE_A_NARROW_PANEL = 672, 948
_GUTTER = 24
_ROUNDING, _ROUNDED_BELOW = 1.5, 32

# In ems of the cells' font.
_AROUND_A_CELL = 0.265
_UNKNOWN_TAG = 1.1
# WordPiece's ## is set this much narrower than two letters.
_SMALL_MARK = 0.62
_WORD_COLUMN, _WORD_LETTER = 2.9, 0.24
# In ems of their own font, which is half the cells' but shrinks below this size only with them.
_SEEN_DIGIT, _SEEN_SIZE = 0.58, 16

# A merge in the panel: its line's height, and the ems that the panel leaves for its text.
_MERGE_HEIGHT, _WRAPPED_HEIGHT, _MERGES_HEIGHT = 35.2, 30, 425
_EMS_IN_A_WIDE_PANEL, _EMS_IN_A_NARROW_PANEL = 16.5, 10
# A line of the heading and of the caption, whose letters are narrower than a cell's.
_EMS_IN_A_HEADING, _EMS_IN_A_CAPTION = 30, 56


class Fit(NamedTuple):
    size: int
    columns: int
    has_wide_panel: bool
    is_shrunk: bool


class _Layout(NamedTuple):
    """`widest` gives the rows at their widest in a run, so that the size never changes."""

    widest: Callable[..., Sequence[BoardRow]]
    height: int
    row_ems: float
    full_size: int


def _spelled_out(current: unigram.Round) -> list[BoardRow]:
    return [
        BoardRow(row.word, row.word, row.seen, cells(row.word, current.tokenizer), [])
        for row in current.rows
    ]


# WordPiece has a count under each cell, and Unigram a price list under the board.
_LAYOUTS: dict[Method, _Layout] = {
    "bpe": _Layout(board_rows, 480, 1.25, 64),
    "wordpiece": _Layout(board_rows, 480, 1.7, 48),
    "unigram": _Layout(_spelled_out, 325, 1.25, 42),
}


@lru_cache(maxsize=128)
def fit_board(setup: Setup) -> Fit:
    widest, height, row_ems, full_size = _LAYOUTS[setup.method]
    rows = widest(first_round(setup))
    longest_word = max(_text_width(row.label) for row in rows) / 0.6
    word_ems = min(_WORD_COLUMN, 0.4 + _WORD_LETTER * max(longest_word, 3))
    ems = word_ems + max(_row_width(row.cells) for row in rows)
    most_cells = max(len(row.cells) for row in rows)
    seen_ems = _SEEN_DIGIT * (1.8 + max(len(f"{row.seen:,}") for row in rows))

    def fits(size: int, width: int, columns: int) -> bool:
        across = size * ems + max(size / 2, min(size, _SEEN_SIZE)) * seen_ems
        # Small cells round their letters and borders up to whole pixels.
        across += _ROUNDING * most_cells if size < _ROUNDED_BELOW else 0
        down = size * row_ems * math.ceil(len(rows) / columns)
        return (across + _GUTTER) * columns <= width + _GUTTER and down <= height

    def largest(width: int, columns: int) -> int:
        return _first_size(lambda size: size <= _LARGEST_ON_A_BOARD and fits(size, width, columns))

    def best(width: int) -> Fit:
        columns = max((1, 2, 3), key=lambda columns: min(largest(width, columns), full_size))
        size = largest(width, columns)
        return Fit(size, columns, width == _BESIDE_A_WIDE_PANEL, size < full_size)

    wide, narrow = best(_BESIDE_A_WIDE_PANEL), best(_BESIDE_A_NARROW_PANEL)
    return wide if wide.size >= min(narrow.size, full_size) else narrow


def fit_row(cells: Sequence[Cell], width: int, largest: int) -> int:
    """The size at which one row of cells is no wider than `width`."""
    ems = _row_width(cells)
    return _first_size(lambda size: size <= largest and size * ems <= width)


def merges_in_view(
    lines: Sequence[MergeLine], has_wide_panel: bool, current: int | None = None
) -> Sequence[MergeLine]:
    """The most merges that show whole: the last, or the first that reach the `current` rank."""

    def height(line: MergeLine) -> float:
        parts = (line.left, line.right, line.result) if has_wide_panel else (line.left, line.right)
        room = _EMS_IN_A_WIDE_PANEL if has_wide_panel else _EMS_IN_A_NARROW_PANEL
        room -= _text_width(f"{line.rank}{line.frequency:,}")
        if _text_width("  ".join(parts)) <= room:
            return _MERGE_HEIGHT
        return _WRAPPED_HEIGHT * sum(math.ceil(_text_width(f"{p}  ") / max(room, 2)) for p in parts)

    def how_many(ordered: Iterable[MergeLine]) -> int:
        heights = takewhile(lambda down: down <= _MERGES_HEIGHT, accumulate(map(height, ordered)))
        return max(1, len(list(heights)))

    end = len(lines) if current is None else max(current, how_many(lines))
    return lines[:end][-how_many(lines[:end][::-1]) :]


def is_long_heading(text: str) -> bool:
    return _text_width(text) > _EMS_IN_A_HEADING


def is_long_caption(paragraphs: Iterable[str], has_warning: bool) -> bool:
    """Whether they would run past the caption's two lines, of which a warning takes one."""
    lines = sum(math.ceil(_text_width(text) / _EMS_IN_A_CAPTION) for text in paragraphs)
    return lines + has_warning > 2


def _first_size(fits: Callable[[int], bool]) -> int:
    return next(filter(fits, SIZES), SIZES[-1])


def _row_width(cells: Sequence[Cell]) -> float:
    return sum(
        max(_text_width(cell.label), _UNKNOWN_TAG if cell.unknown else 0)
        + _AROUND_A_CELL
        - _SMALL_MARK * cell.is_inside
        for cell in cells
    )


def _text_width(text: str) -> float:
    """In ems."""
    return sum(map(_sign_width, text))


def _sign_width(sign: str) -> float:
    """Generous beyond Latin, where the font is whichever the machine has."""
    if sign < "\u0250" or sign in "‹›":
        return 0.6
    return 1.3 if unicodedata.east_asian_width(sign) in "WF" else 0.9
