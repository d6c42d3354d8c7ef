"""/quiz: a part's questions, one at a time, each explained as soon as it is answered."""

import secrets

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from bpe.engine.errors import InputError
from bpe.store.quiz.attempts import add_attempt, load_attempt, load_attempts, save_choices
from bpe.store.quiz.cards import load_cards, save_card
from bpe.tasks.generated.dice import Dice
from bpe.teaching.progress.standing import COUNTED_PART
from bpe.teaching.quiz.attempt import METHODS_PASS_MARK, Attempt
from bpe.teaching.quiz.review import after_quiz_miss, due_cards
from bpe.teaching.quiz.topics import OF_METHODS, QUIZZES
from bpe.web.progress.streaks import count_study
from bpe.web.site.fields import as_integer
from bpe.web.site.learner import learner_id, learner_writing
from bpe.web.site.services import database, now

blueprint = Blueprint("attempts", __name__)

_ATTEMPTS_NOT_REPEATED = 2


@blueprint.get("/quiz")
def overview() -> str:
    part = _part()
    with database().reading() as connection:
        attempts = load_attempts(connection, learner_id(), part)
    if part == COUNTED_PART:
        return render_template("quiz/overview.html", attempts=attempts)
    return render_template(
        "quiz/methods/overview.html",
        attempts=attempts,
        part=part,
        questions=len(OF_METHODS) + 1,
        to_pass=METHODS_PASS_MARK,
    )


@blueprint.post("/quiz")
def start() -> ResponseReturnValue:
    """An unfinished attempt is taken up again, so that a double click starts only one."""
    part = _part()
    # Drawn before the transaction, which on SQLite keeps every other writer waiting.
    with database().reading() as connection:
        lately = load_attempts(connection, learner_id(), part, _ATTEMPTS_NOT_REPEATED)
    if lately and not lately[0].is_finished:
        return redirect(_next_url(lately[0]), 303)
    topics = {question.topic for attempt in lately for question in attempt.questions}
    questions = QUIZZES[part](Dice(secrets.token_hex()), topics)
    with learner_writing() as connection:
        attempt = next(iter(load_attempts(connection, learner_id(), part, 1)), None)
        if not attempt or attempt.is_finished:
            number = attempt.number + 1 if attempt else 1
            attempt = Attempt(secrets.token_hex(4), number, questions, part=part)
            add_attempt(connection, learner_id(), attempt, now())
    return redirect(_next_url(attempt), 303)


@blueprint.get("/quiz/<attempt_id>")
def result(attempt_id: str) -> ResponseReturnValue:
    with database().reading() as connection:
        attempt = _own_attempt(connection, attempt_id)
        cards = load_cards(connection, learner_id())
    if not attempt.is_finished:
        return redirect(_next_url(attempt))
    due = len(due_cards(cards, now()))
    template = "quiz/result.html" if attempt.is_counted else "quiz/methods/result.html"
    return render_template(template, attempt=attempt, due=due)


@blueprint.get("/quiz/<attempt_id>/<number>")
def question(attempt_id: str, number: str) -> ResponseReturnValue:
    with database().reading() as connection:
        attempt = _own_attempt(connection, attempt_id)
    place = _place(attempt, number)
    if place > len(attempt.choices):
        return redirect(_next_url(attempt))
    return render_template("quiz/question.html", attempt=attempt, place=place)


@blueprint.post("/quiz/<attempt_id>/<number>")
def answer(attempt_id: str, number: str) -> ResponseReturnValue:
    """Only the first answer to a question counts. Any later one is shown the first."""
    with learner_writing() as connection:
        attempt = _own_attempt(connection, attempt_id)
        place = _place(attempt, number)
        refusal = _take_answer(connection, attempt) if place == len(attempt.choices) else ""
    if refusal:
        page = render_template("quiz/question.html", attempt=attempt, place=place, refusal=refusal)
        return page, 422
    return redirect(
        url_for(".question", attempt_id=attempt.id, number=place + 1, _anchor="verdict"), 303
    )


def _part() -> str:
    part = request.args.get("part") or COUNTED_PART
    if part not in QUIZZES:
        raise InputError(f"The part must be one of: {', '.join(QUIZZES)}.")
    return part


def _take_answer(connection: Connection, attempt: Attempt) -> str:
    """Save the posted choice, or say why not."""
    try:
        answered = attempt.answer(as_integer(request.form.get("choice")))
    except InputError as error:
        return str(error)
    save_choices(connection, learner_id(), answered)
    count_study(connection)
    if not answered.marks[-1]:
        missed = attempt.questions[len(attempt.choices)]
        card = load_cards(connection, learner_id()).get(missed.topic)
        card = after_quiz_miss(card, missed, Dice(secrets.token_hex()), now())
        save_card(connection, learner_id(), card)
    return ""


def _own_attempt(connection: Connection, attempt_id: str) -> Attempt:
    return load_attempt(connection, learner_id(), attempt_id) or abort(
        404, "This browser has no such quiz attempt. Open the quiz to start a new one."
    )


def _place(attempt: Attempt, number: str) -> int:
    place = (as_integer(number) or 0) - 1
    return place if 0 <= place < len(attempt.questions) else abort(404)


def _next_url(attempt: Attempt) -> str:
    return url_for(".question", attempt_id=attempt.id, number=len(attempt.choices) + 1)
