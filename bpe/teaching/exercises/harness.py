"""Runs a learner's program inside Pyodide, and then puts the interpreter back as it was.

The page sends this source to its worker; the server never calls it. The worker feeds file
descriptor 0 and collects 1 and 2, so every way of reading and printing works.
"""

import builtins
import gc
import json
import linecache
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any

FILE = "your_code.py"
_FRAMES_SHOWN = 12
_MESSAGE_CHARACTERS = 2_000
_ABSENT = object()
_IMMUTABLE = 1 << 8  # CPython's flag on classes such as str

# The functions below get their own builtins, because the learner's program may break the shared
# ones.
globals()["__builtins__"] = dict(vars(builtins))


def run(code: str) -> str:
    """Run a program. Return JSON: null if it ended well, or the error's `name` and `traceback`."""
    descriptors = [os.dup(descriptor) for descriptor in range(3)]
    report = _run_as_main(code)
    # Files that the program left open must close now, not in the middle of the next case.
    gc.collect()
    for descriptor, copy in enumerate(descriptors):
        os.dup2(copy, descriptor)
        os.close(copy)
    return json.dumps(report)


def _run_as_main(code: str) -> dict[str, str] | None:
    restore = _checkpoint()
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = FILE
    sys.argv = [FILE]
    streams = {"stdin": _stream(0, "r"), "stdout": _stream(1, "w"), "stderr": _stream(2, "w")}
    for name, stream in streams.items():
        vars(sys).update({name: stream, f"__{name}__": stream})
    failure = None
    try:
        exec(compile(code, FILE, "exec"), vars(main))
    except BaseException as error:
        failure = error
    for stream in (vars(sys).get("stdout", streams["stdout"]), *streams.values()):
        with suppress(Exception):
            stream.flush()
    restore()
    report = _report(failure, code)
    vars(main).clear()
    return report


def _stream(descriptor: int, mode: str) -> Any:
    return open(descriptor, mode, buffering=1, encoding="utf-8", closefd=False)


def _checkpoint() -> Callable[[], None]:
    """Remember every loaded module and its classes. Calling the result brings them back."""
    loaded = sys.modules
    modules = [vars(module) for module in loaded.values() if isinstance(module, ModuleType)]
    namespaces = [(names, dict(names)) for names in (*modules, loaded)]
    kinds = {value for names in modules for value in names.values() if isinstance(value, type)}
    classes = [(kind, dict(vars(kind))) for kind in kinds if not kind.__flags__ & _IMMUTABLE]
    depth, path = sys.getrecursionlimit(), list(sys.path)

    def restore() -> None:
        for names, saved in namespaces:
            names.update(saved)
            for name in names.keys() - saved.keys():
                del names[name]
        sys.settrace(None)
        sys.setprofile(None)
        sys.setrecursionlimit(depth)
        sys.path[:] = path
        for kind, saved in classes:
            _restore_class(kind, saved)

    return restore


def _restore_class(kind: type, saved: dict[str, Any]) -> None:
    current = vars(kind)
    for name, value in saved.items():
        if current.get(name, _ABSENT) is not value:
            setattr(kind, name, value)
    for name in current.keys() - saved.keys():
        with suppress(AttributeError, TypeError):
            delattr(kind, name)


def _report(error: BaseException | None, code: str) -> dict[str, str] | None:
    if error is None or (isinstance(error, SystemExit) and error.code in (None, 0)):
        return None
    linecache.cache[FILE] = len(code), None, [f"{line}\n" for line in code.split("\n")], FILE
    frames = traceback.extract_tb(error.__traceback__, -sys.getrecursionlimit())
    own_frames = [frame for frame in frames if frame.filename == FILE]
    stack = traceback.StackSummary.from_list(own_frames).format()[-_FRAMES_SHOWN:]
    summary = traceback.TracebackException(type(error), error, error.__traceback__, limit=0)
    message = "".join(summary.format_exception_only())[:_MESSAGE_CHARACTERS]
    return {"name": type(error).__name__, "traceback": "".join([*stack, message])}
