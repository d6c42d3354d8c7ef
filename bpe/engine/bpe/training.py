"""Training a BPE tokenizer with a fast version of `merges.learn`.

It counts the pairs once. They wait in a heap, best first. A pair's count can only fall (see
`tape`), so the heap is not corrected after a merge. The pair on top is counted again instead: if
its count has held, nothing below can beat it; if not, it goes back in with its true count.
"""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import Any

from bpe import limits
from bpe.engine.bpe.merges import Merge
from bpe.engine.bpe.tape import Found, Places, Tape
from bpe.engine.bpe.tokenizer import BpeTokenizer
from bpe.engine.conventions import Conventions
from bpe.engine.corpus import Corpus, check_corpus
from bpe.engine.errors import InputError
from bpe.engine.messages import Key
from bpe.engine.methods import Budget
from bpe.engine.symbols import END, Pair, Symbol, alphabet_of, sort_key, spell, to_line, to_signs

# Text without spaces can hold millions of different pairs, nearly all of them too rare to matter.
# The heap keeps about this many of the best, and is filled afresh if it runs dry.
CANDIDATES = 100_000

# A candidate holds the negated count, two keys for the tie rule, the pair and its places. The
# smallest candidate is the best.
Candidate = tuple[int, Any, Any, Symbol, Symbol, Places]

# This table reverses the order of UTF-8, and leaves 255 free to mark where a symbol ends.
_MIRROR = bytes(max(254 - byte, 0) for byte in range(256))


class Trainer:
    """A corpus in training."""

    def __init__(
        self, corpus: Corpus, conventions: Conventions, alphabet: Iterable[Symbol]
    ) -> None:
        self._conventions = conventions
        lines = [to_line(word, conventions) for word in corpus]
        self._tape = Tape(lines, conventions)
        self._count = _counter(lines, list(corpus.values()))
        self._tie_keys: dict[Symbol, Any] = {}
        for symbol in alphabet:
            self._add_symbol(symbol)
        self._heap: list[Candidate] = []
        # The best pair that the heap had no room for. Everything in the heap beats it.
        self._cutoff: Candidate | None = None

    def follow(self, chosen: Iterable[Pair]) -> Iterator[Merge]:
        """Make the merges that someone chose, whatever their counts. This comes before `learn`."""
        places_of: dict[Symbol, Places] = {}
        for number, (left, right) in enumerate(chosen, start=1):
            places_of = places_of or self._tape.symbols()
            places = self._tape.still_at(left, right, places_of.get(left, ()))
            if not places or right not in self._tie_keys:
                left, right = spell(left, self._conventions), spell(right, self._conventions)
                raise InputError(f"{left!r} + {right!r} is not in the corpus in round {number}.")
            symbol, places_of[left + right] = self._tape.fuse(left, right, places)
            self._add_symbol(symbol)
            yield Merge(left, right, self._count(places))

    def learn(self) -> Iterator[Merge]:
        """Take the top pair, check its count, fuse it, count the new pairs."""
        tape, heap = self._tape, self._heap
        while heap or self._count_afresh():
            minus_count, _, _, left, right, places = heappop(heap)
            remaining = tape.still_at(left, right, places)
            if len(remaining) == len(places):
                yield Merge(left, right, -minus_count)
                symbol, fused = tape.fuse(left, right, places)
                self._add_symbol(symbol)
                self._offer(tape.pairs_around(symbol, fused))
            elif remaining:
                self._offer([(left, right, remaining)])

    def _count_afresh(self) -> bool:
        """Fill the heap from the whole tape. Return False when no pair is left."""
        self._cutoff = None
        self._offer(self._tape.pairs())
        return bool(self._heap)

    def _offer(self, pairs: Iterable[Found]) -> None:
        heap, keys, count = self._heap, self._tie_keys, self._count
        by_place = self._conventions.tie == "first-seen"
        for left, right, places in pairs:
            minus_count = -count(places)
            if by_place:
                candidate = minus_count, places[0], 0, left, right, places
            else:
                candidate = minus_count, keys[left], keys[right], left, right, places
            if self._cutoff is None or candidate < self._cutoff:
                heappush(heap, candidate)
                if len(heap) > 2 * CANDIDATES:
                    heap.sort()  # A sorted list is a heap too.
                    self._cutoff = heap[CANDIDATES]
                    del heap[CANDIDATES:]

    def _add_symbol(self, symbol: Symbol) -> None:
        self._tie_keys[symbol] = _tie_key(symbol, len(self._tie_keys), self._conventions)


def _counter(lines: list[str], times_seen: list[int]) -> Callable[[Places], int]:
    """A function from a pair's places to its count: each place as often as its word was seen."""
    if len(set(times_seen)) == 1:
        return lambda places: len(places) * times_seen[0]
    by_cell = [0]
    for line, seen in zip(lines, times_seen, strict=True):
        by_cell += [seen] * (len(line) + 1)
    seen_at = by_cell.__getitem__
    return lambda places: sum(map(seen_at, places))


def _tie_key(symbol: Symbol, symbol_id: int, conventions: Conventions) -> int | tuple[bytes, bool]:
    """A key that is smallest for the symbol that `rounds.break_tie` prefers."""
    if conventions.tie in ("first-seen", "lowest-id"):
        return symbol_id
    written = sort_key(symbol, conventions)
    # This tells a word's end from text that spells the marker, as comparing the symbols would.
    is_later = symbol.endswith(END) == (to_signs(conventions.marker, conventions) < END)
    if conventions.tie == "alphabetical":
        return written, is_later
    return written.translate(_MIRROR) + b"\xff", not is_later


def check_trainable(corpus: Corpus, conventions: Conventions, budget: Budget) -> None:
    """Refuse, without training, a run that `train` would refuse to start."""
    if len(corpus) > limits.DIFFERENT_WORDS:
        raise InputError(Key.TOO_MANY_WORDS, words=len(corpus), most=limits.DIFFERENT_WORDS)
    check_corpus(corpus)
    if budget.vocab_size is not None:
        budget.check_holds(len(alphabet_of(corpus, conventions)))


def train(
    corpus: Corpus,
    conventions: Conventions,
    budget: Budget,
    *,
    start: Iterable[Pair] = (),
    on_merge: Callable[[int], None] | None = None,
) -> BpeTokenizer:
    """Learn merges until the budget is spent. `start` fixes the first ones, and counts toward it.

    `on_merge` is told the number of merges so far, and may raise to stop the run.
    """
    check_trainable(corpus, conventions, budget)
    alphabet = alphabet_of(corpus, conventions)
    trainer = Trainer(corpus, conventions, alphabet)
    merges = list(trainer.follow(start))
    allowed = budget.merges_allowed(len(alphabet), chosen=len(merges))
    characters = 0
    for merge in islice(trainer.learn(), None if allowed is None else allowed - len(merges)):
        if merge.frequency < budget.min_count:
            break
        characters += len(merge.left) + len(merge.right)
        if characters > limits.VOCABULARY_CHARACTERS:
            raise InputError(
                Key.TOKENS_TOO_LONG,
                merges=len(merges),
                most=limits.VOCABULARY_CHARACTERS,
                count=merge.frequency + 1,
            )
        merges.append(merge)
        if on_merge:
            on_merge(len(merges))
    return BpeTokenizer(conventions, alphabet, tuple(merges))
