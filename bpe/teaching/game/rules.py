"""A game is its setup and the learner's moves. Board, feedback and score are derived from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, Literal, NamedTuple, cast

from bpe import limits
from bpe.engine.errors import InputError
from bpe.tasks.methods import unigram
from bpe.tasks.methods.protocol import Attempt, Choice, Round, Task, Verdict
from bpe.tasks.setup import CLASSIC_SETUP, Setup, first_round, next_round, tasks_at
from bpe.teaching.game.hints import LAST_HINT, Hint, hint

# After these, every winner of the classic corpus lies inside one word.
TELLING_ROUNDS = 4


class Move(NamedTuple):
    # A strict guess was made under Unigram while only its strict winners were right. It is judged
    # as it was then: if a miss became a win, every later move would fall on another board.
    kind: Literal[
        "guess", "strict-guess", "hint", "undo", "start-over", "finish", "answer", "onward"
    ]
    # What a guess chose. For an answer to a task, its key alone.
    choice: Choice = ()


# A round's number, and how many of the tasks that come before its choice are passed.
Turn = tuple[int, int]


class Outcome(IntEnum):
    """How a turn was won, best first."""

    FIRST_TRY = 0
    AFTER_A_MISS = 1
    HINTED = 2


class Score(NamedTuple):
    first_try: int
    after_a_miss: int
    hinted: int


class Position(NamedTuple):
    """Where the moves have led."""

    setup: Setup
    round: Round
    # It outlives Undo, so that a first try cannot be won back.
    outcomes: dict[Turn, Outcome]
    won: tuple[Turn, ...] = ()
    misses: tuple[tuple[Any, Any], ...] = ()
    passed: int = 0
    # The keys of the task in hand, one for each tap.
    answers: tuple[str, ...] = ()
    hints: int = 0
    # The round from which the rest was played for the learner.
    finished_from: Round | None = None
    # The game that Start over put aside, and the number of moves made before this one began.
    put_aside: "Position | None" = None
    began: int = 0

    @property
    def turn(self) -> Turn:
        return self.round.number, self.passed

    @property
    def task(self) -> Task | None:
        return next(iter(tasks_at(self.setup, self.round)[self.passed :]), None)

    @property
    def attempt(self) -> Attempt | None:
        task = self.task
        return task.attempt(self.answers[-1] if self.answers else "") if task else None

    def after(self, move: Move, made: int) -> "Position":
        """`made` counts the moves so far, with this one."""
        match move.kind:
            case "guess":
                return self.guessed(move.choice, self.round.winners)
            case "strict-guess":
                return self.guessed(move.choice, cast(unigram.Round, self.round).strict_winners)
            case "answer":
                return self.answered(*move.choice)
            case "onward":
                return self._replace(passed=self.passed + 1, answers=(), hints=0)
            case "hint":
                return self.hinted()
            case "undo":
                return self.undone()
            case "finish":
                return self.finished()
        return _opening(self.setup)._replace(put_aside=self.worth_keeping, began=made)

    def guessed(self, choice: Choice, winners: Sequence[Choice]) -> "Position":
        if choice in winners:
            following = next_round(self.round, choice)
            return self._replace(round=following, won=(*self.won, self.turn), passed=0, hints=0)
        missed = self._replace(misses=(*self.misses, (self.round, choice)))
        return missed._spoiled({self.turn: Outcome.AFTER_A_MISS})

    def answered(self, key: str) -> "Position":
        now = self._replace(answers=(*self.answers, key))
        attempt = now.attempt
        if not (attempt and attempt.is_complete):
            return now
        if attempt.correct:
            return now._replace(won=(*self.won, self.turn), hints=0)
        return now._spoiled({self.turn: Outcome.AFTER_A_MISS})

    def hinted(self) -> "Position":
        return self._replace(hints=self.hints + 1)._spoiled({self.turn: Outcome.HINTED})

    def finished(self) -> "Position":
        last = self.setup.last_round(self.round)
        shown = {(number, 0): Outcome.HINTED for number in range(self.round.number, last.number)}
        return self._replace(round=last, hints=0, finished_from=self.round)._spoiled(shown)

    def undone(self) -> "Position":
        """One tap of a task, or else the last task or round, which is then to be won again."""
        if self.answers:
            back = self._replace(answers=self.answers[:-1])
        elif self.passed:
            back = self._replace(passed=self.passed - 1, hints=0)
        elif earlier := self.finished_from or self.round.previous:
            passed = len(tasks_at(self.setup, earlier))
            back = self._replace(round=earlier, passed=passed, hints=0, finished_from=None)
        else:
            back = self.put_aside or self
            # Misses and hints since Start over count against the turns that are still to be won.
            ahead = {turn: how for turn, how in self.outcomes.items() if turn not in back.won}
            return back._spoiled(ahead)
        return back._replace(won=tuple(turn for turn in back.won if turn < back.turn))

    @property
    def has_begun(self) -> bool:
        return bool(self.round.previous or self.passed or self.answers)

    @property
    def rounds_won(self) -> int:
        return (self.finished_from or self.round).number - 1

    @property
    def worth_keeping(self) -> "Position":
        """What Start over puts aside. A game not yet begun does not displace an earlier one."""
        return self if self.has_begun else self.put_aside or self

    def _spoiled(self, outcomes: dict[Turn, Outcome]) -> "Position":
        worst = {n: max(how, self.outcomes.get(n, how)) for n, how in outcomes.items()}
        return self._replace(outcomes=self.outcomes | worst)


def _opening(setup: Setup) -> Position:
    return Position(setup, first_round(setup), {})


@dataclass(frozen=True)
class Game:
    setup: Setup
    moves: tuple[Move, ...] = ()
    # Goes up with every change, so that a move made on an older board can be told apart.
    revision: int = 0
    # The position in which the last move was just made. It spares replaying the others.
    moved_from: Position | None = field(default=None, compare=False, repr=False)

    @cached_property
    def _before_last_move(self) -> Position:
        if self.moved_from:
            return self.moved_from
        position = _opening(self.setup)
        for made, move in enumerate(self.moves[:-1], 1):
            position = position.after(move, made)
        return position

    @cached_property
    def position(self) -> Position:
        before = self._before_last_move
        return before.after(self.moves[-1], len(self.moves)) if self.moves else before

    @cached_property
    def round(self) -> Any:
        """Of the method's own class."""
        return self.position.round

    @cached_property
    def attempt(self) -> Attempt | None:
        """At the task in hand. None when the round's own choice is next, or the game is over."""
        return self.position.attempt

    @cached_property
    def is_over(self) -> bool:
        return self.setup.is_over(self.round) and not self.attempt

    @property
    def rounds_won(self) -> int:
        """The rounds that the learner won, without those that were played for them."""
        return self.position.rounds_won

    @property
    def score(self) -> Score:
        outcomes = self.position.outcomes
        won = [outcomes.get(turn, Outcome.FIRST_TRY) for turn in self.position.won]
        return Score(*map(won.count, Outcome))

    @property
    def last_move(self) -> str | None:
        return self.moves[-1].kind if self.moves else None

    @property
    def last_guess(self) -> Choice | None:
        if self.last_move not in ("guess", "strict-guess"):
            return None
        guess = self.moves[-1].choice
        # A strict miss that would be right now gets no verdict: neither one would be true.
        is_outdated = self.round is self._before_last_move.round and guess in self.round.winners
        return None if is_outdated else guess

    @cached_property
    def verdict(self) -> Verdict | None:
        guess = self.last_guess
        return self.setup.rules.judge(self._before_last_move.round, guess) if guess else None

    @property
    def has_just_merged(self) -> bool:
        """Whether the last move brought on the round that is now shown."""
        is_right = bool(self.verdict and self.verdict.correct)
        return is_right or self.last_move in ("finish", "onward")

    @property
    def is_brought_back(self) -> bool:
        """Whether the last move undid a Start over."""
        return self.position.began < self._before_last_move.began

    @property
    def hint(self) -> Hint | None:
        """For the round's choice. A task's hint needs only `position.hints`."""
        level = 0 if self.attempt else self.position.hints
        return hint(self.setup.rules, self.round, level) if level else None

    @property
    def can_hint(self) -> bool:
        is_solved = self.attempt.correct if self.attempt else self.is_over
        return not is_solved and self.position.hints < LAST_HINT

    @property
    def can_undo(self) -> bool:
        return bool(self.position.has_begun or self.position.put_aside)

    @property
    def can_finish(self) -> bool:
        is_past_the_best = self.setup == CLASSIC_SETUP and self.rounds_won >= TELLING_ROUNDS
        return is_past_the_best and not self.is_over

    def guess(self, choice: Choice) -> "Game":
        return self if self.is_over or self.attempt else self._after(Move("guess", choice))

    def answer(self, key: str) -> "Game":
        """A tap in the task in hand."""
        if not self.attempt or self.attempt.correct:
            return self
        return self._after(Move("answer", (self.attempt.task.attempt(key).key,)))

    def go_on(self) -> "Game":
        """Leave a task that is solved."""
        return self._after(Move("onward")) if self.attempt and self.attempt.correct else self

    def ask_hint(self) -> "Game":
        return self._after(Move("hint")) if self.can_hint else self

    def undo(self) -> "Game":
        return self._after(Move("undo")) if self.can_undo else self

    def finish(self) -> "Game":
        """Play the remaining rounds by the tie rule. They do not count as won."""
        return self._after(Move("finish")) if self.can_finish else self

    def start_over(self, setup: Setup | None = None) -> "Game":
        """A new game. On the same setup, Undo brings back this one, unless it is very long."""
        kept = self.moves[self.position.worth_keeping.began :]
        if setup not in (None, self.setup) or not 0 < len(kept) < limits.GAME_MOVES // 2:
            kept = ()
        elif self.last_move != "start-over":
            kept = (*kept, Move("start-over"))
        return Game(setup or self.setup, kept, self.revision + 1)

    def _after(self, move: Move) -> "Game":
        if len(self.moves) >= limits.GAME_MOVES:
            raise InputError(f"A game holds {limits.GAME_MOVES:,} moves. Start over to play on.")
        return Game(self.setup, (*self.moves, move), self.revision + 1, self.position)
