"""Worked examples from papers and textbooks, each under its source's conventions."""

from typing import NamedTuple

from bpe.engine.conventions import PRESETS, Conventions
from bpe.engine.errors import translatable
from bpe.engine.methods import Budget
from bpe.tasks.setup import CLASSIC_CORPUS, CLASSIC_SETUP, Setup

HUGS = ("hug", 10), ("pug", 5), ("pun", 12), ("bun", 4), ("hugs", 5)
WORDPIECE_CLASSIC = Setup(CLASSIC_SETUP.words, budget=Budget(merges=6), method="wordpiece")
WORDPIECE_HUGS = Setup(HUGS, budget=Budget(merges=3), method="wordpiece")
UNIGRAM_CLASSIC = Setup(CLASSIC_SETUP.words, method="unigram", start_pieces=16)
UNIGRAM_HUGS = Setup(HUGS, method="unigram", start_pieces="strict")


class Example(NamedTuple):
    source: str
    setup: Setup


def _setup(corpus: dict[str, int], conventions: Conventions, merges: int) -> Setup:
    """An example stops after as many merges as its source shows."""
    return Setup(tuple(corpus.items()), conventions, Budget(merges=merges))


def _following(preset: str, corpus: dict[str, int], merges: int) -> Example:
    source, conventions = PRESETS[preset].source, PRESETS[preset].conventions
    return Example(source, _setup(corpus, conventions, merges))


EXAMPLES = (
    Example(translatable("The classic corpus, as in this lesson"), CLASSIC_SETUP),
    _following("sennrich", CLASSIC_CORPUS, 10),
    Example(
        translatable("The Hugging Face course"),
        _setup(dict(HUGS), Conventions(), 3),
    ),
    _following("jurafsky-martin", {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2}, 8),
    _following("jurafsky-martin-new", {" new": 2, " renew": 2, "set": 1, " reset": 1}, 8),
    Example(
        translatable("Jurafsky and Martin, opening example"),
        _setup({"ABDCABECAB": 1}, Conventions(split="none"), 2),
    ),
    Example(
        translatable("Stanford CS336, assignment 1"),
        _setup(
            {"low": 5, "lower": 2, "widest": 3, "newest": 6},
            Conventions(tie="greatest", alphabet="bytes"),
            12,
        ),
    ),
    _following("wikipedia", {"aaabdaaabac": 1}, 3),
    _following("minbpe", {"aaabdaaabac": 1}, 3),
    Example(translatable("The classic corpus, under WordPiece"), WORDPIECE_CLASSIC),
    Example(
        translatable("The Hugging Face course’s WordPiece, with its third round corrected"),
        WORDPIECE_HUGS,
    ),
    Example(translatable("The classic corpus, under Unigram"), UNIGRAM_CLASSIC),
    Example(translatable("The Hugging Face course’s Unigram"), UNIGRAM_HUGS),
)
