"""The moves made on a level or a drill, kept as the milestone "work:NAME"."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, delete, select

from bpe import limits
from bpe.store.progress.milestones import milestones, save_milestone
from bpe.teaching.practice.work import Step, Work

WORK = "work:"
# Names that start with this are endless, so only a learner's latest are kept.
PRACTICE = "practice:"
# Before the slot of a practice corpus that was finished. This milestone outlives the moves.
FINISHED = "finished:"


def load_work(connection: Connection, learner_id: str, name: str, steps: Sequence[Step]) -> Work:
    own = milestones.c.learner_id == learner_id
    stored = connection.scalar(
        select(milestones.c.answer).where(own, milestones.c.name == WORK + name)
    )
    revision, *moves = json.loads(stored or "[0]")
    return Work(steps, tuple(moves), revision)


def save_work(connection: Connection, learner_id: str, name: str, work: Work, now: float) -> None:
    stored = json.dumps([work.revision, *work.moves])
    save_milestone(connection, learner_id, WORK + name, stored, now)
    if work.revision == 1 and name.startswith(PRACTICE):
        own = milestones.c.learner_id == learner_id
        practice = own & milestones.c.name.startswith(WORK + PRACTICE)
        newest = select(milestones.c.name).where(practice).order_by(milestones.c.reached_at.desc())
        kept = connection.scalars(newest.limit(limits.GAMES_PER_LEARNER)).all()
        connection.execute(delete(milestones).where(practice, milestones.c.name.not_in(kept)))
