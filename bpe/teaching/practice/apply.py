"""Apply: replay given merges on a word, with the same tap that joins on the board."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.bpe.trace import Step, trace
from bpe.engine.errors import InputError
from bpe.engine.symbols import Pair
from bpe.tasks.cells import Cell, MergeLine, cells, labels, merge_lines

NOT_HERE = "none"


class TurnResult(StrEnum):
    """What came of a move."""

    JOINED = "joined"
    PASSED = "passed"
    OVERLOOKED = "overlooked"
    TOO_SOON = "too-soon"
    NO_SUCH_MERGE = "no-such-merge"


class TurnVerdict(NamedTuple):
    turn: TurnResult
    # The merge whose turn it was. None when no merge was left that fits.
    due: MergeLine | None
    # The labels of the pair that was tapped, and its own merge if one is still to come.
    tapped: tuple[str, str] | None = None
    later: MergeLine | None = None
    missed_seam: str | None = None

    @property
    def correct(self) -> bool:
        return self.turn in (TurnResult.JOINED, TurnResult.PASSED)


@dataclass(frozen=True)
class Apply:
    """A move is one of `seams`, or NOT_HERE.

    When `is_handed`, the learner gets the merges one at a time, and answers for each. Otherwise
    they must find the next merge that fits, and say NOT_HERE when none is left.
    """

    tokenizer: Tokenizer
    word: str
    is_handed: bool = False
    # How many merges have had their turn.
    turns: int = 0
    verdict: TurnVerdict | None = None
    is_done: bool = False

    @cached_property
    def _steps(self) -> list[Step]:
        return trace(self.tokenizer, self.word)

    @property
    def merges(self) -> list[MergeLine]:
        return merge_lines(self.tokenizer)

    @property
    def fired(self) -> list[bool]:
        """For each merge that has had its turn, whether it found its pair."""
        return [step.fired for step in self._steps[1 : self.turns + 1]]

    @property
    def cells(self) -> list[Cell]:
        step = self._steps[self.turns]
        return cells(step.symbols, self.tokenizer, step.merge if step.fired else None)

    @property
    def seams(self) -> list[str]:
        return [f"{left.id}-{right.id}" for left, right in pairwise(self.cells)]

    @property
    def right_move(self) -> str:
        tried = ((move, self.after(move).verdict) for move in (*self.seams, NOT_HERE))
        return next(move for move, verdict in tried if verdict and verdict.correct)

    def after(self, move: str) -> "Apply":
        pair = None if move == NOT_HERE else self._pair_at(move)
        to_come = self._steps[self.turns + 1 :]
        due = next((step for step in to_come if step.fired or self.is_handed), None)
        line = self.merges[due.rank - 1] if due else None
        if pair == (due.merge.pair if due and due.merge and due.fired else None):
            turns = due.rank if due else len(self.merges)
            is_done = turns == len(self.merges) and (self.is_handed or not due)
            verdict = TurnVerdict(TurnResult.JOINED if pair else TurnResult.PASSED, line)
            return replace(self, turns=turns, verdict=verdict, is_done=is_done)
        if pair is None:
            return replace(self, verdict=TurnVerdict(TurnResult.OVERLOOKED, line))
        ranks = (step.rank for step in to_come if step.merge and step.merge.pair == pair)
        later = next((self.merges[rank - 1] for rank in ranks), None)
        turn = TurnResult.TOO_SOON if later else TurnResult.NO_SUCH_MERGE
        verdict = TurnVerdict(turn, line, labels(pair, self.tokenizer), later, move)
        return replace(self, verdict=verdict)

    def _pair_at(self, seam: str) -> Pair:
        pairs = dict(zip(self.seams, pairwise(self._steps[self.turns].symbols), strict=True))
        if seam not in pairs:
            raise InputError("That seam is not in this word. Tap between two cells.")
        return pairs[seam]
