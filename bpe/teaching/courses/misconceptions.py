"""Every misconception that homework can show, under the key that is stored."""

from enum import StrEnum
from typing import NamedTuple

from bpe.tasks.methods.bpe_mistakes import Misconception as OfPairs
from bpe.tasks.methods.misconceptions import Misconception as OfMethods
from bpe.teaching.practice.count import Miscount


class Misconception(StrEnum):
    ONE_WORD = "counts-one-word"
    WORD_LEFT_OUT = "leaves-a-word-out"
    LONGEST_MATCH = "bpe-by-longest-match"
    LEFTMOST = "bpe-from-the-left"

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Misconception.ONE_WORD: "Counting a pair in one of its words only",
    Misconception.WORD_LEFT_OUT: "Leaving a word out of a pair’s count",
    Misconception.LONGEST_MATCH: "Taking the longest token, in place of replaying the merges",
    Misconception.LEFTMOST: "Merging from left to right, not in the order of the merges",
}

DESCRIPTIONS = {
    str(each): each.description for kinds in (OfPairs, OfMethods, Misconception) for each in kinds
}

BEHIND_A_MISCOUNT: dict[Miscount, str] = {
    Miscount.STALE: OfPairs.STALE_COUNT,
    Miscount.UNWEIGHTED: OfPairs.UNWEIGHTED,
    Miscount.ONCE_A_WORD: OfPairs.ONCE_A_WORD,
    Miscount.ONE_WORD: Misconception.ONE_WORD,
    Miscount.WORD_LEFT_OUT: Misconception.WORD_LEFT_OUT,
}


class Diagnosis(NamedTuple):
    misconception: Misconception
