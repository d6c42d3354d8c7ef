"""/play: the classic game, the learner's own, and any in a link. /steps: the stepper."""

import hashlib
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bpe.files.tables.decoding import ENCODINGS
from bpe.store import game as stored
from bpe.store.game import CLASSIC, EARLIER, LINKED, OWN
from bpe.tasks.setup import CLASSIC_SETUP, Setup
from bpe.web.game import own_corpus
from bpe.web.game.playing import (
    GameAddress,
    GamePage,
    board_alone,
    classic_address,
    game_page,
    take_game_move,
)
from bpe.web.game.setup_links import (
    address,
    links_by_method,
    names_a_setup,
    setup_from_query,
    setup_query,
)
from bpe.web.game.stepping import stepper_of_setup, stepper_tabs
from bpe.web.site.learner import learner_id, learner_writing
from bpe.web.site.replies import is_swap
from bpe.web.site.services import database

blueprint = Blueprint("game", __name__)
blueprint.add_app_template_global(ENCODINGS.items, "encodings")
blueprint.add_app_template_global(setup_query)
play, steps = Blueprint("play", __name__), Blueprint("steps", __name__)
for part in (own_corpus.blueprint, play, steps):
    blueprint.register_blueprint(part)

_OTHER_GAMES_LISTED = 5


@play.get("/play")
def current() -> str:
    if names_a_setup(request.args):
        return _render(game_page(_linked_address()))
    with database().reading() as connection:
        slot = stored.current_slot(connection, learner_id())
    return show(slot)


@play.get("/play/<any(classic, own):slot>")
def show(slot: str) -> str:
    return _render(game_page(_address(slot)))


@play.post("/play/<any(classic, own):slot>")
def move(slot: str) -> ResponseReturnValue:
    return take_game_move(_address(slot), _render)


@play.post("/play/link")
def move_linked() -> ResponseReturnValue:
    return take_game_move(_linked_address(), _render)


@play.post("/play")
def switch() -> ResponseReturnValue:
    with learner_writing() as connection:
        has_own = stored.load_game(connection, learner_id(), OWN)
        slot = OWN if request.form.get("slot") == OWN and has_own else CLASSIC
        stored.set_current_slot(connection, learner_id(), slot)
    return redirect(url_for(".current"), 303)


@steps.get("/steps", endpoint="show")
def show_steps() -> tuple[str, int]:
    setup = setup_from_query(request.args)
    stepper = stepper_of_setup(url_for(".show"), setup)
    page = render_template(
        "game/steps.html",
        view=stepper,
        setup=setup,
        is_classic=setup.words == CLASSIC_SETUP.words,
        method_links=stepper_tabs(".show", setup, stepper),
        play_link=address("game.play.current", setup_query(setup)),
    )
    return page, 422 if stepper.refusal else 200


def _address(slot: str) -> GameAddress:
    path = url_for(".show", slot=slot)
    if slot == OWN and (number := request.args.get("earlier")):
        url = url_for(".move", slot=OWN, earlier=number)
        return GameAddress(EARLIER + number, None, url, path, {"earlier": number})
    if slot == OWN:
        return GameAddress(OWN, None, path, path)
    if request.args.get("on") == "lesson":
        return classic_address(url_for(".move", slot=slot, on="lesson"), url_for("lesson.show"))
    return classic_address(path, path)


def _linked_address() -> GameAddress:
    """Each setup has a slot of its own, so a link never replaces another game."""
    setup = setup_from_query(request.args)
    if setup == CLASSIC_SETUP:
        return _address(CLASSIC)
    query = setup_query(setup)
    move_url = address(".move_linked", query)
    return GameAddress(_slot_of(setup), setup, move_url, url_for(".current"), query)


def _slot_of(setup: Setup) -> str:
    fields = sorted(setup_query(setup).items())
    return LINKED + hashlib.sha256(repr(fields).encode()).hexdigest()[:32]


def _as_linked(slot: str, setup: Setup) -> Setup:
    """A stored setup names its start, but the link that leads to its slot may not."""
    unnamed = replace(setup, start_pieces=None)
    return unnamed if _slot_of(unnamed) == slot else setup


def _link_to(slot: str, setup: Setup) -> str:
    if slot.startswith(EARLIER):
        return url_for(".show", slot=OWN, earlier=slot.removeprefix(EARLIER))
    return address(".current", setup_query(_as_linked(slot, setup)))


def _render(page: GamePage) -> str:
    if is_swap():
        return board_alone(page)
    with database().reading() as connection:
        source = stored.load_source(connection, learner_id())
        games = stored.load_games(connection, learner_id())
    shown, setup = page.address.slot, page.game.setup
    others = [slot for slot in games if slot.startswith((LINKED, EARLIER)) and slot != shown]
    return render_template(
        "game/play.html",
        page=page,
        source=source,
        reading=own_corpus.how_it_was_read(source, setup) if source and shown == OWN else "",
        is_classic=setup.words == CLASSIC_SETUP.words,
        method_links=links_by_method(".current", _as_linked(shown, setup)),
        other_games=[
            (games[slot].setup, _link_to(slot, games[slot].setup))
            for slot in others[:_OTHER_GAMES_LISTED]
        ],
    )
