"""Choose one of a few options."""

from dataclasses import dataclass, replace

from bpe.engine.errors import InputError
from bpe.tasks.model import Board, Move, answer


@dataclass(frozen=True)
class MultipleChoice(Board):
    """Options are keys, and a move is one of them. Their words are in the template that asks."""

    kind, is_revisable = "choice", True
    options: tuple[str, ...]
    right: tuple[str, ...]
    chosen: str = ""

    @property
    def is_done(self) -> bool:
        return bool(self.chosen)

    @property
    def choices(self) -> list[Move]:
        return list(map(answer, self.options))

    def read(self, move: Move) -> Move:
        if move not in self.choices:
            raise InputError("Choose one of the answers first.")
        return move

    def is_right(self, move: Move) -> bool:
        return move.text in self.right

    def after(self, move: Move) -> "MultipleChoice":
        return replace(self, chosen=move.text)
