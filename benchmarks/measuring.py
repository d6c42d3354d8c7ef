"""Timing jobs side by side, and printing the ratios as a Markdown table."""

import gc
import os
import platform
import time
from collections.abc import Callable
from multiprocessing import get_context

import psutil

from benchmarks.texts import MB

Job = Callable[[], object]


def best_times(*jobs: Job, runs: int = 5) -> list[float]:
    """Each job's best time in seconds. They take turns, so a busy spell slows them alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(runs):
        for place, job in enumerate(jobs):
            gc.collect()
            started = time.perf_counter()
            job()
            best[place] = min(best[place], time.perf_counter() - started)
    return best


def peak_megabytes(job: Job) -> float:
    """The most memory that a fresh process holds while it does a job, sampled every 5 ms."""
    process = get_context("spawn").Process(target=job)
    process.start()
    watched, peak = psutil.Process(process.pid), 0
    while process.is_alive():
        try:
            peak = max(peak, watched.memory_info().rss)
        except psutil.NoSuchProcess:
            break
        time.sleep(0.005)
    process.join()
    if process.exitcode:
        raise SystemExit("The job whose memory was being measured failed.")
    return peak / MB


class Table:
    """Prints each row as it is measured, and remembers whether a target was missed."""

    def __init__(self) -> None:
        self.missed = False
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
        print("| Job | Measured | Beside | Result | Target | Verdict |\n|---|---|---|---|---|---|")

    def ratio(
        self, job: str, ours: float, peer: str, theirs: float, *, at_most: float | None = None
    ) -> None:
        self.row(job, f"{ours:.2f} s", f"{peer} {theirs:.2f} s", ours / theirs, at_most=at_most)

    def page(self, job: str, seconds: float) -> None:
        """No page may take over a second, jobs in a child process aside."""
        self.row(job, "CPU time in the worker", "", seconds, " s", at_most=1)

    def memory(self, job: str, megabytes: float, *, at_most: float) -> None:
        self.row(job, "peak memory", "", megabytes, " MB", at_most=at_most)

    def row(
        self,
        job: str,
        measured: str,
        beside: str,
        value: float,
        unit: str = "×",
        *,
        at_most: float | None = None,
    ) -> None:
        target, is_met = "", True
        if at_most is not None:
            target, is_met = f"≤ {at_most:g}{unit}", value <= at_most
        self.missed |= not is_met
        verdict = target and ("met" if is_met else "**missed**")
        result = f"{value:.0f}{unit}" if value >= 100 else f"{value:.3g}{unit}"
        print("|", " | ".join((job, measured, beside, result, target, verdict)), "|", flush=True)
