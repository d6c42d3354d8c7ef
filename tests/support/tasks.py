"""Making moves on the task model itself, without a page."""

from bpe.tasks.kinds.pause import ONWARD
from bpe.tasks.kinds.pick import guess
from bpe.tasks.model import Move, answer

CONTROLS = ("hint", "undo", "start-over", "finish", "onward")


def moved(state, *moves):
    """A move is a Move, a choice such as ("e", "s"), a control's name, or any other answer."""
    for move in moves:
        if isinstance(move, str):
            move = Move(move) if move in CONTROLS else answer(move)
        state = state.after(move if isinstance(move, Move) else guess(move))
    return state


def right_move(play):
    return ONWARD if play.position.is_waiting else play.position.board.solution


def won(play, moves):
    """The play after so many right moves."""
    for _ in range(moves):
        play = play.after(right_move(play))
    return play


def right_fields(play):
    """What the button or the box of the right move sends."""
    move, board = right_move(play), play.position.board
    if move == ONWARD:
        return {"action": "onward"}
    return {"seam": board.keys([move])[0]} if move.action == "guess" else {"answer": move.text}


def win_turn(learner, play):
    """Make the right move on the learner's page, and give the play after it."""
    fields = right_fields(play) | {"revision": play.attempt.revision}
    learner.post(learner.page.select_one("#moves")["action"], fields)
    return won(play, 1)
