"""One job of the lab, in a process of its own. bpe/web/lab/trainers.py starts and watches it.

It reads a pickled Job from standard input, and writes lines of JSON: {"progress": ...} as it goes,
then {"result": ...} or {"refusal": ...}, and a long text's {"preview": ...}.
It stands outside bpe.web so as to start without Flask.
"""

import json
import os
import pickle
import signal
import sys
import threading
import time
from typing import Any

from bpe import subprocesses
from bpe.engine.errors import InputError
from bpe.teaching.lab.job import Job, Progress

_NICENESS = 15
_REPORT_EVERY_SECONDS = 0.2


def main() -> None:
    subprocesses.give_way(_NICENESS)
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # A run gets one core.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    try:
        job: Job = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):  # The server stopped before it had sent the job.
        return
    threading.Thread(target=_exit_with_server, daemon=True).start()
    stage, due = "", 0.0

    def report(progress: Progress) -> None:
        nonlocal stage, due
        if progress.stage != stage or time.monotonic() >= due:
            stage, due = progress.stage, time.monotonic() + _REPORT_EVERY_SECONDS
            _send(progress=progress)

    try:
        _send(result=job.run(report).to_json())
    except InputError as error:
        _send(refusal=str(error))
    except MemoryError:
        _send(refusal="The server ran out of memory. Train on a part of the text.")
    if not job.is_quick and (preview := job.preview()):
        _send(preview=vars(preview))


def _send(**message: Any) -> None:
    print(json.dumps(message), flush=True)


def _exit_with_server() -> None:
    """The server holds standard input open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
