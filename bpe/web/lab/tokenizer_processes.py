"""Real tokenizers, each in a process of its own: bpe/pretrained/process.py.

No file is downloaded, parsed or run in the web worker. A thread waits for each process to load,
and a request only hands it a question.
"""

import logging
import os
import pickle
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from bpe import limits, subprocesses
from bpe.downloads.libraries import RETRY_SECONDS
from bpe.engine.errors import InputError
from bpe.pretrained.catalogue import CATALOGUE
from bpe.pretrained.hub import TokenizerUnavailableError
from bpe.pretrained.process import COMMAND, OUT_OF_TIME, About, Downloaded, Need
from bpe.store.lab.tokenizer_check import ENVIRONMENT

# A tokenizer that loads this quickly spares its first visitor the progress bar.
_QUICK_LOAD_SECONDS = 3.0
_TURN_SECONDS = 0.02
_IN_USE_SECONDS = 5.0
_ROOM_POLL_SECONDS = 0.2

logger = logging.getLogger(__name__)


class Source(NamedTuple):
    """A tokenizer: `key` is its name in addresses, and `origin` a name on the hub or a file."""

    key: str
    title: str
    origin: str | Path
    # Only one that a learner has opened expires.
    expires_at: float | None = None


class NotReadyError(TokenizerUnavailableError):
    """The same question will be answered soon. `share` is how much is downloaded, from 0 to 1."""

    def __init__(self, message: str, share: float | None = None) -> None:
        super().__init__(message)
        self.share = share


class Process:
    def __init__(self, source: Source, find_room: Callable[["Process"], bool]) -> None:
        self.started = self.used = time.monotonic()
        self.failure, self.failed_at = "", 0.0
        self.is_catalogued = source.origin in CATALOGUE
        # The bytes that it has asked for, and whether it has been given them.
        self.memory, self.has_room = 0, False
        self.about: About | None = None
        self.loaded_at = float("inf")
        self.settled = threading.Event()
        self._title, self._progress, self._turn = source.title, Downloaded(), threading.Lock()
        self._was_evicted = False
        arguments = ["--file"] if isinstance(source.origin, Path) else []
        self.child = subprocesses.start(
            [*COMMAND, *arguments, str(source.origin)],
            low_priority=not self.is_catalogued,
            env=os.environ | ENVIRONMENT,
            stderr=subprocess.DEVNULL,
        )
        threading.Thread(target=self._await_loading, args=(find_room,), daemon=True).start()

    def ready(self) -> About:
        if self._was_evicted:
            raise _waiting(self._title)
        if self.failure:
            raise TokenizerUnavailableError(self.failure)
        if self.about:
            return self.about
        if self.memory and not self.has_room:
            raise _waiting(self._title)
        done, total = self._progress
        if total and not self.memory:
            raise NotReadyError(f"{self._title} is being downloaded.", done / total)
        raise NotReadyError(f"{self._title} is being loaded.")

    def ask(self, method: str, *values: object) -> Any:
        with self._turn:
            self.ready()
            answer = self._exchange((method, values))
        self.ready()
        if isinstance(answer, InputError):
            raise answer
        return answer

    def end(self, failure: str = "") -> None:
        """Kill it. Without a `failure`, it is only evicted to make room, and can start again."""
        self._was_evicted |= not (failure or self.failure)
        self.failure, self.failed_at = self.failure or failure, time.monotonic()
        self.child.kill()
        self.child.wait()
        with suppress(OSError):
            self.child.stdin.close()

    def _await_loading(self, find_room: Callable[["Process"], bool]) -> None:
        while isinstance(message := self._read(), Downloaded):
            self._progress = message
        if isinstance(message, Need):
            self.memory = message.memory
            while self.child.poll() is None and not find_room(self):
                time.sleep(_ROOM_POLL_SECONDS)
            message = self._exchange("load")
        if isinstance(message, InputError):
            logger.warning("%s", message)
            self.end(str(message))
        elif message:
            self.about, self.loaded_at = message, time.monotonic()
        self.settled.set()

    def _exchange(self, question: object) -> Any:
        with suppress(OSError, ValueError):  # If it has ended, reading will tell.
            self.child.stdin.write(pickle.dumps(question))
            self.child.stdin.flush()
        return self._read()

    def _read(self) -> Any:
        try:
            return pickle.load(self.child.stdout)
        except (EOFError, pickle.UnpicklingError):
            status = self.child.wait()
        if status != OUT_OF_TIME:
            fault = f"it broke down, or needs more than its {self.memory >> 20:,} MB of memory"
        elif self.about:
            fault = "it took too long over this text. Its file may hold a pattern that never ends"
        else:
            fault = f"it did not load within {limits.TOKENIZER_LOAD_SECONDS} seconds"
        retry = f" You can try it again in {RETRY_SECONDS} seconds." if self.about else ""
        self.end(f"{self._title} was stopped: {fault}.{retry}")
        return None


