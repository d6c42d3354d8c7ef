"""Every mistake that a verdict can name. templates/tasks/mistakes.html puts each into words."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from bpe.engine.errors import translatable

T = TypeVar("T")


class Mistake(StrEnum):
    """The values are stored. A class's results have their columns in this order."""

    STALE_COUNT = "stale-count"
    UNWEIGHTED = "unweighted"
    COMMONEST_WORD = "commonest-word"
    MEANINGFUL = "meaningful"
    REVERSED = "reversed"
    ACROSS_WORDS = "across-words"
    ONCE_A_WORD = "once-a-word"
    OLD_SYMBOL_COUNTS = "old-symbol-counts"
    PLAYS_BPE = "plays-bpe"
    POOLED = "pooled"
    RAREST_PAIR = "rarest-pair"
    REPLAYS_MERGES = "replays-merges"
    KEEPS_GOOD_PART = "keeps-good-part"
    LONGEST_FIRST = "longest-first"
    FEWEST_PIECES = "fewest-pieces"
    RAREST_PIECE = "rarest-piece"
    ONE_WORD = "counts-one-word"
    WORD_LEFT_OUT = "leaves-a-word-out"
    LONGEST_MATCH = "bpe-by-longest-match"
    LEFTMOST = "bpe-from-the-left"

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Mistake.STALE_COUNT: translatable("Not counting again after a merge"),
    Mistake.UNWEIGHTED: translatable("Ignoring how often words were seen"),
    Mistake.COMMONEST_WORD: translatable("Looking at the commonest word only"),
    Mistake.MEANINGFUL: translatable("Picking a piece that means something"),
    Mistake.REVERSED: translatable("Reversing the pair"),
    Mistake.ACROSS_WORDS: translatable("Joining two words"),
    Mistake.ONCE_A_WORD: translatable("Counting a pair once in a word that holds it twice"),
    Mistake.OLD_SYMBOL_COUNTS: translatable("Keeping the last round’s symbol counts"),
    Mistake.PLAYS_BPE: translatable("Taking the most frequent pair, as BPE does"),
    Mistake.POOLED: translatable("Counting a symbol with and without ## as one"),
    Mistake.RAREST_PAIR: translatable("Taking the rarest pair"),
    Mistake.REPLAYS_MERGES: translatable("Replaying the merges, as BPE does"),
    Mistake.KEEPS_GOOD_PART: translatable("Keeping the good part of an unknown word"),
    Mistake.LONGEST_FIRST: translatable("Taking the longest piece first"),
    Mistake.FEWEST_PIECES: translatable("Taking the fewest pieces"),
    Mistake.RAREST_PIECE: translatable("Dropping the rarest piece"),
    Mistake.ONE_WORD: translatable("Counting a pair in one of its words only"),
    Mistake.WORD_LEFT_OUT: translatable("Leaving a word out of a pair’s count"),
    Mistake.LONGEST_MATCH: translatable(
        "Taking the longest token, in place of replaying the merges"
    ),
    Mistake.LEFTMOST: translatable("Merging from left to right, not in the order of the merges"),
}


class Diagnosis(NamedTuple):
    """A mistake, with the facts that its explanation quotes, such as {"word": "newest"}."""

    mistake: Mistake
    facts: Mapping[str, Any] = {}


def singled_out(marks: Mapping[T, Fraction] | Mapping[T, int]) -> list[T]:
    """The items with the top mark.

    If most items have it, it explains no guess, and none is given.
    """
    top = max(marks.values(), default=0)
    best = [item for item in marks if marks[item] == top]
    return best if 2 * len(best) <= len(marks) else []
