"""The three kinds of task. Each takes any answer that can be made, and marks it in silence."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from bpe.engine.errors import InputError
from bpe.tasks import model
from bpe.tasks.kinds.figure import Figure
from bpe.tasks.kinds.pick import Pick, guess
from bpe.tasks.methods import unigram
from bpe.tasks.methods.protocol import Choice, SplitAnswer, Splitter
from bpe.tasks.model import Verdict
from bpe.tasks.setup import Setup, first_round, next_round
from bpe.teaching.quiz.question import Question

# A move, as the fields of its form.
Move = Mapping[str, str]


class Mark(NamedTuple):
    # Of the task's points, from 0 to 1.
    share: float = 0
    misconceptions: tuple[str, ...] = ()


class Turn(NamedTuple):
    """One round, on the board that the student's earlier choices made."""

    setup: Setup
    round: Any
    choice: Choice
    # None until it is typed.
    figure: str | None

    @property
    def working(self) -> Any:
        return self.setup.rules.working(self.round, self.choice)

    @property
    def verdict(self) -> Verdict:
        return Verdict(Pick(self.setup, chosen=self.round.chosen), guess(self.choice))

    @property
    def figure_verdict(self) -> Verdict:
        board = Figure(self.setup, self.choice, chosen=self.round.chosen)
        return Verdict(board, model.answer(self.figure or "0"))

    @property
    def has_right_figure(self) -> bool:
        """The figure of the student's own choice, even if that choice was wrong."""
        return bool(self.figure and self.figure_verdict.correct)

    @property
    def right_figures(self) -> list[str]:
        """The one that is right, or the least and the most that are."""
        if self.setup.method != "unigram":
            return [self.working.figure]
        rises = unigram.right_rises(self.round, (self.choice[0],))
        return [f"{rise / 10:.1f}" for rise in dict.fromkeys(rises)]

    @property
    def misconceptions(self) -> list[str]:
        return _named(self.verdict) + (_named(self.figure_verdict) if self.figure else [])


@dataclass(frozen=True)
class Training:
    """Its moves go: a choice's key, that choice's figure, the next choice's key, and so on."""

    setup: Setup
    moves: tuple[str, ...] = ()

    kind = "training"

    @cached_property
    def turns(self) -> list[Turn]:
        turns: list[Turn] = []
        for key, figure in zip(self.moves[::2], (*self.moves[1::2], None), strict=False):
            current = self._after(turns)
            turns.append(Turn(self.setup, current, self.setup.choice_of(key, current), figure))
        return turns

    @property
    def pending(self) -> Turn | None:
        """A choice that waits for its figure."""
        return self.turns[-1] if len(self.moves) % 2 else None

    @property
    def round(self) -> Any:
        return self.pending.round if self.pending else self._after(self.turns)

    @property
    def is_done(self) -> bool:
        return self.setup.is_over(self.round)

    def after(self, move: Move) -> "Training":
        if self.pending and "figure" in move:
            figure = self.setup.rules.read_figure(move["figure"])
            return replace(self, moves=(*self.moves, figure))
        if self.is_done:
            raise InputError("Every round is answered. Undo takes the last one back.")
        key = self.setup.rules.key(
            self.round, self.setup.choice_of(move.get("seam", ""), self.round)
        )
        return replace(self, moves=(*(self.moves[:-1] if self.pending else self.moves), key))

    def mark(self) -> Mark:
        """Half of a round is its choice, and half its figure."""
        right = sum(bool(turn.verdict.correct) + turn.has_right_figure for turn in self.turns)
        rounds = len(self.turns) if self.is_done else self.setup.merges_allowed
        found = (name for turn in self.turns for name in turn.misconceptions)
        return Mark(right / (2 * (rounds or 1)), tuple(found))

    def onward(self) -> list[Turn]:
        """The rounds still to choose in, as a program would play them."""
        *rounds, _ = self.setup.last_round(self._after(self.turns)).history()[len(self.turns) :]
        return [Turn(self.setup, current, current.choice, None) for current in rounds]

    def _after(self, turns: list[Turn]) -> Any:
        return next_round(turns[-1].round, turns[-1].choice) if turns else first_round(self.setup)


@dataclass(frozen=True)
class Splitting:
    """Each move is the key of an attempt at the word, and holds all the taps so far."""

    setup: Setup
    word: str
    moves: tuple[str, ...] = ()

    kind = "splitting"

    @cached_property
    def puzzle(self) -> Splitter:
        setup = self.setup
        current = first_round(setup) if setup.method == "unigram" else setup.last_round()
        return setup.rules.splitter(current, self.word)

    @property
    def answer(self) -> SplitAnswer:
        return self.puzzle.answer(*self.moves[-1:])

    @property
    def is_done(self) -> bool:
        return bool(self.moves) and self.answer.is_complete

    def after(self, move: Move) -> "Splitting":
        key = self.puzzle.answer(move.get("seam") or move.get("answer", "")).key
        # Undo need not reach further back than the word is long.
        return replace(self, moves=(*self.moves[-len(self.word) :], key))

    def mark(self) -> Mark:
        return (
            Mark(int(self.answer.correct), tuple(_named(self.answer))) if self.is_done else Mark()
        )


@dataclass(frozen=True)
class Asking:
    """Its one move is the place of the chosen option."""

    question: Question
    moves: tuple[str, ...] = ()

    kind = "asking"

    @property
    def choice(self) -> int | None:
        return int(self.moves[0]) if self.moves else None

    @property
    def is_done(self) -> bool:
        return bool(self.moves)

    def after(self, move: Move) -> "Asking":
        places = {str(place): place for place in range(len(self.question.options))}
        choice = self.question.checked(places.get(move.get("choice", "")))
        return replace(self, moves=(str(choice),))

    def mark(self) -> Mark:
        return Mark() if self.choice is None else Mark(int(self.question.accepts(self.choice)))


Task = Training | Splitting | Asking


def _named(verdict: Verdict | SplitAnswer) -> list[str]:
    return [str(verdict.diagnosis.mistake)] if verdict.diagnosis else []
