"""Homework: the board follows each move, right or wrong, so one slip costs nothing further."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bpe.engine.errors import InputError
from bpe.tasks.mistakes import Mistake
from bpe.tasks.model import Attempt, Board, Move, Turn, judge, next_turn, solve


class Mark(NamedTuple):
    # The share of the task's points, from 0 to 1.
    share: float = 0
    mistakes: tuple[Mistake, ...] = ()


@dataclass(frozen=True)
class Homework:
    attempt: Attempt

    @cached_property
    def turns(self) -> list[Turn]:
        """The turns that have been reached.

        The last is the current one, unless the task is done.
        """
        turns = list(filter(None, [next_turn(self.attempt.task, ())]))
        for move in self.attempt.moves:
            turns[-1] = turns[-1].after(judge(turns[-1].board, move))
            if turns[-1].board.is_done and (following := next_turn(self.attempt.task, turns)):
                turns.append(following)
        return turns

    @property
    def board(self) -> Board:
        return self.turns[-1].board

    @property
    def is_done(self) -> bool:
        return self.board.is_done

    def after(self, move: Move) -> "Homework":
        """Besides answers it takes "undo", "start-over", and "change" of the last answer."""
        moves = self.attempt.moves
        match move.action:
            case "undo" | "start-over":
                kept = moves[:-1] if move.action == "undo" else ()
                return Homework(self.attempt.with_moves(kept)) if moves else self
            case "change":
                earlier = Homework(Attempt(self.attempt.task, moves[:-1], self.attempt.revision))
                return earlier.after(Move("answer", move.values))
        if self.is_done and not self.board.is_revisable:
            raise InputError("This task is answered. Undo takes the last answer back.")
        verdict = judge(self.board, move)
        self.board.after(verdict.move)  # This refuses a move that the board cannot follow.
        return Homework(self.attempt.with_moves((*moves, verdict.move)))

    @cached_property
    def unanswered(self) -> list[Turn]:
        """The turns still to be done, as a program would play them from the student's board."""
        return list(solve(self.attempt.task, self.answered))

    @property
    def answered(self) -> list[Turn]:
        return self.turns if self.is_done else self.turns[:-1]

    @property
    def mark(self) -> Mark:
        """Every board that asks something counts the same."""
        asked = [turn for turn in (*self.answered, *self.unanswered) if turn.board.is_question]
        verdicts = (verdict for turn in self.answered for verdict in turn.standing)
        mistakes = tuple(verdict.diagnosis.mistake for verdict in verdicts if verdict.diagnosis)
        return Mark(sum(turn.is_right for turn in self.answered) / max(len(asked), 1), mistakes)
