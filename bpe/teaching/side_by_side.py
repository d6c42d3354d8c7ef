"""One corpus under all three methods, each trained to the same vocabulary size."""

from dataclasses import dataclass, replace
from functools import cached_property

from bpe import limits
from bpe.engine.errors import InputError
from bpe.engine.methods import METHODS, Budget, Method
from bpe.tasks.cells import Cell, cells, text_cells
from bpe.tasks.methods.longest_match import new_words
from bpe.tasks.methods.protocol import AnyRound
from bpe.tasks.setup import CLASSIC_SETUP, Setup, first_round, playable_setup


@dataclass(frozen=True)
class Column:
    """Where a program ends in one method's game."""

    setup: Setup
    last: AnyRound

    @property
    def size(self) -> int:
        return len(self.last.tokenizer.vocabulary)

    @property
    def learned(self) -> list[Cell]:
        """The vocabulary without its single characters."""
        tokenizer = self.last.tokenizer
        return [cell for cell in cells(tokenizer.vocabulary, tokenizer) if cell.merged]

    def split(self, text: str) -> list[Cell]:
        return text_cells(text, self.last.tokenizer)

    def split_word(self, word: str) -> list[Cell]:
        """A word of the corpus, which is never cut again, even if it holds a space."""
        return cells(self.last.tokenizer.split_word(word), self.last.tokenizer)

    @cached_property
    def length(self) -> int:
        """The corpus's length in tokens. Longest match can differ from the last round's rows."""
        split = self.last.tokenizer.split_word
        return sum(len(split(word)) * seen for word, seen in self.setup.words)

    @cached_property
    def is_playable(self) -> bool:
        """Whether the size leaves something to merge or to prune."""
        setup = self.setup
        try:
            playable_setup(
                setup.corpus, setup.conventions, setup.budget, setup.method, setup.start_pieces
            )
        except InputError:
            return False
        return True


def sizes(base: Setup) -> range:
    """The vocabulary sizes on offer, from the characters alone to every word being one token."""
    characters = len(first_round(base).tokenizer.alphabet)
    marked = len(first_round(replace(base, method="wordpiece")).tokenizer.alphabet)
    seams = sum(len(word) - 1 for word in base.corpus)
    return range(characters, min(marked + seams, characters + limits.SIDE_BY_SIDE_TOKENS) + 1)


def usual_size(base: Setup) -> int:
    """WordPiece's alphabet plus one token for each word, if Unigram can start from so many."""
    marked = len(first_round(replace(base, method="wordpiece")).tokenizer.alphabet)
    return min(marked + len(base.words), _largest_start(base), sizes(base)[-1])


def usual_word(base: Setup) -> str:
    """A word to try, which the corpus does not hold."""
    if base.words == CLASSIC_SETUP.words:
        return "lowest"
    opening = first_round(replace(base, method="wordpiece"))
    return new_words(tuple(base.corpus), opening.tokenizer, base.is_new_word)[0]


def columns(base: Setup, size: int) -> list[Column]:
    """Each method as near to the size as it can come. `base` gives the words and the split."""
    setups = [_at_size(base, method, size) for method in METHODS]
    return [Column(setup, setup.last_round()) for setup in setups]


def _at_size(base: Setup, method: Method, size: int) -> Setup:
    setup = replace(base, method=method)
    if method != "unigram":
        alphabet = first_round(setup).tokenizer.alphabet
        return replace(setup, budget=Budget(vocab_size=max(size, len(alphabet))))
    # Unigram only ever prunes, so where its game's start is too small it takes a board's largest.
    setup = replace(setup, budget=Budget(vocab_size=size))
    if len(first_round(setup).unswept.tokenizer.pieces) <= size:
        return replace(setup, start_pieces=_largest_start(base))
    return setup


def _largest_start(base: Setup) -> int:
    return len(first_round(base).tokenizer.alphabet) + limits.GAME_PIECES
