"""Test cases. The engine writes every expected output."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from bpe.engine.bpe.merges import Merge, fuse, replay
from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.bpe.training import train
from bpe.engine.budget import Budget
from bpe.engine.conventions import Conventions
from bpe.engine.corpus import Corpus
from bpe.engine.unigram.trace import best_split, trace, way_back
from bpe.engine.wordpiece.merges import longest_match
from bpe.engine.wordpiece.tokenizer import UNKNOWN_WORD

# The tasks compare "a b" strings and the engine compares pairs. For letters the two agree,
# since a space sorts before any of them.
_ALPHABETICAL = Conventions(tie="alphabetical")


class Case(NamedTuple):
    title: str
    input: str
    expected: str


def first_merge_case(title: str, corpus: Corpus) -> Case:
    return Case(title, _text([len(corpus), *_table(corpus)]), _merges_learned(corpus, 1))


def apply_merge_case(title: str, pair: str, words: list[str]) -> Case:
    """The pair and each word are written as symbols with spaces between them."""
    left, right = pair.split()
    fused = (" ".join(fuse(tuple(word.split()), (left, right))) for word in words)
    return Case(title, _text([pair, len(words), *words]), _text(fused))


def train_case(title: str, corpus: Corpus, merges: int) -> Case:
    heading = f"{len(corpus)} {merges}"
    return Case(title, _text([heading, *_table(corpus)]), _merges_learned(corpus, merges))


def split_word_case(title: str, merges: Sequence[Merge], word: str) -> Case:
    tokens = " ".join(replay(tuple(word), merges))
    return Case(title, _text([len(merges), *map(_written, merges), word]), _text([tokens]))


def longest_match_case(title: str, vocabulary: str, words: list[str]) -> Case:
    """The vocabulary is written as tokens with spaces between them."""
    splits = (longest_match(word, vocabulary.split(), "##") or [UNKNOWN_WORD] for word in words)
    return Case(title, _text([vocabulary, len(words), *words]), _text(map(" ".join, splits)))


def cheapest_split_case(title: str, costs: dict[str, int], word: str) -> Case:
    """Costs are whole and ties are refused, so neither rounding nor a tie rule can fail anyone."""
    places = trace(word, costs, unknown_cost=inf)
    for best in way_back(places):
        rivals = places[best.start + len(best.piece) - 1].ways
        if any(way != best and way.total == best.total for way in rivals):
            raise ValueError(f"Two splits of {word!r} tie for cheapest.")
    answer = f"{' '.join(best_split(places))}: {int(places[-1].best.total)}"
    return Case(title, _text([len(costs), *_table(costs), word]), _text([answer]))


def trained(corpus: Corpus, merges: int) -> Tokenizer:
    """A tokenizer under the exercises' tie rule."""
    return train(corpus, _ALPHABETICAL, Budget(merges=merges))


def _merges_learned(corpus: Corpus, merges: int) -> str:
    learned = trained(corpus, merges).merges
    return _text(f"{_written(merge)}: {merge.frequency}" for merge in learned)


def _written(merge: Merge) -> str:
    return f"{merge.left} {merge.right}"


def _table(corpus: Corpus) -> list[str]:
    return [f"{word} {seen}" for word, seen in corpus.items()]


def _text(lines: Iterable[object]) -> str:
    return "".join(f"{line}\n" for line in lines)
