"""/embed/play and /embed/steps, which use neither cookie nor database, and their code to paste."""

from dataclasses import replace

from flask import Blueprint, render_template, request, url_for
from flask.blueprints import BlueprintSetupState

from bpe.tasks.setup import Setup
from bpe.teaching.game.rules import Game
from bpe.web.embed.frames import board_frame, stepper_frame
from bpe.web.embed.moves import pack, unpack
from bpe.web.game.board import Board, Seat
from bpe.web.game.playing import board_after_move
from bpe.web.game.setup_links import address, links_by_method, setup_from_query, setup_query
from bpe.web.game.stepping import stepper_of_setup, word_to_show
from bpe.web.site.services import origin

blueprint = Blueprint("embed", __name__)
for helper in (board_frame, stepper_frame, origin):
    blueprint.add_app_template_global(helper)


@blueprint.record_once
def _ask_for_no_token(state: BlueprintSetupState) -> None:
    """A move here changes nothing but its own reply, so there is nothing to forge."""
    state.app.extensions["csrf"].exempt(move)


@blueprint.get("/embed/play")
def play() -> str:
    setup = setup_from_query(request.args)
    return _render(setup, Board(_seat(setup), Game(setup)))


@blueprint.post("/embed/play")
def move() -> tuple[str, int]:
    setup = setup_from_query(request.args)
    game = unpack(setup, request.form.get("moves", ""))
    board = board_after_move(_seat(setup), game, request.form)
    return _render(setup, board), 422 if board.refusal else 200


@blueprint.get("/embed/steps")
def steps() -> tuple[str, int]:
    setup = setup_from_query(request.args)
    stepper = stepper_of_setup(url_for(".steps"), setup, word_to_show(setup))
    page = render_template("embed/steps.html", view=stepper, setup=setup)
    return page, 422 if stepper.refusal else 200


@blueprint.get("/teach/embed")
def code() -> tuple[str, int]:
    setup = setup_from_query(request.args)
    stepper = stepper_of_setup(url_for(".steps"), setup, word_to_show(setup))
    links = links_by_method(".code", setup, word=stepper.word)
    page = render_template("embed/code.html", setup=setup, view=stepper, method_links=links)
    return page, 422 if stepper.refusal else 200


def _seat(setup: Setup) -> Seat:
    query = setup_query(setup)
    return Seat("", setup, address(".move", query), url_for(".play"), query)


def _render(setup: Setup, board: Board) -> str:
    return render_template("embed/play.html", board=replace(board, carried=pack(setup, board.game)))
