"""An iframe's address, and the height that it needs where no script can measure it.

Heights are in pixels, for the tallest state in a frame 320 wide. A wider frame needs less.
"""

from math import ceil
from typing import NamedTuple

from bpe.engine.symbols import to_symbols
from bpe.tasks.methods.cheapest_path import CheapestPath
from bpe.tasks.methods.unigram import opening_paths
from bpe.tasks.setup import Setup, first_round
from bpe.web.game.setup_links import address, setup_query
from bpe.web.game.stepping import Stepper


class Frame(NamedTuple):
    address: str
    height: int


class _Room(NamedTuple):
    """A board is tallest when it shows a miss, and under it the hint that lists every choice."""

    fixed: int
    word: int
    further_line: int
    choice: int
    # How many cells the first line of a word holds, and each further line.
    cells: tuple[int, int]


_BOARDS = {
    "bpe": _Room(fixed=425, word=72, further_line=49, choice=24, cells=(6, 5)),
    "wordpiece": _Room(fixed=465, word=90, further_line=67, choice=24, cells=(5, 5)),
    "unigram": _Room(fixed=445, word=68, further_line=45, choice=25, cells=(6, 6)),
}
_STEPPER, _STEPPER_LINE, _STEPPER_CELLS, _ARC_LANE = 420, 75, 6, 48
# A path's sums grow with the word's letters. Each stretch has a line of cells under its arcs.
_PATH, _PATH_LETTER, _PATH_GROUND = 390, 20, 60


def board_frame(setup: Setup) -> Frame:
    room, opening = _BOARDS[setup.method], first_round(setup)
    choices = opening.unswept.removable if setup.method == "unigram" else opening.choices
    height = room.fixed + room.choice * len(choices)
    first, further = room.cells
    for word in setup.corpus:
        cells = len(to_symbols(word, setup.conventions))
        cells += setup.conventions.word_end != "none"  # the marker is as wide as two
        height += room.word + room.further_line * max(0, ceil((cells - first) / further))
    if setup.method == "unigram":
        height = max([height, *map(_path_height, opening_paths(opening.unswept))])
    return Frame(address("embed.play", setup_query(setup)), height)


def _path_height(task: CheapestPath) -> int:
    figure = sum(_ARC_LANE * len(each.lanes) + _PATH_GROUND for each in task.answer().stretches)
    return _PATH + _PATH_LETTER * len(task.word) + figure


def stepper_frame(view: Stepper) -> Frame:
    """It has a line to spare, for a longer word that a student types."""
    if view.method == "unigram":
        figure = _ARC_LANE * (1 + max(2, *(len(frame.lanes) for frame in view.frames)))
    else:
        cells = len(view.frames[0].cells) if view.method == "bpe" else len(view.word)
        figure = _STEPPER_LINE * ceil(cells / _STEPPER_CELLS)
    return Frame(address("embed.steps", view.query | {"word": view.word}), _STEPPER + figure)
