"""A trained Unigram tokenizer: pieces, each with its count."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import log
from typing import NamedTuple

from bpe.engine.by_hand import VocabularyTokenizer
from bpe.engine.symbols import Symbol, Word

# In `tokenizers` and SentencePiece, an unknown character costs this much more than any piece.
UNKNOWN_PENALTY = 10.0


class Way(NamedTuple):
    """A way to a place in a word: the best way to `start`, then one piece."""

    start: int
    piece: Symbol
    cost: float
    total: float


class Prefix(NamedTuple):
    """The ways to cover a word's first `end` characters, the longest last piece first."""

    end: int
    ways: list[Way]
    best: Way


def trace(
    word: str, costs: Mapping[Symbol, float], unknown_cost: float, longest: int = 100
) -> list[Prefix]:
    """The best way to each place in a word. For a real model, a cost is minus the file's score.

    A character that is no piece stands for itself, at `unknown_cost`.
    """
    places: list[Prefix] = []
    totals = [0.0]
    for end in range(1, len(word) + 1):
        ways = []
        for start in range(max(0, end - longest), end):
            piece = word[start:end]
            if piece in costs or len(piece) == 1:
                cost = costs.get(piece, unknown_cost)
                ways.append(Way(start, piece, cost, totals[start] + cost))
        places.append(Prefix(end, ways, min(ways, key=lambda way: way.total)))
        totals.append(places[-1].best.total)
    return places


def way_back(places: list[Prefix]) -> list[Way]:
    """The best path, found from the word's end: its last piece comes first."""
    path, end = [], len(places)
    while end:
        path.append(places[end - 1].best)
        end = path[-1].start
    return path


def best_split(places: list[Prefix]) -> Word:
    return tuple(way.piece for way in reversed(way_back(places)))


# With no more decimals than this, every JSON reader gets the very same float.
DECIMALS = 12


class Removal(NamedTuple):
    """A piece that was pruned, and how much the loss rose without it."""

    piece: Symbol
    rise: float


@dataclass(frozen=True)
class UnigramTokenizer(VocabularyTokenizer):
    pieces: tuple[tuple[Symbol, int], ...]
    removed: tuple[Removal, ...] = ()

    @cached_property
    def counts(self) -> dict[Symbol, int]:
        return dict(self.pieces)

    @cached_property
    def vocabulary(self) -> tuple[Symbol, ...]:
        return tuple(self.counts)

    @cached_property
    def alphabet(self) -> tuple[Symbol, ...]:
        return tuple(piece for piece in self.vocabulary if len(piece) == 1)

    @cached_property
    def total(self) -> int:
        return sum(self.counts.values())

    @cached_property
    def costs(self) -> dict[Symbol, float]:
        """The costs are rounded as in a tokenizer file, so that ties fall as they do there."""
        return {piece: round(log(self.total / count), DECIMALS) for piece, count in self.pieces}

    @cached_property
    def unknown_cost(self) -> float:
        return max(self.costs.values()) + UNKNOWN_PENALTY

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self.vocabulary))

    def trace(self, word: str) -> list[Prefix]:
        """The sums start afresh after an unknown character, as they do in the exported file."""
        if self.costs.keys() >= set(word):
            return trace(word, self.costs, self.unknown_cost, self._longest)
        places: list[Prefix] = []
        for _, stretch in groupby(word, self.costs.__contains__):
            shift, spent = len(places), places[-1].best.total if places else 0.0
            for end, ways, best in trace(
                "".join(stretch), self.costs, self.unknown_cost, self._longest
            ):
                moved = [
                    way._replace(start=way.start + shift, total=way.total + spent) for way in ways
                ]
                places.append(Prefix(end + shift, moved, moved[ways.index(best)]))
        return places

    def split_word(self, word: str) -> Word:
        """The cheapest split. An unknown character stays, as itself."""
        return best_split(self.trace(word))

    def join(self, symbols: list[Symbol]) -> str:
        return "".join(symbols)
