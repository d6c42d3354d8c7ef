"""Lectures that a release stored. tests/store/test_released.py plays its other classes on."""

from sqlalchemy import select

from bpe.store.attempts import attempt_of, attempts
from bpe.teaching.classroom.lecture import figures
from bpe.teaching.classroom.lecture_words import WORDS
from bpe.web.classroom.results import answer_text
from tests.classroom.test_lecture import ANSWERS
from tests.support.releases import RELEASED, STORED_AT, restore


def test_a_released_lecture_keeps_its_words_its_figures_and_its_answers(
    make_app, database_url, clock
):
    restore(RELEASED / "11-full", database_url)
    clock.now = STORED_AT
    app = make_app(database_url=database_url)
    with app.extensions["database"].reading() as connection:
        row = connection.execute(select(attempts).filter_by(room_id="c7aa97c10bf13e4f")).one()
    steps = attempt_of(row).task.steps
    assert all(step.key in WORDS and (step.task or step.key in figures()) for step in steps)
    with app.test_request_context():
        answers = {n: answer_text(step.task) for n, step in enumerate(steps, 1) if step.task}
    assert answers == ANSWERS
