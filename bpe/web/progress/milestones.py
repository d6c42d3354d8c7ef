"""What the current learner has done: "level:bpe/ids", "exercise-<slug>", and so on."""

from flask import g
from sqlalchemy import Connection

from bpe.store.progress.milestones import load_answers, save_milestone
from bpe.teaching.progress import FINISHED, LEVEL_OF_MERGES, done_milestone
from bpe.web.progress.streaks import count_study
from bpe.web.site.learner import learner_id, learner_writing
from bpe.web.site.services import database, now


def reach(name: str, answer: str = "") -> None:
    """Record a milestone, in a transaction of its own. The latest answer is the one kept."""
    with learner_writing() as connection:
        save_milestone(connection, learner_id(), name, answer, now())
        count_study(connection)
    # The progress blueprint then tells the header of a swapped page to refresh itself.
    g.progress_changed = True


def finish_level(connection: Connection, level: str) -> None:
    """Mark a level as done, within `learner_writing`."""
    save_milestone(connection, learner_id(), done_milestone(level), "", now())
    g.progress_changed = True


def finish_practice(connection: Connection, slot: str) -> None:
    """Count a practice corpus as finished, within `learner_writing`."""
    save_milestone(connection, learner_id(), FINISHED + slot, "", now())


def count_rounds(connection: Connection, merges: int) -> None:
    """Mark the level, if any, that the classic game has covered by making its latest merge."""
    if merges in LEVEL_OF_MERGES:
        finish_level(connection, LEVEL_OF_MERGES[merges])


def answers() -> dict[str, str]:
    with database().reading() as connection:
        return load_answers(connection, learner_id())


def reached() -> set[str]:
    return set(answers())
