import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import text

from bpe.store.migrations.versions import v9_levels_played
from bpe.web import milestones


def test_a_milestone_keeps_its_latest_answer(app):
    with app.test_request_context():
        assert milestones.reached() == set()
        milestones.reach("chapter-1", "first")
        milestones.reach("chapter-1", "second")
        milestones.reach("exercise-first-merge")
        assert milestones.answers() == {"chapter-1": "second", "exercise-first-merge": ""}
    with app.test_request_context():
        assert milestones.reached() == set()


@pytest.mark.both_databases
def test_an_upgrade_counts_the_rounds_that_were_won_before_it(learner, database):
    learner.visit("/")
    for pair in (("w", "e"), ("s", "t"), ("e", "st"), ("l", "o")):
        learner.guess(*pair)
    for name in ("Undo", "Undo", "Hint"):
        learner.press(name)
    with database.writing() as connection:
        connection.execute(text("DELETE FROM milestones"))
        as_then = "SELECT learner_id, slot, moves, changed_at AS played_at FROM attempts"
        connection.execute(text(f"CREATE TEMPORARY TABLE games AS {as_then}"))
        with Operations.context(MigrationContext.configure(connection)):
            v9_levels_played.upgrade()
    ticked = [link["data-level"] for link in learner.visit("/").select("a[data-level].done")]
    assert ticked == ["bpe/fusing", "bpe/recounting"]
