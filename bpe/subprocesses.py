"""Work in a child process, which can be limited in time and memory, and stopped.

`run` does one job and gives its result. A `Child` stays, and answers questions. The work must be
fit to pickle, as a `partial` of a module's function is. An InputError that it raises is raised
again in the parent. No child outlives its parent, even one that was killed.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, Generic, TypeVar

from bpe.engine.errors import InputError

T = TypeVar("T")

# A child sends its progress this often, and its parent checks on it this often.
_TICK_SECONDS = 0.5
# A child has one core, and imports nothing from the current folder that its parent would not.
_ENVIRONMENT = {"TOKENIZERS_PARALLELISM": "false", "PYTHONSAFEPATH": "1"}

logger = logging.getLogger(__name__)
_starting = threading.Lock()
# A child keeps here its pipe to the parent, and the last progress that it reported.
_to_parent: Any = None
_progress: object = None


class StoppedError(Exception):
    """A child ended without a result: it crashed, ran out of memory or was cancelled."""


class OutOfTimeError(StoppedError):
    """A child was stopped at its time limit."""


def run(
    work: Callable[[], T],
    *,
    seconds: float | None = None,
    memory: int | None = None,
    niceness: int = 0,
    watch: Callable[[Any], bool] = lambda _: True,
) -> T:
    """The result of `work`, done in a child with so many bytes of `memory`.

    About twice a second, `watch` is given what the work last gave to `report`, or None. It cancels
    the work by returning False.
    """
    with Child(work, seconds=seconds, memory=memory, niceness=niceness) as child:
        progress = None
        with suppress(EOFError, ConnectionError):
            while True:
                progress = child.pipe.recv() if child.has_sent() else progress
                if not watch(progress):
                    raise StoppedError
        return child.result()


class Child(Generic[T]):
    """A child process at work. Pebble starts it, times it, and collects its result or its crash."""

    def __init__(
        self,
        work: Callable[[], T],
        *,
        seconds: float | None = None,
        memory: int | None = None,
        niceness: int = 0,
        environment: Mapping[str, str] = {},
    ) -> None:
        from pebble import concurrent  # Only here: most programs start no child.

        self.pipe, far_end = multiprocessing.Pipe()
        context = _Context()
        # Pebble's annotations call this argument mp_context, which it ignores.
        start = concurrent.process(timeout=seconds, context=context)(_main)  # type: ignore[call-overload]
        with far_end, _clean_start(_ENVIRONMENT | dict(environment)):
            try:
                self._future = start(far_end, memory, niceness)
            except OSError as error:
                logger.exception("A child process could not be started")
                raise StoppedError from error
        self._process, self._memory, self._was_stopped = context.process, memory, False
        # The work may be megabytes, so it is sent once other children are free to start.
        with suppress(ConnectionError):
            self.pipe.send(work)

    def ask(self, question: object, seconds: float) -> Any:
        """The reply of work that calls `answer_questions`. A child that is late is stopped."""
        with suppress(EOFError, OSError):  # The child has ended, perhaps in mid-reply.
            self.pipe.send(question)
            if any(self.has_sent() for _ in range(round(seconds / _TICK_SECONDS))):
                return self.pipe.recv()
            self.stop()
            raise OutOfTimeError
        self.result()
        raise StoppedError

    def has_sent(self) -> bool:
        """Wait a moment for a message, or for the child's end."""
        if self._memory and sys.platform != "linux":
            import psutil

            # Only Linux enforces a limit. This measure also counts code, so it allows more.
            with suppress(psutil.Error):
                if psutil.Process(self._process.pid).memory_info().rss > 2 * self._memory:
                    self._process.kill()
        return self.pipe.poll(_TICK_SECONDS)

    def result(self) -> T:
        error = self._future.exception()
        if isinstance(error, TimeoutError):
            raise OutOfTimeError from error
        if error and not isinstance(error, InputError):
            if not self._was_stopped:
                report = getattr(error, "traceback", f"exit status {self._process.exitcode}")
                logger.warning("A child process failed: %s", report)
            raise StoppedError from error
        result: T = self._future.result()
        return result

    def stop(self) -> None:
        """Kill it and wait, so that its memory is free. Cancelling the future would not wait."""
        self._was_stopped = True
        self._process.kill()
        self._future.exception()

    def __enter__(self) -> "Child[T]":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class _Context(SpawnContext):
    """It spawns each child, since a fork would inherit locks that other threads hold."""

    def Process(self, **options: Any) -> SpawnProcess:  # type: ignore[override]  # noqa: N802
        self.process = SpawnProcess(**options)
        return self.process


@contextmanager
def _clean_start(environment: dict[str, str]) -> Iterator[None]:
    """Arrange what multiprocessing reads from the parent, and has no arguments for.

    A child would first run the parent's main script again, unless that is a module named
    __main__. And a daemon, such as the worker of a pool, would not be allowed a child.
    """
    main, parent = sys.modules["__main__"], multiprocessing.current_process()
    with _starting:
        spec, is_daemon = getattr(main, "__spec__", None), parent.daemon
        added = {name: value for name, value in environment.items() if name not in os.environ}
        main.__spec__, parent.daemon = ModuleSpec("__main__", None), False
        os.environ.update(added)
        try:
            yield
        finally:
            main.__spec__, parent.daemon = spec, is_daemon
            for name in added:
                del os.environ[name]


# The rest runs in the child.


def report(progress: object) -> None:
    """Note how far the work is, for the parent's `watch`. It is cheap enough for an inner loop."""
    global _progress
    is_first, _progress = _progress is None, progress
    if is_first:
        threading.Thread(target=_send_progress, daemon=True).start()


def answer_questions(answer: Callable[[Any], object]) -> None:
    """Reply to each `Child.ask`, until the child is stopped."""
    while True:
        _to_parent.send(answer(_to_parent.recv()))


def _send_progress() -> None:
    while True:
        _to_parent.send(_progress)
        threading.Event().wait(_TICK_SECONDS)


def _main(pipe: Any, memory: int | None, niceness: int) -> Any:
    global _to_parent
    _to_parent = pipe
    # Standard error is silenced, since a library that aborts writes there. The parent reports the
    # failure in its own words.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    # Pebble's handler is written in Python, so it could not end a library's endless loop.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _end_with_parent()
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    if memory and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The operator has set a lower limit.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    return pipe.recv()()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent, "this runs only in a child"

    def wait_and_exit() -> None:
        parent.join()
        os._exit(1)

    if sys.platform == "linux":
        import fcntl

        # When the parent's pipe closes, SIGIO ends even a child whose library holds Python's lock.
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
        if not parent.is_alive():
            wait_and_exit()
    else:
        threading.Thread(target=wait_and_exit, daemon=True).start()
