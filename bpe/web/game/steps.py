"""/steps: any word on its way to its tokens, under the classic run or a link's setup."""

from flask import Blueprint, render_template, request, url_for

from bpe.tasks.setup import CLASSIC_SETUP
from bpe.web.game.setup_links import address, links_by_method, setup_from_query, setup_query
from bpe.web.game.stepping import stepper_of_setup, word_to_show

blueprint = Blueprint("steps", __name__)


@blueprint.get("/steps")
def show() -> tuple[str, int]:
    setup = setup_from_query(request.args)
    stepper = stepper_of_setup(url_for(".show"), setup, word_to_show(setup))
    page = render_template(
        "game/steps.html",
        view=stepper,
        setup=setup,
        is_classic=setup.words == CLASSIC_SETUP.words,
        method_links=links_by_method(".show", setup, word=stepper.word),
        play_link=address("game.play.current", setup_query(setup)),
    )
    return page, 422 if stepper.refusal else 200
