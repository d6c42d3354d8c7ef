"""Tap each letter that WordPiece writes with ##."""

from dataclasses import dataclass, replace
from functools import cached_property

from bpe.engine.errors import InputError
from bpe.tasks.cells import Cell, cells
from bpe.tasks.kinds.pick import RoundBoard
from bpe.tasks.kinds.tally import THAT_IS_ALL
from bpe.tasks.model import Move, answer


@dataclass(frozen=True)
class Marks(RoundBoard):
    """A move is THAT_IS_ALL or a place: "1-2" is the third letter of the second word."""

    kind = "marks"
    words: tuple[str, ...]
    found: tuple[str, ...] = ()
    has_stopped: bool = False

    @property
    def is_done(self) -> bool:
        return self.has_stopped

    @property
    def choices(self) -> list[Move]:
        return [*map(answer, self.places), THAT_IS_ALL]

    @property
    def solution(self) -> Move:
        return answer(self.left[0]) if self.left else THAT_IS_ALL

    def read(self, move: Move) -> Move:
        if move not in self.choices:
            raise InputError("That letter is not in these words. Tap one of their cells.")
        return move

    def is_right(self, move: Move) -> bool:
        return not self.left if move == THAT_IS_ALL else self.places[move.text].is_inside

    def after(self, move: Move) -> "Marks":
        if move == THAT_IS_ALL:
            return replace(self, has_stopped=True)
        return replace(self, found=tuple(dict.fromkeys((*self.found, move.text))))

    @cached_property
    def rows(self) -> dict[str, dict[str, Cell]]:
        """Each word's cells as WordPiece writes them, by their places."""
        symbols = {row.word: row.symbols for row in self.round.rows}
        return {
            word: {
                f"{number}-{place}": cell
                for place, cell in enumerate(cells(symbols[word], self.round.tokenizer))
            }
            for number, word in enumerate(self.words)
        }

    @property
    def places(self) -> dict[str, Cell]:
        return {place: cell for row in self.rows.values() for place, cell in row.items()}

    @property
    def left(self) -> list[str]:
        inside = (place for place, cell in self.places.items() if cell.is_inside)
        return [place for place in inside if place not in self.found]
