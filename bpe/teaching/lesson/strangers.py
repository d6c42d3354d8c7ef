"""Words that training never saw: the pieces they fall back on, and the letters those hide."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.bpe.training import train
from bpe.engine.budget import Budget
from bpe.engine.conventions import Conventions
from bpe.tasks.cells import Cell
from bpe.tasks.setup import CLASSIC_CORPUS


class HiddenLetter(NamedTuple):
    """A word's tokens, and how often a letter stands among them as a token of its own."""

    cells: list[Cell]
    letter_id: int
    in_word: int
    in_sight: int


@cache
def classic_on_bytes() -> Tokenizer:
    """The classic corpus, trained from all 256 bytes in place of its own ten characters."""
    return train(CLASSIC_CORPUS, Conventions(alphabet="bytes"), Budget())


def spelling(word: str, letter: str, cut: Callable[[str], list[Cell]]) -> HiddenLetter:
    tokens, letter_id = cut(word), cut(letter)[0].id
    in_sight = sum(cell.id == letter_id for cell in tokens)
    return HiddenLetter(tokens, letter_id, word.count(letter), in_sight)
