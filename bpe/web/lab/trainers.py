"""Working off the lab's queue.

A thread claims a run, trains it in a child process, and copies its progress to the database until
it ends or is cancelled. The queue is in the database, so any worker may do this for any run.
"""

import logging
import threading
import time
from contextlib import suppress
from functools import partial

from bpe import limits, subprocesses
from bpe.engine.messages import Key, Message
from bpe.store import lab
from bpe.store.database import Database, UnavailableError
from bpe.store.lab import Claim
from bpe.teaching.lab.job import Job, Progress, TrainingOutcome, run_job
from bpe.web.site.services import now

_NICENESS = 15
_WATCH_SECONDS = 2

logger = logging.getLogger(__name__)


class Trainers:
    """One worker's share of the training."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._threads = threading.Semaphore(limits.LAB_RUNS_AT_ONCE)

    def wake(self) -> None:
        """Start on the queue, if a run in it may start."""
        if self._has_work() and self._threads.acquire(blocking=False):
            threading.Thread(target=self._work, name="lab-trainer", daemon=True).start()

    def keep_watch(self) -> None:
        """Also start the runs that no request will: those left by a server that has stopped."""

        def watch() -> None:
            while True:
                with suppress(UnavailableError):
                    self.wake()
                time.sleep(_WATCH_SECONDS)

        threading.Thread(target=watch, name="lab-watch", daemon=True).start()

    def _has_work(self) -> bool:
        with self._database.reading() as connection:
            return lab.next_in_line(connection, now()) is not None

    def _work(self) -> None:
        try:
            try:
                while claim := self._claim():
                    self._train(claim)
            finally:
                self._threads.release()
            self.wake()  # A run may have come just as this thread found none.
        except UnavailableError as error:
            logger.warning("Training waits for the database: %s", error)

    def _claim(self) -> Claim | None:
        with self._database.writing() as connection:
            return lab.claim_next(connection, now())

    def _train(self, claim: Claim) -> None:
        run = claim.run
        with self._database.writing() as connection:
            if known := lab.known_result(connection, run):
                return lab.finish(connection, claim, known)
        with self._database.reading() as connection:
            content = lab.load_content(connection, run)
        if content is None:
            return None
        outcome = self._outcome(claim, Job(content, run.is_file, run.recipe))
        with self._database.writing() as connection:
            lab.keep_preview(connection, claim, outcome.preview)
            if outcome.result:
                return lab.finish(connection, claim, outcome.result)
            return lab.give_up(connection, claim, outcome.refusal)

    def _outcome(self, claim: Claim, job: Job) -> TrainingOutcome:
        try:
            return subprocesses.run(
                partial(run_job, job, subprocesses.report),
                seconds=limits.LAB_RUN_SECONDS,
                niceness=_NICENESS,
                watch=partial(self._beat, claim),
            )
        except subprocesses.OutOfTimeError:
            refusal = Message(Key.OUT_OF_TIME, minutes=limits.LAB_RUN_SECONDS // 60)
            return TrainingOutcome(refusal=refusal)
        except subprocesses.StoppedError:
            return TrainingOutcome()

    def _beat(self, claim: Claim, progress: Progress | None) -> bool:
        """Whether the run is still wanted. A database that is briefly away does not end it."""
        with suppress(UnavailableError), self._database.writing() as connection:
            return lab.beat(connection, claim, progress or Progress(), now())
        return True
