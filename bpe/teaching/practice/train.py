"""Train: play a few rounds of the game, and where asked, type each winner's count."""

from dataclasses import dataclass, replace

from bpe.engine.bpe.rounds import Round
from bpe.tasks.cells import BoardRow, MergeLine, board_rows, merge_lines, seam_key
from bpe.tasks.methods.bpe import Verdict, judge, tapped_pair
from bpe.tasks.setup import next_round
from bpe.teaching.practice.count import Count


@dataclass(frozen=True)
class Train:
    """A move is a seam of the board or, while `count` is open, a number."""

    round: Round
    # It is done when the tokenizer has this many merges.
    budget: int
    asks_counts: bool = False
    verdict: Verdict | None = None
    # The winner that was tapped. It fuses once its count is typed.
    count: Count | None = None
    # The seams to mark: those of a miss, or of the winner that waits for its count.
    marked: str | None = None

    @property
    def is_done(self) -> bool:
        return self.round.number > self.budget or not self.round.winners

    @property
    def rows(self) -> list[BoardRow]:
        return board_rows(self.round)

    @property
    def merges(self) -> list[MergeLine]:
        return merge_lines(self.round.tokenizer)

    @property
    def right_move(self) -> str:
        return self.count.right_move if self.count else seam_key(self.round.choice, self.round)

    def after(self, move: str) -> "Train":
        if self.count:
            count = self.count.after(move)
            if not count.is_done:
                return replace(self, count=count)
            pair = count.pair
        else:
            pair = tapped_pair(move, self.round)
            if self.asks_counts and pair in self.round.winners:
                return replace(self, verdict=None, count=Count(self.round, pair), marked=move)
        verdict = judge(self.round, pair)
        if not verdict.correct:
            return replace(self, verdict=verdict, marked=move)
        following = next_round(self.round, pair)
        return replace(self, round=following, verdict=verdict, count=None, marked=None)
