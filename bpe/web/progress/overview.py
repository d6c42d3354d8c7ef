"""The page itself, the time zone, the download, and deleting."""

import json

from flask import Blueprint, Response, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext
from wtforms import SelectField

from bpe.durations import DAY
from bpe.store.courses.assignments import assignments_of
from bpe.store.game import CLASSIC, load_games
from bpe.store.lab import tokenizer_files
from bpe.store.learners import delete_learner
from bpe.store.progress.export import export_learner
from bpe.store.progress.milestones import load_answers
from bpe.store.progress.streaks import load_streak, save_streak
from bpe.store.quiz import load_cards, load_quizzes
from bpe.teaching.exercises.catalogue import exercises
from bpe.teaching.progress import time_zones
from bpe.teaching.quiz.review import due_cards
from bpe.web.lesson.parts import PARTS, Trail
from bpe.web.practice.views import finished_corpora
from bpe.web.progress.carrying import link_url, own_handle, own_secret, set_aside
from bpe.web.progress.header import own_standing, own_zone
from bpe.web.progress.streaks import ZONE_COOKIE
from bpe.web.site.fields import Form
from bpe.web.site.learner import (
    browser_id,
    learner_id,
    learner_writing,
    require_own_browser,
    sign_out,
)
from bpe.web.site.services import database, now, settings

blueprint = Blueprint("overview", __name__)


class TimeZoneForm(Form):
    zone = SelectField(
        lazy_gettext("Time zone"),
        choices=lambda: sorted(time_zones()),
        invalid_choice_message=lazy_gettext(
            "That is not a time zone that we know. Choose one from the list."
        ),
    )


@blueprint.get("/progress")
def show() -> str:
    with database().reading() as connection:
        reached = load_answers(connection, learner_id())
        games = load_games(connection, learner_id())
        cards = load_cards(connection, learner_id())
        secret = own_secret(connection)
        practised = len(finished_corpora(connection, games, reached))
        others = set_aside(connection)
        attempts = load_quizzes(connection, learner_id(), "methods")
    if secret:
        browser_id()  # The cookie must hold it before Revoke is pressed, as that reply may be lost.
    trail, finished = Trail(), (attempt for attempt in attempts if attempt.is_finished)
    return render_template(
        "progress/overview.html",
        levels_done=[(part, trail.levels_done(part)) for part in PARTS],
        methods_quiz=max(finished, key=lambda attempt: attempt.score, default=None),
        exercises={each.title: each.milestone in reached for each in exercises().values()},
        classic=games.get(CLASSIC),
        practised=practised,
        cards=list(cards.values()),
        due=len(due_cards(cards, now())),
        secret=secret,
        link=secret and link_url(secret),
        others=others,
        # The cookie is renewed by the first visit of each day.
        cookie_expiry=now() // DAY * DAY + current_app.permanent_session_lifetime.total_seconds(),
        zone_form=TimeZoneForm(zone=own_zone()),
    )


@blueprint.post("/progress/time-zone")
def choose_time_zone() -> ResponseReturnValue:
    form = TimeZoneForm()
    form.check()
    with learner_writing() as connection:
        save_streak(
            connection, learner_id(), load_streak(connection, learner_id())[0], form.zone.data
        )
    response = redirect(url_for(".show", _anchor="streak"), 303)
    response.delete_cookie(ZONE_COOKIE, path=request.script_root or "/")
    return response


@blueprint.get("/progress/download")
def download() -> Response:
    with database().reading() as connection:
        stored = export_learner(connection, learner_id())
    opened = tokenizer_files.kept_by(settings().tokenizers_dir, learner_id())
    stored["opened_tokenizers"] = [each.title for each in opened]
    standing = own_standing()
    summary = {"format": 1, "downloaded_at": now(), "percent": standing.percent, "xp": standing.xp}
    pieces = json.JSONEncoder(indent=1, ensure_ascii=False).iterencode(summary | stored)
    # The word-end symbol is a lone surrogate, which JSON can hold only as an escape.
    content = (piece.encode(errors="backslashreplace") for piece in pieces)
    response = Response(content, mimetype="application/json")
    response.headers.set("Content-Disposition", "attachment", filename="be-the-tokenizer.json")
    return response


@blueprint.get("/progress/delete")
def confirm_deleting() -> str:
    require_own_browser()
    with database().reading() as connection:
        assignments = assignments_of(connection, learner_id(), now())
    return render_template("progress/delete.html", assignments=assignments)


@blueprint.post("/progress/delete")
def delete() -> ResponseReturnValue:
    """Assignments would go with their instructor, so each must be deleted on its own page first."""
    require_own_browser()
    if request.form.get("whose") != own_handle():
        return redirect(url_for(".show"), 303)
    with database().erasing() as connection:
        if assignments_of(connection, learner_id(), now()):
            return redirect(url_for(".confirm_deleting"), 303)
        delete_learner(connection, learner_id())
    tokenizer_files.remove(settings().tokenizers_dir, learner_id())
    sign_out()
    return redirect(url_for(".show", deleted=1), 303)
