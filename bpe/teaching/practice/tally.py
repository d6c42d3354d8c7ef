"""Tally: count a pair by tapping each place where it stands."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from bpe.engine.bpe.rounds import Round
from bpe.engine.errors import InputError
from bpe.engine.symbols import Pair
from bpe.tasks.cells import BoardRow, board_rows, labels
from bpe.tasks.methods.bpe import Working, working

THAT_IS_ALL = "all"


class TapResult(StrEnum):
    """What came of a move."""

    FOUND = "found"
    COUNTED_ALREADY = "counted-already"
    REVERSED = "reversed"
    OTHER_PAIR = "other-pair"
    STOPPED_EARLY = "stopped-early"
    COMPLETE = "complete"


@dataclass(frozen=True)
class Tally:
    """A move is THAT_IS_ALL or a place: "2-3" is the fourth seam of the third row."""

    round: Round
    pair: Pair
    found: tuple[str, ...] = ()
    last: TapResult | None = None
    tapped: str = ""

    @property
    def is_done(self) -> bool:
        return self.last == TapResult.COMPLETE

    @property
    def rows(self) -> list[BoardRow]:
        return board_rows(self.round)

    @property
    def working(self) -> Working:
        return working(self.round, self.pair)

    @property
    def terms(self) -> list[int]:
        """What each place found so far adds, such as [6, 3]."""
        return [self.row_at(place).seen for place in self.found]

    @property
    def places_left(self) -> int:
        return list(self._pairs().values()).count(self.pair) - len(self.found)

    @property
    def tapped_labels(self) -> tuple[str, str]:
        return labels(self._pairs()[self.tapped], self.round.tokenizer)

    def row_at(self, place: str) -> BoardRow:
        return self.rows[int(place.partition("-")[0])]

    @property
    def right_move(self) -> str:
        places = (place for place, pair in self._pairs().items() if pair == self.pair)
        return next((place for place in places if place not in self.found), THAT_IS_ALL)

    def after(self, move: str) -> "Tally":
        if move == THAT_IS_ALL:
            last = TapResult.STOPPED_EARLY if self.places_left else TapResult.COMPLETE
            return replace(self, last=last, tapped="")
        pair = self._pairs().get(move)
        if pair is None:
            raise InputError("That seam is not on this board. Tap between two cells.")
        if move in self.found:
            return replace(self, last=TapResult.COUNTED_ALREADY, tapped=move)
        if pair == self.pair:
            return replace(self, found=(*self.found, move), last=TapResult.FOUND, tapped=move)
        last = TapResult.REVERSED if pair[::-1] == self.pair else TapResult.OTHER_PAIR
        return replace(self, last=last, tapped=move)

    def _pairs(self) -> dict[str, Pair]:
        return {
            f"{number}-{seam}": pair
            for number, row in enumerate(self.round.rows)
            for seam, pair in enumerate(pairwise(row.symbols))
        }
