"""Expired data is really deleted, by the one call that a server makes every hour."""

import pytest
from sqlalchemy import func, select

from bpe import limits
from bpe.store.expiry import purge_expired
from bpe.store.schema import metadata
from tests.support import classroom, discussion
from tests.support.everything import use_everything

pytestmark = pytest.mark.both_databases

HOMEWORK = {"assignments", "students", "student_devices", "drafts", "submissions", "overrulings"}


def filled_tables(database):
    with database.reading() as connection:
        return {
            name
            for name, table in metadata.tables.items()
            if connection.scalar(select(func.count()).select_from(table))
        }


def test_in_time_nothing_of_a_learner_is_left(learner, new_learner, database, clock):
    addresses = use_everything(learner, new_learner(), database)
    code = next(address for address in addresses if address.startswith("/join/"))[-6:]
    classroom.vote(new_learner(), code, "e", "s")
    learner.visit(learner.visit("/rooms").select_one("[data-class] a")["href"])
    learner.press("Reveal")
    learner.press("Next")
    learner.post("/exercises/train/passed", {})
    discussion.press_on(learner, learner.visit("/questions/1"), "It is 6", "This helped")
    left = set(metadata.tables)
    for days, gone in [
        (0, set()),
        (limits.LAB_RUN_DAYS, {"lab_runs", "lab_texts", "lab_results", "post_submissions"}),
        (limits.ROOM_DAYS, {"rooms", "room_votes", "room_scores"}),
        (limits.ASSIGNMENT_DAYS + 9, HOMEWORK),
        (limits.LEARNER_DAYS, left - {"server_values"}),
    ]:
        purge_expired(database, clock.now + days * 24 * 3600 + 1)
        left -= gone
        assert filled_tables(database) == left
