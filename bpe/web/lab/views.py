"""/lab: training on a text of one's own, and real tokenizers opened up."""

from flask import Blueprint, request
from flask.blueprints import BlueprintSetupState

from bpe.web.lab import exploring, real, training, xray
from bpe.web.lab.trainers import Trainers
from bpe.web.site.learner import require_own_browser
from bpe.web.site.services import now
from bpe.web.site.wording import span_from_now

blueprint = Blueprint("lab", __name__)
for part in (training, exploring, real, xray):
    blueprint.register_blueprint(part.blueprint)


@blueprint.record_once
def _install_trainers(state: BlueprintSetupState) -> None:
    trainers = state.app.extensions["trainers"] = Trainers(state.app.extensions["database"])
    if state.app.extensions["settings"].chores:
        trainers.keep_watch()


@blueprint.before_request
def _guard_deleting() -> None:
    if request.endpoint in ("lab.training.delete", "lab.xray.remove"):
        require_own_browser()


@blueprint.app_template_filter("lab_age")
def _age(time: float) -> str:
    return span_from_now(min(time - now(), -1))
