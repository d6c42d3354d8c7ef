"""A real tokenizer in a child process, within limits on its time and memory.

`find_files` downloads it, in a child that ends, since a download leaves threads and buffers behind.
A `TokenizerProcess` then loads it, and stays to answer questions.
"""

import pickle
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from bpe import limits, subprocesses
from bpe.engine.errors import InputError
from bpe.pretrained.chat import ChatTemplate, Messages
from bpe.pretrained.hub import CATALOGUE, TokenizerUnavailableError, chat_settings, tokenizer_file
from bpe.pretrained.loss import Loss
from bpe.pretrained.models import BpeModel
from bpe.pretrained.tokenizer import Pretrained, Token, Walk, XRay, walk

# With one allocator, Python reuses the memory that the library frees after reading a file.
_ENVIRONMENT = {"PYTHONMALLOC": "malloc"}
_UNCATALOGUED_NICENESS = 5
# A file from outside the catalogue gets this much memory, plus this many times its size. XLM-R's
# needs 41 times its size.
_BASE_BYTES = 96 * 1024 * 1024
_TIMES_THE_FILE = 80
# Each frame of a stepper repeats its tokens, and a file can give each a prefix of any length.
_DRAWN_CHARACTERS = 50_000

# Each check may take a tokenizer's whole allowance of memory.
_one_check_at_a_time = threading.Lock()


class TokenizerFiles(NamedTuple):
    """A tokenizer on this disk, with the settings of its chat template or why it has none."""

    path: Path
    chat: dict[str, Any] | InputError
    memory: int
    is_catalogued: bool


class About(NamedTuple):
    method: str
    size: int
    merges: int
    special_tokens: dict[str, int]
    chat_template: str | None


def find_files(origin: str | Path, watch: Callable[[Any], bool] = lambda _: True) -> TokenizerFiles:
    """The files of an upload or of a name. `watch` is told what share has been downloaded."""
    if isinstance(origin, Path):
        return _files_of(origin)
    return subprocesses.run(partial(_files_of, origin), watch=watch)


class TokenizerProcess:
    def __init__(self, files: TokenizerFiles) -> None:
        self._is_catalogued = files.is_catalogued
        self._child = subprocesses.Child(
            partial(_load_and_answer, files),
            memory=files.memory,
            niceness=0 if files.is_catalogued else _UNCATALOGUED_NICENESS,
            environment=_ENVIRONMENT,
        )

    def ask(self, method: str, *values: object) -> Any:
        """Call a method of `Answers`. The first call must be `about`, which waits for loading."""
        # A file from the catalogue is slow only on a machine that is busy.
        may_be_slow = self._is_catalogued or method == "about"
        seconds = limits.TOKENIZER_LOAD_SECONDS if may_be_slow else limits.TOKENIZER_ANSWER_SECONDS
        answer = self._child.ask((method, values), seconds)
        if isinstance(answer, InputError):
            raise answer
        return answer

    def stop(self) -> None:
        self._child.stop()


def check_loads(origin: str | Path) -> None:
    """Load a tokenizer once, under the limits that the pages use. It may raise StoppedError."""
    with _one_check_at_a_time:
        process = TokenizerProcess(find_files(origin))
        try:
            process.ask("about")
        finally:
            process.stop()


class Answers:
    """All that a page can ask. This runs in the child."""

    def __init__(self, files: TokenizerFiles) -> None:
        self._tokenizer = Pretrained(files.path.read_bytes())
        self._template: ChatTemplate | InputError
        try:
            self._template = (
                ChatTemplate(files.chat) if isinstance(files.chat, dict) else files.chat
            )
        except InputError as error:  # The tokenizer works without its template.
            self._template = error

    def about(self) -> About:
        tokenizer, model = self._tokenizer, self._tokenizer.model
        return About(
            tokenizer.method,
            tokenizer.library.get_vocab_size(),
            len(model.ranks) if isinstance(model, BpeModel) else 0,
            tokenizer.special_tokens,
            self._template.source if isinstance(self._template, ChatTemplate) else None,
        )

    def tokens(self, texts: list[str]) -> list[tuple[list[Token], Loss]]:
        """Each text's tokens, and what they lose of it."""
        tokenizer = self._tokenizer
        found = [(tokenizer.tokens(text), tokenizer.loss(text)) for text in texts]
        _check_tokens(sum(len(tokens) for tokens, _ in found))
        return found

    def xray(self, text: str) -> XRay:
        xray = self._tokenizer.xray(text)
        _check_tokens(2 * max(len(xray.words), len(xray.tokens), len(xray.sent)))
        return xray

    def walk(self, text: str) -> Walk:
        words = self._tokenizer.words(text)
        if sum(len(word.text) for word in words) > limits.TOKENIZER_STEPPED_SYMBOLS:
            raise InputError(
                "This tokenizer spells that with more than %(most)s symbols. Try a part of it.",
                most=limits.TOKENIZER_STEPPED_SYMBOLS,
            )
        found = walk(self._tokenizer, words)
        steps = (step for moment in found.moments for step in moment.steps)
        if sum(len(symbol) for step in steps for symbol in step.symbols) > _DRAWN_CHARACTERS:
            raise InputError("That makes more steps than a page can show. Try a part of it.")
        return found

    def chat(self, messages: Messages, asks_for_reply: bool) -> str:
        if isinstance(self._template, InputError):
            raise TokenizerUnavailableError(self._template.message, **self._template.values)
        return self._template.render(messages, asks_for_reply=asks_for_reply)


def _files_of(origin: str | Path) -> TokenizerFiles:
    def report(done: int, total: int) -> None:
        subprocesses.report(done / max(total, 1))

    path = origin if isinstance(origin, Path) else tokenizer_file(origin, report)
    chat: dict[str, Any] | InputError = InputError("This tokenizer has no chat template.")
    if origin not in CATALOGUE:
        memory = _BASE_BYTES + _TIMES_THE_FILE * path.stat().st_size
        return TokenizerFiles(path, chat, min(memory, limits.TOKENIZER_MEMORY_BYTES), False)
    entry = CATALOGUE[str(origin)]
    try:
        # Only the catalogue's templates are run.
        chat = chat_settings(str(origin)) if entry.has_chat else chat
    except InputError as error:
        chat = error
    return TokenizerFiles(path, chat, entry.megabytes << 20, True)


def _load_and_answer(files: TokenizerFiles) -> None:
    answers = Answers(files)

    def answer(question: tuple[str, tuple[object, ...]]) -> object:
        method, values = question
        try:
            found = getattr(answers, method)(*values)
        except InputError as error:
            return error
        if len(pickle.dumps(found)) > limits.TOKENIZER_ANSWER_BYTES:
            return InputError("This tokenizer’s answer is more than a page can show.")
        return found

    subprocesses.answer_questions(answer)


def _check_tokens(count: int) -> None:
    """Refuse too many tokens. A file can turn one character into any number of them."""
    if count > limits.TOKENIZER_ANSWER_TOKENS:
        raise InputError("That makes more tokens than a page can show. Try a shorter text.")
