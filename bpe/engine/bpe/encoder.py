"""A fast version of `merges.replay`: it skips every merge whose pair is not there."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

from bpe.engine.bpe.merges import Merge
from bpe.engine.bpe.tape import Found, Tape
from bpe.engine.conventions import Conventions
from bpe.engine.symbols import Pair, Word


class Encoder:
    """Splits words, each given as `symbols.to_line` writes it."""

    def __init__(self, merges: Sequence[Merge], conventions: Conventions) -> None:
        self._conventions = conventions
        self._first_rank: dict[Pair, int] = {}
        # Training never lists a pair twice, but a list of merges from elsewhere may.
        self._next_rank: dict[int, int] = {}
        for rank in range(len(merges), 0, -1):
            pair = merges[rank - 1][:2]
            if pair in self._first_rank:
                self._next_rank[rank] = self._first_rank[pair]
            self._first_rank[pair] = rank

    def split(self, lines: Iterable[str]) -> Iterator[Word]:
        """Each word's symbols after every merge."""
        tape = Tape(lines, self._conventions)
        self._replay(tape)
        return tape.words()

    def firing(self, line: str) -> list[int]:
        """The ranks of the merges that change a word, in order. Ranks count from 1."""
        return self._replay(Tape([line], self._conventions))

    def _replay(self, tape: Tape) -> list[int]:
        waiting: list[tuple[int, Found]] = []
        fired: list[int] = []

        def wait(pairs: Iterable[Found], now: int) -> None:
            """Queue each pair for its merge, unless that merge's turn has passed."""
            for found in pairs:
                rank = self._first_rank.get(found[:2])
                while rank and rank <= now:
                    rank = self._next_rank.get(rank)
                if rank:
                    heappush(waiting, (rank, found))

        wait(tape.pairs(), now=0)
        while waiting:
            rank, found = heappop(waiting)
            symbol, places = tape.fuse(*found)
            if places:
                fired.append(rank)
                wait(tape.pairs_around(symbol, places), now=rank)
        return fired
