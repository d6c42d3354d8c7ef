"""WordPiece in its plainest form. The lesson shows this source as its code listing."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from bpe.engine.bpe.merges import count_pairs
from bpe.engine.symbols import INSIDE, Pair, Symbol, Word


class ScoredMerge(NamedTuple):
    """A pair that was fused, with the score that won it its place."""

    left: Symbol
    right: Symbol
    score: Fraction

    @property
    def pair(self) -> Pair:
        return self.left, self.right

    @property
    def symbol(self) -> Symbol:
        return self.left + self.right.removeprefix(INSIDE)


def to_symbols(word: str) -> Word:
    """A word's characters, all but the first marked as inside it: h ##u ##g."""
    return (word[0], *(INSIDE + character for character in word[1:]))


def count_symbols(words: Mapping[Word, int]) -> Counter[Symbol]:
    """Count symbols, each word as often as it was seen."""
    counts: Counter[Symbol] = Counter()
    for word, seen in words.items():
        for symbol in word:
            counts[symbol] += seen
    return counts


def score_pairs(words: Mapping[Word, int]) -> dict[Pair, Fraction]:
    """A pair's count, over the counts of its two parts multiplied."""
    parts = count_symbols(words)
    return {
        (left, right): Fraction(together, parts[left] * parts[right])
        for (left, right), together in count_pairs(words).items()
    }


def fuse(word: Word, pair: Pair) -> Word:
    """Join the pair wherever it stands, left to right, and drop the mark between the two."""
    fused: list[Symbol] = []
    for symbol in word:
        if fused and (fused[-1], symbol) == pair:
            fused[-1] += symbol.removeprefix(INSIDE)
        else:
            fused.append(symbol)
    return tuple(fused)


def learn(words: Mapping[Word, int]) -> Iterator[ScoredMerge]:
    """Score, pick the first top pair, fuse it, score again."""
    while scores := score_pairs(words):
        pair = max(scores, key=scores.__getitem__)
        yield ScoredMerge(*pair, scores[pair])
        words = {fuse(word, pair): seen for word, seen in words.items()}


def longest_match(
    word: str, vocabulary: Container[Symbol], mark: str = INSIDE, longest: int = 100
) -> Word | None:
    """Split a new word: take the longest token that fits, again and again. None if none does."""
    tokens: list[Symbol] = []
    start = 0
    while start < len(word):
        for end in range(min(len(word), start + longest), start, -1):
            if (token := (mark if start else "") + word[start:end]) in vocabulary:
                break
        else:
            return None
        tokens.append(token)
        start = end
    return tuple(tokens)
