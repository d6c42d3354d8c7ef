"""/review: missed questions, when they are due again."""

import math
import secrets

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bpe.engine.errors import InputError
from bpe.store.quiz.cards import load_cards, save_card
from bpe.tasks.generated.dice import Dice
from bpe.teaching.quiz.review import Card, due_cards
from bpe.web.progress.streaks import count_study
from bpe.web.site.fields import as_integer
from bpe.web.site.learner import learner_id, learner_writing
from bpe.web.site.services import database, now
from bpe.web.site.wording import counted

blueprint = Blueprint("review", __name__)

_NO_CARD = "This browser has no such question to review."


@blueprint.app_template_filter()
def from_now(moment: float) -> str:
    """For example "in 10 minutes" or "in 3 days"."""
    minutes = math.ceil(round(moment - now()) / 60)
    if minutes <= 0:
        return "now"
    if minutes < 60:
        return f"in {counted(minutes, 'minute')}"
    hours = round(minutes / 60)
    return f"in {counted(hours, 'hour') if hours < 24 else counted(round(hours / 24), 'day')}"


@blueprint.get("/review")
def show() -> str:
    cards = _cards()
    if due := due_cards(cards, now()):
        return render_template("quiz/review.html", card=due[0], due=len(due))
    return render_template("quiz/nothing_due.html", cards=list(cards.values()))


@blueprint.get("/review/<topic>")
def last_answer(topic: str) -> ResponseReturnValue:
    cards = _cards()
    card = cards.get(topic) or abort(404, _NO_CARD)
    if not card.last:
        return redirect(url_for(".show"))
    return render_template("quiz/reviewed.html", card=card, due=len(due_cards(cards, now())))


@blueprint.post("/review/<topic>")
def answer(topic: str) -> ResponseReturnValue:
    """The form names how many reviews it saw, so that a copy of it is only shown the first."""
    try:
        with learner_writing() as connection:
            cards = load_cards(connection, learner_id())
            card = cards.get(topic) or abort(404, _NO_CARD)
            if card.is_due(now()) and as_integer(request.form.get("reviews")) == card.reviews:
                choice = as_integer(request.form.get("choice"))
                answered = card.answer(choice, Dice(secrets.token_hex()), now())
                save_card(connection, learner_id(), answered)
                count_study(connection)
    except InputError as error:
        due = len(due_cards(cards, now()))
        return render_template("quiz/review.html", card=card, due=due, refusal=str(error)), 422
    return redirect(url_for(".last_answer", topic=topic, _anchor="verdict"), 303)


def _cards() -> dict[str, Card]:
    with database().reading() as connection:
        return load_cards(connection, learner_id())
