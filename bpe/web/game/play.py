"""/play: the classic game, the learner's own, and any that a link spells out."""

import hashlib
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bpe.store.game.games import (
    CLASSIC,
    LINKED,
    OWN,
    current_slot,
    load_game,
    load_games,
    load_source,
    set_current_slot,
)
from bpe.tasks.setup import CLASSIC_SETUP, Setup
from bpe.web.game.board import Board, Seat, classic_seat
from bpe.web.game.playing import board_alone, board_at, take_move
from bpe.web.game.setup_links import (
    address,
    links_by_method,
    names_a_setup,
    setup_from_query,
    setup_query,
)
from bpe.web.site.learner import learner_id, learner_writing
from bpe.web.site.replies import is_swap
from bpe.web.site.services import database

blueprint = Blueprint("play", __name__)

_OTHER_GAMES_LISTED = 5


@blueprint.get("/play")
def current() -> str:
    if names_a_setup(request.args):
        return _render(board_at(_linked_seat()))
    with database().reading() as connection:
        slot = current_slot(connection, learner_id())
    return show(slot)


@blueprint.get("/play/<any(classic, own):slot>")
def show(slot: str) -> str:
    return _render(board_at(_seat(slot)))


@blueprint.post("/play/<any(classic, own):slot>")
def move(slot: str) -> ResponseReturnValue:
    return take_move(_seat(slot), _render)


@blueprint.post("/play/link")
def move_linked() -> ResponseReturnValue:
    return take_move(_linked_seat(), _render)


@blueprint.post("/play")
def switch() -> ResponseReturnValue:
    with learner_writing() as connection:
        wants_own = request.form.get("slot") == OWN and load_game(connection, learner_id(), OWN)
        set_current_slot(connection, learner_id(), OWN if wants_own else CLASSIC)
    return redirect(url_for(".current"), 303)


def _seat(slot: str) -> Seat:
    path = url_for(".show", slot=slot)
    if slot == OWN:
        return Seat(OWN, None, path, path)
    if request.args.get("on") == "lesson":
        return classic_seat(url_for(".move", slot=slot, on="lesson"), url_for("lesson.show"))
    return classic_seat(path, path)


def _linked_seat() -> Seat:
    """Each setup has a slot of its own, so a link never replaces another game."""
    setup = setup_from_query(request.args)
    if setup == CLASSIC_SETUP:
        return _seat(CLASSIC)
    query = setup_query(setup)
    return Seat(_slot_of(setup), setup, address(".move_linked", query), url_for(".current"), query)


def _slot_of(setup: Setup) -> str:
    fields = sorted(setup_query(setup).items())
    return LINKED + hashlib.sha256(repr(fields).encode()).hexdigest()[:32]


def _as_linked(slot: str, setup: Setup) -> Setup:
    """A stored setup names its start, but the link that leads to its slot may not."""
    unnamed = replace(setup, start_pieces=None)
    return unnamed if _slot_of(unnamed) == slot else setup


def _render(board: Board) -> str:
    if is_swap():
        return board_alone(board)
    with database().reading() as connection:
        source = load_source(connection, learner_id())
        games = load_games(connection, learner_id())
    slots = [slot for slot in games if slot.startswith(LINKED) and slot != board.seat.slot]
    others = [_as_linked(slot, games[slot].setup) for slot in slots[:_OTHER_GAMES_LISTED]]
    return render_template(
        "game/play.html",
        board=board,
        source=source,
        is_classic=board.game.setup.words == CLASSIC_SETUP.words,
        method_links=links_by_method(".current", _as_linked(board.seat.slot, board.game.setup)),
        other_games=[(setup, address(".current", setup_query(setup))) for setup in others],
    )
