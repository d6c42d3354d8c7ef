"""/quiz and /review."""

from flask import Blueprint

from bpe.web.quiz import attempts, review, wording

blueprint = Blueprint("quiz", __name__)
blueprint.record_once(lambda state: wording.install(state.app))
for part in (attempts, review):
    blueprint.register_blueprint(part.blueprint)
