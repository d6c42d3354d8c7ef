"""The words and sentences that Part 1 works on, and the small figures made from them."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from bpe.engine.bpe.rounds import Round
from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.bpe.training import train
from bpe.engine.budget import Budget
from bpe.engine.conventions import Conventions
from bpe.engine.symbols import Pair
from bpe.tasks.cells import Cell
from bpe.tasks.methods.bpe import Working, working
from bpe.tasks.setup import CLASSIC_CORPUS

SPELLED_WORD = "strawberry"
COUNTED_LETTER = "r"

RARE_WORD = "unfriendliest"
NEAREST_WORD = "friend"
RARE_SENTENCE = f"{RARE_WORD.capitalize()} of all was the watre."

# A pair whose count collapses after the first merge of the classic run.
STALE_PAIR = ("w", "e")
# No word of the classic corpus holds a pair twice. This one does.
TWICE_WORD = "cocoa"
TWICE_CORPUS = {TWICE_WORD: 4, "coat": 3}
COLLAPSING_WORD = "newest"
EARLY_MERGES = 4

# After this many merges, longest match is right about the first word and wrong about the second.
REPLAYED_MERGES = 5
NEW_WORD, TRICKY_WORD = "lowest", "nest"

STRANGER = "Flibbertigibbet"
ACCENTED_WORD = "entrée"
TRANSLATIONS = {
    "english": "The children walk to school along the river every morning.",
    "german": "Die Kinder gehen jeden Morgen am Fluss entlang zur Schule.",
}

# Round 1 needs the weights, round 2 a recount, and round 3 both places in one word.
OWN_CORPUS = {"stop": 5, "star": 4, "top": 3, "tartar": 1}
OWN_MERGES = 3
OWN_WORD = "start"


def pairs_as_met(current: Round) -> dict[str, list[Working]]:
    """Each pair under the first word that holds it: l + o under "low", and not under "lower"."""
    first_word: dict[Pair, str] = {}
    for row in current.rows:
        for pair in pairwise(row.symbols):
            first_word.setdefault(pair, row.word)
    return {
        row.word: [working(current, pair) for pair, word in first_word.items() if word == row.word]
        for row in current.rows
    }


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
