"""/play and /steps."""

from flask import Blueprint, current_app
from flask.blueprints import BlueprintSetupState
from jinja2.environment import TemplateModule

from bpe.engine.methods import TITLES
from bpe.files.tables.decoding import ENCODINGS
from bpe.tasks.methods import RULES
from bpe.web.game import own_corpus, play, steps
from bpe.web.game.setup_links import setup_query

blueprint = Blueprint("game", __name__)
blueprint.add_app_template_global(ENCODINGS.items, "encodings")
blueprint.add_app_template_global(setup_query)
for part in (own_corpus, play, steps):
    blueprint.register_blueprint(part.blueprint)


@blueprint.app_template_global()
def macros(name: str) -> TemplateModule:
    """A method's macros, or a task's: `macros(setup.method).question()`."""
    return current_app.jinja_env.get_template(f"methods/{name}.html").module


@blueprint.record_once
def _name_the_methods(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(methods=RULES, method_titles=TITLES)
