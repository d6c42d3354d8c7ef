"""Type the count: add a pair up in the head, and have the sum checked."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bpe.engine.bpe.rounds import Round
from bpe.engine.errors import InputError
from bpe.engine.symbols import Pair
from bpe.tasks.cells import BoardRow, board_rows
from bpe.tasks.methods.bpe import Working, working

_MOST_DIGITS = 18


class Miscount(StrEnum):
    STALE = "stale"
    UNWEIGHTED = "unweighted"
    ONCE_A_WORD = "once-a-word"
    ONE_WORD = "one-word"
    WORD_LEFT_OUT = "word-left-out"


class WrongSum(NamedTuple):
    """A wrong way to count a pair, with the terms that it adds up and the word that it concerns."""

    miscount: Miscount
    terms: list[int]
    word: str = ""


def wrong_sums(current: Round, pair: Pair) -> list[WrongSum]:
    """For e + s in the classic corpus: 1 + 1, 6 alone, and 3 alone."""
    shares = working(current, pair).shares
    sums = [
        WrongSum(Miscount.UNWEIGHTED, [1 for share in shares for _ in range(share.occurrences)]),
        WrongSum(Miscount.ONCE_A_WORD, [share.seen for share in shares]),
        *(WrongSum(Miscount.ONE_WORD, [share.total], share.word) for share in shares),
    ]
    if len(shares) > 2:
        for left_out in shares:
            others = [share.total for share in shares if share != left_out]
            sums.append(WrongSum(Miscount.WORD_LEFT_OUT, others, left_out.word))
    for earlier in {past.counts[pair]: past for past in current.history()}.values():
        sums.append(WrongSum(Miscount.STALE, [share.total for share in earlier.shares(pair)]))
    return [wrong for wrong in sums if sum(wrong.terms) not in (0, current.counts[pair])]


@dataclass(frozen=True)
class Count:
    """A move is the number, as it was typed."""

    round: Round
    pair: Pair
    typed: int | None = None

    @property
    def is_done(self) -> bool:
        return self.typed == self.round.counts[self.pair]

    @property
    def rows(self) -> list[BoardRow]:
        return board_rows(self.round)

    @property
    def working(self) -> Working:
        return working(self.round, self.pair)

    @property
    def mistake(self) -> WrongSum | None:
        """The wrong way that gives the typed number, if just one does."""
        fitting = [way for way in wrong_sums(self.round, self.pair) if sum(way.terms) == self.typed]
        return fitting[0] if len(fitting) == 1 else None

    @property
    def right_move(self) -> str:
        return str(self.round.counts[self.pair])

    def after(self, move: str) -> "Count":
        digits = move.strip()
        if not digits.isdecimal() or len(move) > _MOST_DIGITS:
            raise InputError("Type the count as one whole number, such as 12.")
        return replace(self, typed=int(digits))
