"""Words laid end to end, so that a merge costs only as much as the pairs that it fuses.

There is a cell for each character. A symbol covers as many cells as it has characters, and is
written in its first cell and its last, so both of its neighbours are one step away:

    place    0     1    2    3    4     5    6     7
    cell     EDGE  low  ...  low  est   ...  est   EDGE

A symbol's place is its first cell. Places never move, so a list of them stays usable: a pair that
has since been swallowed is simply no longer found there.

The same letters always fuse in the same way, so every copy of a symbol is made by one merge. A
pair therefore gets all its places at once, when the later of its halves is made, and can only lose
them afterwards.

The fast trainer and the fast encoder both work on a tape. They differ in how they pick a pair.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bpe.engine.conventions import Conventions
from bpe.engine.symbols import END, Symbol, Word

# EDGE stands between words. Like END, it is a lone surrogate, which no text can spell.
EDGE = "\ud801"

Places = Sequence[int]
Found = tuple[Symbol, Symbol, Places]

# An array takes four bytes for each place, where a list would take forty.
new_places = partial(array, "I")


class Tape:
    """Words, each given as `symbols.to_line` writes it. Places always come in reading order."""

    def __init__(self, lines: Iterable[str], conventions: Conventions) -> None:
        text = EDGE.join(["", *lines, ""])
        shared = {sign: sign for sign in set(text)}
        self.cells: list[Symbol] = list(map(shared.__getitem__, text))
        if conventions.word_end == "attached":
            end = 0
            while (end := text.find(END, end + 1)) > 0:
                last = text[end - 1] + END
                self.cells[end - 1] = self.cells[end] = shared.setdefault(last, last)

    def words(self) -> Iterator[Word]:
        """Each word as it is cut now."""
        cells = self.cells
        word: list[Symbol] = []
        place, end = 1, len(cells)
        while place < end:
            symbol = cells[place]
            place += len(symbol)
            if symbol == EDGE:
                yield tuple(word)
                word.clear()
            else:
                word.append(symbol)

    def symbols(self) -> dict[Symbol, Places]:
        """Every symbol's places."""
        cells = self.cells
        found: defaultdict[Symbol, array[int]] = defaultdict(new_places)
        place, end = 0, len(cells)
        while place < end:
            symbol = cells[place]
            found[symbol].append(place)
            place += len(symbol)
        return {symbol: places for symbol, places in found.items() if symbol != EDGE}

    def pairs(self) -> Iterator[Found]:
        """Every pair, with its places."""
        symbols = self.symbols()
        while symbols:
            yield from self._pairs_after(*symbols.popitem())

    def pairs_around(self, symbol: Symbol, places: Places) -> Iterator[Found]:
        """The pairs that a symbol, just made at these places, forms with its neighbours."""
        yield from self._pairs_after(symbol, places)
        cells = self.cells
        found: defaultdict[Symbol, array[int]] = defaultdict(new_places)
        for place in places:
            left = cells[place - 1]
            found[left].append(place - len(left))
        found.pop(EDGE, None)
        found.pop(symbol, None)  # Twice in a row: already found, from the other side.
        for left, starts in found.items():
            yield left, symbol, starts

    def _pairs_after(self, symbol: Symbol, places: Places) -> Iterator[Found]:
        cells, width = self.cells, len(symbol)
        found: defaultdict[Symbol, array[int]] = defaultdict(new_places)
        for place in places:
            found[cells[place + width]].append(place)
        found.pop(EDGE, None)
        for right, starts in found.items():
            yield symbol, right, starts

    def still_at(self, left: Symbol, right: Symbol, places: Places) -> Places:
        """Those of a pair's old places where it still stands."""
        cells, width = self.cells, len(left)
        remaining = new_places()
        for place in places:
            if cells[place] == left and cells[place + width] == right:
                remaining.append(place)
        return remaining

    def fuse(self, left: Symbol, right: Symbol, places: Places) -> tuple[Symbol, Places]:
        """Join a pair wherever it still stands, left to right.

        Return the new symbol and its places.
        """
        cells, symbol = self.cells, left + right
        width, last = len(left), len(symbol) - 1
        fused = new_places()
        for place in places:
            if cells[place] == left and cells[place + width] == right:
                # Overwriting the right half's first cell is what makes its old places stale.
                cells[place] = cells[place + width] = cells[place + last] = symbol
                fused.append(place)
        return symbol, fused
