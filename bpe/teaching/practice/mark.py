"""Mark: tap each letter that WordPiece writes with ##."""

from dataclasses import dataclass, replace

from bpe.engine.errors import InputError
from bpe.engine.wordpiece.rounds import Round
from bpe.tasks.cells import Cell, cells
from bpe.teaching.practice.tally import THAT_IS_ALL


@dataclass(frozen=True)
class Mark:
    """A move is THAT_IS_ALL or a place: "1-2" is the third letter of the second word."""

    opening: Round
    words: tuple[str, ...]
    found: tuple[str, ...] = ()
    last: str = ""

    @property
    def rows(self) -> dict[str, dict[str, Cell]]:
        """Each word's cells as WordPiece writes them, by their places."""
        symbols = {row.word: row.symbols for row in self.opening.rows}
        return {
            word: {
                f"{number}-{place}": cell
                for place, cell in enumerate(cells(symbols[word], self.opening.tokenizer))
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

    @property
    def is_done(self) -> bool:
        return self.last == THAT_IS_ALL and not self.left

    @property
    def right_move(self) -> str:
        return next(iter(self.left), THAT_IS_ALL)

    def after(self, move: str) -> "Mark":
        if move != THAT_IS_ALL and move not in self.places:
            raise InputError("That letter is not in these words. Tap one of their cells.")
        found = (*self.found, move) if move in self.left else self.found
        return replace(self, found=found, last=move)
