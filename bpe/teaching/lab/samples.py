"""Texts for a learner who has none at hand."""

import sysconfig
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from bpe.files.corpora import write_counts
from bpe.tasks.setup import CLASSIC_CORPUS
from bpe.teaching.lesson.english import training_text

_PYTHON_CHARACTERS = 1_000_000


class Sample(NamedTuple):
    name: str
    description: str
    preset: str
    merges: int
    # For the methods whose budget is a vocabulary size.
    vocab_size: int
    text: Callable[[], str]
    # What the result is first tried on.
    tried: str


@cache
def _python_source() -> str:
    """The first modules of the standard library that runs this program."""
    source = ""
    for module in sorted(Path(sysconfig.get_path("stdlib")).glob("[a-z]*.py")):
        if len(source) < _PYTHON_CHARACTERS:
            source += module.read_text(encoding="utf-8", errors="replace")
    return source[:_PYTHON_CHARACTERS]


def _six_languages() -> str:
    return (files("bpe.teaching.lab") / "six_languages.txt").read_text(encoding="utf-8")


SAMPLES = {
    "english": Sample(
        "English prose",
        "A few pages, from the lesson",
        "gpt2",
        1000,
        1256,
        training_text,
        "The tokenizer has never seen this sentence before.",
    ),
    "python": Sample(
        "Python code",
        "A megabyte of the standard library",
        "gpt2",
        5000,
        5256,
        _python_source,
        "def longest(self):\n    return max(self.items, key=len)",
    ),
    "languages": Sample(
        "Six languages",
        "One tale in four scripts",
        "gpt2",
        400,
        656,
        _six_languages,
        "the cat, die Katze, la gata, кошка, η γάτα, 猫",
    ),
    "classic": Sample(
        "The classic corpus",
        "The game’s words, with counts",
        "lesson",
        10,
        24,
        lambda: write_counts(CLASSIC_CORPUS),
        "low lower newest widest lowest",
    ),
}
