"""Finding out whether a tokenizer loads, before it is kept."""

import io
import os
import pickle
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from bpe import limits, subprocesses
from bpe.engine.errors import InputError
from bpe.pretrained.process import COMMAND, OUT_OF_TIME, About

# With one allocator, Python reuses the memory that the library frees after reading a file.
ENVIRONMENT = {"PYTHONMALLOC": "malloc", "TOKENIZERS_PARALLELISM": "false"}
# Each check may take a tokenizer's whole allowance of memory.
_one_at_a_time = threading.Lock()


class StoppedError(InputError):
    """The process ended without a verdict. On a less busy machine, the file might load."""


def check_loads(origin: str | Path) -> None:
    """Load a file, or a name on the hub, in the process and under the limits that the pages use."""
    arguments = ["--file", str(origin)] if isinstance(origin, Path) else [origin]
    command, environment = [*COMMAND, *arguments], os.environ | ENVIRONMENT
    with (
        _one_at_a_time,
        subprocesses.start(command, env=environment, stderr=subprocess.DEVNULL) as child,
    ):
        # It is told to load, and ends when it finds no question after that.
        said = io.BytesIO(child.communicate(pickle.dumps("load"))[0])
    with suppress(EOFError, pickle.UnpicklingError):
        while not isinstance(message := pickle.load(said), About):
            if isinstance(message, InputError):
                raise message
        return
    if child.returncode == OUT_OF_TIME:
        raise StoppedError(
            f"This tokenizer did not load within {limits.TOKENIZER_LOAD_SECONDS} seconds."
        )
    raise StoppedError("This tokenizer did not load: it broke down, or needs too much memory.")
