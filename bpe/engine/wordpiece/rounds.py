"""WordPiece one round at a time, with the working shown."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import islice
from typing import NamedTuple

from bpe.engine.bpe.rounds import MergingRound, Row
from bpe.engine.by_hand import check_small, check_steps
from bpe.engine.conventions import Conventions
from bpe.engine.corpus import Corpus
from bpe.engine.methods import Options
from bpe.engine.symbols import Pair, Symbol
from bpe.engine.wordpiece.merges import (
    ScoredMerge,
    count_symbols,
    fuse,
    learn,
    score_pairs,
    to_symbols,
)
from bpe.engine.wordpiece.tokenizer import WordPieceTokenizer, alphabet_of


class PairScore(NamedTuple):
    """A pair's score as it is worked out: together / (left × right)."""

    together: int
    left: int
    right: int

    @property
    def value(self) -> Fraction:
        return Fraction(self.together, self.left * self.right) if self.together else Fraction(0)


@dataclass(frozen=True, eq=False)
class WordPieceRound(MergingRound):
    """The corpus after some merges, about to choose the next."""

    rows: tuple[Row, ...]
    tokenizer: WordPieceTokenizer
    previous: "WordPieceRound | None" = None

    @cached_property
    def symbol_counts(self) -> Counter[Symbol]:
        return count_symbols(self.words)

    @cached_property
    def scores(self) -> dict[Pair, Fraction]:
        """Every pair's score, in reading order."""
        return score_pairs(self.words)

    @cached_property
    def choices(self) -> list[Pair]:
        """Every pair, the top score first."""
        return sorted(self.scores, key=self.scores.__getitem__, reverse=True)

    @cached_property
    def winners(self) -> list[Pair]:
        """The pairs with the top score: several in a tie, none when no pair is left."""
        parts = self.symbol_counts
        # Floats are quicker, and whole numbers divide to the nearest one, so no winner is lost.
        rough = {
            pair: count / (parts[pair[0]] * parts[pair[1]]) for pair, count in self.counts.items()
        }
        top = max(rough.values(), default=0)
        exact = {pair: self.score(pair).value for pair in rough if rough[pair] == top}
        highest = max(exact.values(), default=0)
        return [pair for pair in exact if exact[pair] == highest]

    def score(self, pair: Pair) -> PairScore:
        return PairScore(
            self.counts[pair], self.symbol_counts[pair[0]], self.symbol_counts[pair[1]]
        )

    def after(self, pair: Pair) -> "WordPieceRound":
        """The round that follows once `pair` is fused, whether or not it won."""
        rows = self._rows_fused(pair, fuse)
        merges = (*self.tokenizer.merges, ScoredMerge(*pair, self.score(pair).value))
        return WordPieceRound(rows, replace(self.tokenizer, merges=merges), self)


def round_after(
    corpus: Corpus, conventions: Conventions, chosen: Iterable[Pair] = ()
) -> WordPieceRound:
    """The round that follows some chosen merges; with none, the first round."""
    check_small(corpus, "WordPiece")
    rows = tuple(Row(word, to_symbols(word), seen) for word, seen in corpus.items())
    return reduce(
        WordPieceRound.after,
        chosen,
        WordPieceRound(rows, WordPieceTokenizer(conventions, alphabet_of(corpus))),
    )


def train(
    corpus: Corpus, options: Options, on_round: Callable[[int, int], None] | None = None
) -> WordPieceTokenizer:
    """Learn merges until the budget is spent.

    `on_round` is told how many rounds are done, and how many there can be.
    """
    opening = round_after(corpus, options.conventions, options.start)
    merges = list(opening.tokenizer.merges)
    allowed = options.budget.merges_allowed(len(opening.tokenizer.alphabet), chosen=len(merges))
    characters = sum(map(len, corpus))
    # Each merge closes a seam, so there cannot be more merges than seams.
    seams = characters - len(corpus)
    rounds = seams if allowed is None else min(allowed, seams)
    check_steps(rounds, characters, "WordPiece", "Ask for fewer merges.")
    for merge in islice(learn(opening.words), rounds - len(merges)):
        merges.append(merge)
        if on_round:
            on_round(len(merges), rounds)
    return replace(opening.tokenizer, merges=tuple(merges), special=options.special)
