"""/lab: training on a text of one's own, and real tokenizers opened up."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState
from flask_babel import gettext

from bpe.engine.messages import Message
from bpe.web.lab import real, runs, training, xray
from bpe.web.lab.trainers import Trainers
from bpe.web.site.services import now
from bpe.web.site.wording import number, span_from_now

blueprint = Blueprint("lab", __name__)
for part in (training, runs, real, xray):
    blueprint.register_blueprint(part.blueprint)


@blueprint.record_once
def _install_trainers(state: BlueprintSetupState) -> None:
    trainers = state.app.extensions["trainers"] = Trainers(state.app.extensions["database"])
    if state.app.extensions["settings"].chores:
        trainers.keep_watch()


@blueprint.app_template_filter("lab_age")
def _age(time: float) -> str:
    return span_from_now(min(time - now(), -1))


@blueprint.app_template_filter()
def message_text(text: object) -> str:
    """A Message in the language of the page. Any other text stays as it is."""
    if not isinstance(text, Message):
        return number(text) if type(text) is int else str(text)
    values = {name: message_text(value) for name, value in text.values.items()}
    return str(gettext(text.message, **values))
