"""Playing a stored game from a page. The lesson, /play and /practice all go through here."""

from collections.abc import Callable
from urllib.parse import urlencode

from flask import abort, get_template_attribute, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from bpe.engine.errors import InputError
from bpe.store.game.games import (
    CLASSIC,
    load_game,
    lock_game,
    save_game,
)
from bpe.teaching.game.rules import Game
from bpe.web.game.board import Board, Seat
from bpe.web.progress.milestones import count_rounds
from bpe.web.progress.streaks import count_study
from bpe.web.site.fields import Fields, as_integer
from bpe.web.site.learner import learner_id, learner_writing
from bpe.web.site.replies import is_swap
from bpe.web.site.services import database, now


def board_at(seat: Seat) -> Board:
    with database().reading() as connection:
        game = load_game(connection, learner_id(), seat.slot) or _new_game(seat)
    tried = request.args.get("try", "")
    return Board(seat, game, "stale" in request.args, tried=tried, is_trying=bool(tried))


def board_alone(board: Board) -> str:
    """The reply to htmx."""
    return str(get_template_attribute("game/board.html", "game_board")(board))


def take_move(
    seat: Seat, render: Callable[[Board], str], on_over: Callable[[Connection], None] | None = None
) -> ResponseReturnValue:
    """Apply the posted move, if it was made on the current board, and show the result."""
    board = _save_move(seat, on_over)
    if board.refusal:
        return render(board), 422
    return render(board) if is_swap() else redirect(_page_url(board), 303)


def _save_move(seat: Seat, on_over: Callable[[Connection], None] | None) -> Board:
    learner = learner_id()
    with learner_writing() as connection:
        game = lock_game(connection, learner, seat.slot) or _new_game(seat)
        board = board_after_move(seat, game, request.form)
        if board.game is not game:
            save_game(connection, learner, seat.slot, board.game, now())
            count_study(connection)
            if seat.slot == CLASSIC and board.game.rounds_won > game.rounds_won:
                count_rounds(connection, board.game.rounds_won)
            if on_over and board.game.is_over:
                on_over(connection)
    return board


def _new_game(seat: Seat) -> Game:
    return Game(seat.setup) if seat.setup else abort(404, "You have no corpus of your own yet.")


def board_after_move(seat: Seat, game: Game, form: Fields) -> Board:
    tried, typed = form.get("try", ""), (form.get("left", ""), form.get("right", ""))
    if as_integer(form.get("revision")) != game.revision:
        return Board(seat, game, is_stale=True, typed=typed, tried=tried)
    try:
        return Board(seat, _moved(game, form), tried=tried)
    except InputError as error:
        return Board(seat, game, refusal=str(error), typed=typed, tried=tried)


def _moved(game: Game, form: Fields) -> Game:
    match form.get("action"):
        case "hint":
            return game.ask_hint()
        case "undo":
            return game.undo()
        case "start-over":
            return game.start_over()
        case "finish":
            return game.finish()
        case "onward":
            return game.go_on()
    if "answer" in form:
        return game.answer(form["answer"])
    setup, current = game.setup, game.round
    if "seam" in form:
        return game.guess(setup.choice_of(form["seam"], current))
    return game.guess(
        setup.rules.typed_choice(form.get("left", ""), form.get("right", ""), current)
    )


def _page_url(board: Board) -> str:
    query = dict(board.seat.page_query)
    if board.tried:
        query["try"] = board.tried
    if board.is_stale:
        query["stale"] = "1"
    return board.seat.page_path + (f"?{urlencode(query)}" if query else "") + "#board"
