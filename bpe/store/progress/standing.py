"""A learner's progress, XP and streak, in the one query that every page's header makes."""

from sqlalchemy import Connection, bindparam, func, select

from bpe.store.learners import learners
from bpe.store.progress.milestones import milestones
from bpe.store.progress.streaks import streaks
from bpe.store.quiz import best_score
from bpe.teaching.progress import COUNTED_PART, Standing, Streak, done_milestone

_REACHED = select(func.count()).where(milestones.c.learner_id == learners.c.id)
_LEVELS_DONE = _REACHED.where(milestones.c.name.startswith(done_milestone(f"{COUNTED_PART}/")))
_STANDING = (
    select(
        _LEVELS_DONE.scalar_subquery().label("levels"),
        learners.c.least_percent,
        best_score(learners.c.id, COUNTED_PART).scalar_subquery().label("best_score"),
        streaks,
    )
    .select_from(learners.outerjoin(streaks))
    .where(learners.c.id == bindparam("learner"))
)


def load_standing(connection: Connection, learner_id: str) -> Standing | None:
    """None for a learner who has stored nothing."""
    row = connection.execute(_STANDING, {"learner": learner_id}).first()
    if row is None:
        return None
    streak = Streak(row.days or 0, row.studied_at or 0)
    return Standing(row.levels, row.least_percent, row.best_score, streak, row.time_zone)
