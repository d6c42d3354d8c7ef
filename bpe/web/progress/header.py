"""Progress, XP and streak in the header of every page, and keeping them up to date."""

from typing import cast

from flask import Blueprint, Response, g, render_template
from flask.blueprints import BlueprintSetupState

from bpe.store.expiry import learner_expiry
from bpe.store.progress.standing import load_standing
from bpe.teaching.progress import FULL_XP, PASS_MARK, QUIZ_QUESTIONS, Standing
from bpe.web.progress.streaks import time_zone
from bpe.web.site.learner import learner_id
from bpe.web.site.services import database, now

blueprint = Blueprint("header", __name__)


@blueprint.app_template_global()
def own_standing() -> Standing:
    if "standing" not in g:
        with database().reading() as connection:
            g.standing = load_standing(connection, learner_id())
    return g.standing or Standing()


@blueprint.app_template_global()
def streak_days(standing: Standing) -> int:
    return standing.streak.days_at(now(), time_zone(standing.time_zone))


@blueprint.app_template_global()
def own_zone() -> str:
    return time_zone(own_standing().time_zone)


@blueprint.app_template_global()
def own_expiry() -> float | None:
    """When the learner's data goes, if they have any."""
    if "expiry" not in g:
        with database().reading() as connection:
            g.expiry = learner_expiry(connection, learner_id())
    return cast(float | None, g.expiry)


@blueprint.record_once
def _share_quiz_rules(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        quiz_questions=QUIZ_QUESTIONS,
        pass_mark=PASS_MARK,
        full_xp=FULL_XP,
    )


@blueprint.get("/progress/header")
def show() -> str:
    return render_template("progress/header.html")


@blueprint.after_app_request
def keep_up(response: Response) -> Response:
    if g.get("progress_changed"):
        response.headers.add("HX-Trigger", "progress")
    return response
