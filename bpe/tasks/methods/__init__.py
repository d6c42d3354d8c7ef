"""BPE, WordPiece and Unigram behind one protocol."""

from typing import Any

from bpe.engine.methods import Method
from bpe.tasks.methods import bpe, unigram, wordpiece
from bpe.tasks.methods.protocol import Rules

RULES: dict[Method, Rules[Any]] = {"bpe": bpe, "wordpiece": wordpiece, "unigram": unigram}
