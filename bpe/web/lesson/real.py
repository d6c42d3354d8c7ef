"""The lesson's one way to a real tokenizer. Only a level's page may call it: never /."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from bpe.tasks.cells import Cell, text_cells
from bpe.teaching.lesson.english import english_tokenizer
from bpe.web.lab.real_tokenizers import (
    NotReadyError,
    TokenizerUnavailableError,
    about,
    tokenized_by,
)


class Cutter(NamedTuple):
    # A text's tokens, with a space shown as ␣.
    cut: Callable[[str], list[Cell]]
    vocabulary_size: int
    # Why GPT-2 cannot be had, where the lesson's own tokenizer stands in for it.
    missing: str = ""


# After a failure nobody waits for the next try, which on a closed network may hang.
_has_failed = threading.Event()


def gpt2_or_ours() -> Cutter:
    """Raises NotReadyError while GPT-2 loads: a stand-in's puzzle would change under the finger."""
    try:
        size = about("gpt2").size
    except TokenizerUnavailableError as error:
        if isinstance(error, NotReadyError) and not _has_failed.is_set():
            raise
        _has_failed.set()
        ours = english_tokenizer()
        return Cutter(lambda text: text_cells(text, ours), len(ours.vocabulary), str(error))
    _has_failed.clear()
    return Cutter(lambda text: tokenized_by("gpt2", text).cells, size)
