"""One tokenizer in a process of its own. bpe/web/lab/tokenizer_processes.py starts and asks it.

Its argument is a name or, after --file, a path. It writes pickles: how much is Downloaded,
then its Need for memory. Once it reads a reply to that, it loads, and writes an About. From then
on it reads a method's name with its arguments, and writes the answer. An InputError stands in for
any of these. Past a limit on time or memory, it ends without a word.
"""

import faulthandler
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bpe import limits, subprocesses
from bpe.engine.errors import InputError
from bpe.pretrained.catalogue import CATALOGUE
from bpe.pretrained.chat import ChatTemplate, Messages
from bpe.pretrained.hub import TokenizerUnavailableError, chat_settings, tokenizer_file
from bpe.pretrained.loss import Loss
from bpe.pretrained.models import BPE
from bpe.pretrained.tokenizer import Pretrained, Token, XRay
from bpe.pretrained.walk import Walk, walk

COMMAND = [sys.executable, "-c", "from bpe.pretrained.process import run; run()"]
# The exit status of faulthandler's watchdog.
OUT_OF_TIME = 1
_NICENESS = 5
# A visitor's file is given this much memory, and this many times its size. XLM-R's needs 41 times.
_BASE_BYTES = 96 * 1024 * 1024
_TIMES_THE_FILE = 80
# Each frame of a stepper repeats its tokens, and a file can give each a prefix of any length.
_DRAWN_CHARACTERS = 50_000


class Downloaded(NamedTuple):
    """Bytes downloaded, of how many."""

    done: int = 0
    total: int = 0


class Need(NamedTuple):
    """The bytes of memory that it asks for before it loads."""

    memory: int


class About(NamedTuple):
    method: str
    size: int
    merges: int
    special_tokens: dict[str, int]
    chat_template: str | None


class Answers:
    """All that a page can ask."""

    def __init__(self, tokenizer: Pretrained, template: ChatTemplate | InputError) -> None:
        self._tokenizer, self._template = tokenizer, template

    def about(self) -> About:
        tokenizer, model = self._tokenizer, self._tokenizer.model
        return About(
            tokenizer.method,
            tokenizer.library.get_vocab_size(),
            len(model.ranks) if isinstance(model, BPE) else 0,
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
                f"This tokenizer spells that with more than {limits.TOKENIZER_STEPPED_SYMBOLS} "
                "symbols. Try a part of it."
            )
        found = walk(self._tokenizer, words)
        steps = (step for moment in found.moments for step in moment.steps)
        if sum(len(symbol) for step in steps for symbol in step.symbols) > _DRAWN_CHARACTERS:
            raise InputError("That makes more steps than a page can show. Try a part of it.")
        return found

    def chat(self, messages: Messages, asks_for_reply: bool) -> str:
        if isinstance(self._template, InputError):
            raise TokenizerUnavailableError(str(self._template))
        return self._template.render(messages, asks_for_reply=asks_for_reply)


def main(arguments: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    name = arguments[-1]
    is_catalogued = name in CATALOGUE
    has_downloaded = False

    def report(done: int, total: int) -> None:
        nonlocal has_downloaded
        has_downloaded = True
        _send(Downloaded(done, total))

    try:
        file = Path(name) if "--file" in arguments else tokenizer_file(name, report)
        template = _template_of(name)
        if sys.platform == "linux" and has_downloaded and "--again" not in arguments:
            # A download leaves threads and buffers behind, which would count against the limit.
            os.execv(sys.executable, [*COMMAND, "--again", name])
        memory = CATALOGUE[name].megabytes << 20 if is_catalogued else _memory_for(file)
        _send(Need(memory))
        pickle.load(sys.stdin.buffer)
        _limit_memory(memory)
        if not is_catalogued:
            subprocesses.give_way(_NICENESS)
        with _within(limits.TOKENIZER_LOAD_SECONDS):
            answers = Answers(Pretrained(file.read_bytes()), template)
            about = answers.about()
        _send(about)
    except InputError as error:
        return _send(error)
    # A file from the catalogue is slow only on a machine that is busy.
    seconds = limits.TOKENIZER_LOAD_SECONDS if is_catalogued else limits.TOKENIZER_ANSWER_SECONDS
    while True:
        method, values = pickle.load(sys.stdin.buffer)
        try:
            with _within(seconds):
                answer = getattr(answers, method)(*values)
        except InputError as error:
            answer = error
        _send(answer)


def _template_of(name: str) -> ChatTemplate | InputError:
    """Only the catalogue's templates are run. The tokenizer works without its template."""
    if name not in CATALOGUE or not CATALOGUE[name].has_chat:
        return InputError("This tokenizer has no chat template.")
    try:
        return ChatTemplate(chat_settings(name))
    except InputError as error:
        return error


def _check_tokens(count: int) -> None:
    """A file can blow one character up into any number of tokens."""
    if count > limits.TOKENIZER_ANSWER_TOKENS:
        raise InputError("That makes more tokens than a page can show. Try a shorter text.")


@contextmanager
def _within(seconds: float) -> Iterator[None]:
    """This watchdog ends the process even while a pattern holds Python's lock."""
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def _memory_for(file: Path) -> int:
    return min(_BASE_BYTES + _TIMES_THE_FILE * file.stat().st_size, limits.TOKENIZER_MEMORY_BYTES)


def _limit_memory(memory: int) -> None:
    if sys.platform == "linux":  # Other systems lack this limit, or do not enforce it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The operator has set a lower one.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _send(message: object) -> None:
    data = pickle.dumps(message)
    if len(data) > limits.TOKENIZER_ANSWER_BYTES:
        data = pickle.dumps(InputError("This tokenizer’s answer is more than a page can show."))
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def run() -> None:
    """`main`, made to exit with OUT_OF_TIME only where the watchdog ends it."""
    try:
        main(sys.argv[1:])
    except (EOFError, BrokenPipeError):
        os._exit(0)  # The server has gone.
    except BaseException:
        os._exit(OUT_OF_TIME + 1)
