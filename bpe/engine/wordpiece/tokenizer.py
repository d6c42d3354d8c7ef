"""A trained WordPiece tokenizer. Its merges only say where its vocabulary came from."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bpe.engine.by_hand import VocabularyTokenizer
from bpe.engine.symbols import INSIDE, Symbol, Word
from bpe.engine.wordpiece.merges import ScoredMerge, longest_match, to_symbols


class Try(NamedTuple):
    """Is word[start:end], written `token`, in the vocabulary? `settled` came before it."""

    settled: Word
    start: int
    end: int
    token: Symbol
    fits: bool


def trace(
    word: str, vocabulary: Container[Symbol], mark: str = INSIDE, longest: int = 100
) -> list[Try]:
    """Every try, in order. If the last does not fit, the whole word is unknown.

    A real model's vocabulary has the mark as text: give it `mark="##"`. No try has more than
    `longest` characters.
    """
    tries: list[Try] = []
    settled: Word = ()
    start, end = 0, min(len(word), longest)
    while start < end:
        token = (mark if start else "") + word[start:end]
        tries.append(Try(settled, start, end, token, token in vocabulary))
        if token in vocabulary:
            settled, start, end = (*settled, token), end, min(len(word), end + longest)
        else:
            end -= 1
    return tries


UNKNOWN_WORD = "[UNK]"


def alphabet_of(words: Iterable[str]) -> tuple[Symbol, ...]:
    """The symbols that training starts from, in id order: those that begin a word come first."""
    symbols = {symbol for word in words for symbol in to_symbols(word)}
    return tuple(sorted(symbols, key=lambda symbol: (len(symbol), symbol)))


@dataclass(frozen=True)
class WordPieceTokenizer(VocabularyTokenizer):
    alphabet: tuple[Symbol, ...]
    merges: tuple[ScoredMerge, ...] = ()

    unknown_token = UNKNOWN_WORD

    @cached_property
    def vocabulary(self) -> tuple[Symbol, ...]:
        return tuple(dict.fromkeys((*self.alphabet, *(merge.symbol for merge in self.merges))))

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.vocabulary))

    def after(self, merges: int) -> "WordPieceTokenizer":
        """The tokenizer as it stood after its first few merges."""
        return replace(self, merges=self.merges[:merges])

    def split_word(self, word: str) -> Word:
        """Split by longest match. A word that fails stays whole, and its one token is [UNK]."""
        return longest_match(word, self.ids, longest=self.longest) or (word,)

    def join(self, symbols: list[Symbol]) -> str:
        """Where the split dropped whitespace, a symbol that begins a word gets a space."""
        gap = " " if self.conventions.split == "words" else ""
        spaced = (symbol[1:] if symbol[0] == INSIDE else gap + symbol for symbol in symbols)
        return "".join(spaced).removeprefix(gap)
