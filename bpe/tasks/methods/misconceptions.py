"""What learners get wrong about WordPiece and Unigram."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Misconception(StrEnum):
    OLD_SYMBOL_COUNTS = "old-symbol-counts"
    PLAYS_BPE = "plays-bpe"
    POOLED = "pooled"
    RAREST_PAIR = "rarest-pair"
    REPLAYS_MERGES = "replays-merges"
    KEEPS_GOOD_PART = "keeps-good-part"
    LONGEST_FIRST = "longest-first"
    FEWEST_PIECES = "fewest-pieces"
    RAREST_PIECE = "rarest-piece"

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Misconception.OLD_SYMBOL_COUNTS: "Keeping the last round’s symbol counts",
    Misconception.PLAYS_BPE: "Taking the most frequent pair, as BPE does",
    Misconception.POOLED: "Counting a symbol with and without ## as one",
    Misconception.RAREST_PAIR: "Taking the rarest pair",
    Misconception.REPLAYS_MERGES: "Replaying the merges, as BPE does",
    Misconception.KEEPS_GOOD_PART: "Keeping the good part of an unknown word",
    Misconception.LONGEST_FIRST: "Taking the longest piece first",
    Misconception.FEWEST_PIECES: "Taking the fewest pieces",
    Misconception.RAREST_PIECE: "Dropping the rarest piece",
}


class Diagnosis(NamedTuple):
    misconception: Misconception


def singled_out(marks: Mapping[T, Fraction] | Mapping[T, int]) -> list[T]:
    """Those with the top mark, or nothing if most have it, which would explain no guess."""
    top = max(marks.values(), default=0)
    best = [item for item in marks if marks[item] == top]
    return best if 2 * len(best) <= len(marks) else []
