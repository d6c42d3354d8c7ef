"""Train a tokenizer: round after round, until the setup's budget is spent."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import cast

from bpe.tasks.kinds.figure import Figure
from bpe.tasks.kinds.pause import Pause
from bpe.tasks.kinds.pick import Pick, RoundBoard
from bpe.tasks.kinds.split import Split
from bpe.tasks.methods.protocol import Choice
from bpe.tasks.model import Board, Task
from bpe.tasks.setup import CLASSIC_SETUP, Setup

# After so many rounds, every winner of the classic corpus lies inside one word. The rest teach
# nothing new, so the learner may skip them.
TELLING_ROUNDS = 4


@dataclass(frozen=True)
class Training(Task):
    """Pick each round's choice and, where it is asked for, type that choice's figure."""

    kind = "training"
    setup: Setup
    # The choices that were made before the learner took over.
    start: tuple[Choice, ...] = ()
    asks_figures: bool = False

    def next_board(self, done: Sequence[Board]) -> Board | None:
        if self.asks_figures and done and isinstance(last := done[-1], Pick):
            return Figure(self.setup, last.picked, is_chosen=True, chosen=last.chosen)
        return _pick(self.setup, _chosen(done) if done else self.start, self.asks_figures)


@dataclass(frozen=True)
class Game(Task):
    """Pick each round's choice, and between rounds split the words that the method sets."""

    kind = "game"
    setup: Setup

    def next_board(self, done: Sequence[Board]) -> Board | None:
        chosen = _chosen(done) if done else ()
        since_a_pick = takewhile(lambda board: not isinstance(board, Pick), reversed(done))
        to_come = _before_the_pick(self.setup, chosen)[len(list(since_a_pick)) :]
        return to_come[0] if to_come else _pick(self.setup, chosen)

    def waits_after(self, board: Board) -> bool:
        return isinstance(board, Split)

    def can_finish(self, done: Sequence[Board]) -> bool:
        return self.setup == CLASSIC_SETUP and len(done) >= TELLING_ROUNDS


def _chosen(done: Sequence[Board]) -> tuple[Choice, ...]:
    return tuple(cast(RoundBoard, done[-1]).round_now.chosen)


def _pick(setup: Setup, chosen: tuple[Choice, ...], asks_figure: bool = False) -> Pick | None:
    board = Pick(setup, asks_figure, chosen=chosen)
    return None if setup.is_over(board.round) else board


@lru_cache(maxsize=256)
def _before_the_pick(setup: Setup, chosen: tuple[Choice, ...]) -> tuple[Board, ...]:
    current, rules = setup.round_after(chosen), setup.rules
    opening = () if chosen else rules.opening_words(current)
    closing = rules.closing_words(current, setup.new_words) if setup.is_over(current) else ()
    boards: list[Board] = [Split(setup, word, chosen=chosen) for word in opening]
    if rules.has_a_sweep(current):
        boards.append(Pause(setup, "sweep", chosen=chosen))
    elif closing and chosen:
        # Without a pause, a new word would replace the last round before its result was seen.
        boards.append(Pause(setup, "trained", chosen=chosen))
    return *boards, *(Split(setup, word, chosen=chosen) for word in closing)
