"""Boxes in which a learner tries a text of their own, and the real tokenizers that cut it.

The text is kept in the address alone. Only a level's page may load a real tokenizer: never /.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from flask import request
from flask_babel import _

from bpe import limits
from bpe.engine.errors import InputError, require_short
from bpe.pretrained.hub import CATALOGUE, Entry, TokenizerUnavailableError
from bpe.pretrained.tokenizer import XRay
from bpe.tasks.cells import Cell, text_cells
from bpe.teaching.lab.comparison import Tokenized, from_real_tokens
from bpe.teaching.lesson.english import english_tokenizer
from bpe.teaching.lesson.examples import Chat
from bpe.web.lab import real_tokenizers as real
from bpe.web.site.forms import typed_text
from bpe.web.site.wording import error_text

_TOY_FIELDS = ("text", "sentence", "stranger", "budget")


class TextToy(NamedTuple):
    field: str
    typed: str
    refusal: str
    is_used: bool

    @property
    def text(self) -> str:
        """What to cut into tokens: nothing, if it was refused."""
        return "" if self.refusal else self.typed


def toy_fields(but: str = "") -> dict[str, str]:
    """What this request holds for the toys. Every form of the level sends it on."""
    sent = (name for name in _TOY_FIELDS if name in request.values and name != but)
    return {name: request.values[name] for name in sent}


def text_toy(field: str, example: str = "") -> TextToy:
    if field not in request.values:
        return TextToy(field, example, "", is_used=False)
    typed = typed_text(request.values[field])
    return TextToy(field, typed, _refusal(typed), is_used=True)


def _refusal(typed: str) -> str:
    if not typed.strip():
        return str(_("Type something to cut into tokens."))
    try:
        require_short(typed, limits.SENTENCE_CHARACTERS)
    except InputError as error:
        return error_text(error)
    return ""


class ToyResult(NamedTuple):
    """One tokenizer's result, or why there is none."""

    key: str
    entry: Entry
    result: Any = None
    missing: InputError | None = None


class Experiment:
    """One text of the learner's choice, given to a few real tokenizers."""

    def __init__(
        self, trials: Mapping[str, str], keys: Sequence[str], ask: Callable[[str, str], Any]
    ) -> None:
        """`trials` are texts to try, by their labels. `ask` takes a catalogue key and a text."""
        self.trials, self._keys, self._ask = trials, keys, ask
        self.toy = text_toy("text", next(iter(trials.values())))
        self.refusal = self.toy.refusal
        # On the projector, each trial is a slide.
        self.stops = [{"text": text} for text in trials.values()]

    def outcomes(self) -> list[ToyResult]:
        """Called only where they are shown, so that arriving at a level loads none of these."""
        return [self._outcome(key) for key in self._keys]

    def _outcome(self, key: str) -> ToyResult:
        try:
            return ToyResult(key, CATALOGUE[key], self._ask(key, self.toy.text))
        except InputError as error:
            return ToyResult(key, CATALOGUE[key], missing=error)


def staged(key: str, text: str) -> tuple[XRay, Tokenized]:
    xray = real.xray(key, text)
    return xray, from_real_tokens(key, xray.tokens, xray.loss)


def as_chat(key: str, message: str) -> Chat:
    """A first message, inside the model's own template."""

    def prompt(content: str) -> str:
        return real.chat(key, [{"role": "user", "content": content}])

    # The message may also occur in the template's own words, so a mark finds its place.
    start = prompt("\0").index("\0")
    special_ids = frozenset(real.about(key).special_tokens.values())
    tokens = real.xray(key, prompt(message)).tokens
    return Chat(tokens, range(start, start + len(message)), special_ids)


class LessonTokenizer(NamedTuple):
    # A text's tokens, with a space shown as ␣.
    cut: Callable[[str], list[Cell]]
    vocabulary_size: int
    # Why GPT-2 cannot be had, where the lesson's own tokenizer stands in for it.
    missing: str = ""


# After a failure nobody waits for the next try, which on a closed network may hang.
_has_failed = threading.Event()


def gpt2_or_ours() -> LessonTokenizer:
    """It raises NotReadyError while GPT-2 loads, or the tasks would change once it has loaded."""
    try:
        size = real.about("gpt2").size
    except TokenizerUnavailableError as error:
        if isinstance(error, real.NotReadyError) and not _has_failed.is_set():
            raise
        _has_failed.set()
        ours = english_tokenizer()
        return LessonTokenizer(
            lambda text: text_cells(text, ours), len(ours.vocabulary), error_text(error)
        )
    _has_failed.clear()
    return LessonTokenizer(lambda text: real.tokenized_by("gpt2", text).cells, size)
