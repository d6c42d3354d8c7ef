"""Finding the processes that `bpe.subprocesses` starts, and work to give them."""

import ctypes
import os
import threading
from contextlib import suppress

import psutil

from bpe import subprocesses
from bpe.teaching.lab.job import Progress


def children_of(*parents):
    """They are told from a server's workers, and from multiprocessing's helper, by two marks."""
    found = set()
    for parent in parents:
        with suppress(psutil.Error):
            for child in parent.children():
                with suppress(psutil.Error):
                    is_spawned = "--multiprocessing-fork" in child.cmdline()
                    if is_spawned and "PYTHONSAFEPATH" in child.environ():
                        found.add(child)
    return found


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def stay_at_merge_3(*_job):
    subprocesses.report(Progress("merging", 3, 12))
    threading.Event().wait()


def hold_pythons_lock():
    """As a library does that is stuck in a pattern. It first prints its process id."""
    print(os.getpid(), flush=True)
    ctypes.PyDLL(None).sleep(120)