class Processes:
    """One worker's tokenizers: those used last, as many as fit in the memory that they share."""

    def __init__(self) -> None:
        self._running: dict[str | Path, Process] = {}
        self._lock = threading.Lock()
        # Held by the one request that may wait for loading, or for a visitor's file.
        self._waiter = threading.Lock()

    def start(self, source: Source) -> Process:
        """Its process, started if there is none, or if it failed a while ago."""
        with self._lock:
            for origin, each in list(self._running.items()):
                if each.failure and time.monotonic() - each.failed_at >= RETRY_SECONDS:
                    del self._running[origin]
            if source.origin not in self._running:
                if source.origin not in CATALOGUE:
                    self._limit_visitors(source)
                self._running[source.origin] = Process(source, self._find_room)
            process = self._running[source.origin]
            process.used = time.monotonic()
            return process

    def about(self, source: Source) -> About:
        process = self.start(source)
        if not process.settled.is_set():
            with suppress(NotReadyError), self._as_only_waiter(source):
                process.settled.wait(process.started + _QUICK_LOAD_SECONDS - time.monotonic())
        return process.ready()

    def ask(self, source: Source, method: str, *values: object) -> Any:
        """Call a method of bpe.pretrained.process.Answers."""
        self.about(source)
        if source.origin in CATALOGUE:
            return self.start(source).ask(method, *values)
        with self._as_only_waiter(source):
            return self.start(source).ask(method, *values)

    def memory_of(self, source: Source) -> int:
        """The bytes that it takes when loaded, or 0 while that is not known."""
        if source.origin in CATALOGUE:
            return CATALOGUE[str(source.origin)].megabytes << 20
        process = self._running.get(source.origin)
        return process.memory if process and not process.failure else 0

    def end(self) -> None:
        with self._lock:
            while self._running:
                self._running.popitem()[1].end()

    @contextmanager
    def _as_only_waiter(self, source: Source) -> Iterator[None]:
        """Any other request is told to ask again, so that slow files cannot hold every thread."""
        if not self._waiter.acquire(timeout=_TURN_SECONDS):
            raise _waiting(source.title)
        try:
            yield
        finally:
            self._waiter.release()

    def _limit_visitors(self, source: Source) -> None:
        visitors = {
            origin: process.used
            for origin, process in self._running.items()
            if not (process.is_catalogued or process.failure)
        }
        if len(visitors) >= limits.VISITORS_TOKENIZERS_LOADED:
            oldest = min(visitors, key=visitors.__getitem__)
            if time.monotonic() - visitors[oldest] < _IN_USE_SECONDS:
                raise _waiting(source.title)
            self._running.pop(oldest).end()

    def _find_room(self, newcomer: Process) -> bool:
        """Give it its memory, if ending those that must give way frees enough. Oldest first."""
        with self._lock:
            loaded = [
                (origin, process)
                for origin, process in self._running.items()
                if process.has_room and not process.failure
            ]
            free = limits.TOKENIZER_MEMORY_BYTES_IN_ALL - sum(each.memory for _, each in loaded)
            leaving = []
            for origin, process in sorted(loaded, key=lambda each: each[1].used):
                if free < newcomer.memory and _gives_way(process, newcomer):
                    leaving.append(origin)
                    free += process.memory
            if free >= newcomer.memory:
                for origin in leaving:
                    self._running.pop(origin).end()
                newcomer.has_room = True
            return newcomer.has_room


def _gives_way(process: Process, newcomer: Process) -> bool:
    """A visitor's file displaces nothing that is in use. The catalogue's take turns."""
    lately = time.monotonic() - _IN_USE_SECONDS
    has_had_its_turn = not process.is_catalogued or process.loaded_at <= lately
    return process.used <= lately or (newcomer.is_catalogued and has_had_its_turn)


def _waiting(title: str) -> NotReadyError:
    return NotReadyError(f"{title} is waiting for its turn.")
