"""Naming the misconception that a wrong guess fits, where one does.

A guess fits only if the mistake would single it out: the mistake must lead to that pair, and not
to most of the board's pairs as well.
"""

from collections import Counter
from collections.abc import Collection
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bpe.engine.bpe.merges import count_pairs, top_pairs
from bpe.engine.bpe.rounds import Round
from bpe.engine.labels import label, visible
from bpe.engine.symbols import END, Pair
from bpe.tasks.cells import MergeLine, merge_line


class Misconception(StrEnum):
    """In the order of their columns in a class's results, so a new one goes last."""

    STALE_COUNT = "stale-count"
    UNWEIGHTED = "unweighted"
    COMMONEST_WORD = "commonest-word"
    MEANINGFUL = "meaningful"
    REVERSED = "reversed"
    ACROSS_WORDS = "across-words"
    ONCE_A_WORD = "once-a-word"

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Misconception.STALE_COUNT: "Not counting again after a merge",
    Misconception.UNWEIGHTED: "Ignoring how often words were seen",
    Misconception.COMMONEST_WORD: "Looking at the commonest word only",
    Misconception.MEANINGFUL: "Picking a piece that means something",
    Misconception.REVERSED: "Reversing the pair",
    Misconception.ACROSS_WORDS: "Joining two words",
    Misconception.ONCE_A_WORD: "Counting a pair once in a word that holds it twice",
}


class Diagnosis(NamedTuple):
    """A misconception, with the facts that its explanation quotes."""

    misconception: Misconception
    words: tuple[str, ...] = ()
    earlier_count: int = 0
    taken_by: tuple[MergeLine, ...] = ()


def diagnose(current: Round, guess: Pair) -> Diagnosis | None:
    """The first misconception that fits a guess; none for a right one."""
    if guess in current.winners:
        return None
    return (
        _stale_count(current, guess)
        or _miscounted(current).get(guess)
        or _reversed(current, guess)
        or _across_words(current, guess)
    )


def _singles_out(picks: Collection[Pair], current: Round) -> bool:
    return 2 * len(set(picks)) <= max(len(current.counts), 2)


def _stale_count(current: Round, guess: Pair) -> Diagnosis | None:
    """The guess has lost places, and would win by the counts of a round when it had them."""
    rounds = current.history()
    for earlier in rounds:
        if earlier.counts[guess] <= current.counts[guess]:
            continue
        picks = top_pairs({pair: earlier.counts[pair] for pair in (*current.counts, guess)})
        if guess in picks and _singles_out(picks, current):
            taken_by = tuple(
                merge_line(before.number, after.tokenizer.merges[-1], after.tokenizer)
                for before, after in pairwise(rounds[rounds.index(earlier) :])
                if after.counts[guess] < before.counts[guess]
            )
            return Diagnosis(Misconception.STALE_COUNT, (), earlier.counts[guess], taken_by)
    return None


# A class's votes ask about one round hundreds of times.
@lru_cache(maxsize=64)
def _miscounted(current: Round) -> dict[Pair, Diagnosis]:
    """Each pair that a way of miscounting singles out, with the first way that does."""
    # Unweighted counts are small, and tie often. A pair among several there may be the very one
    # that counting once a word leads to, so of these two the sharper comes first.
    recounts = sorted((_unweighted(current), _once_a_word(current)), key=len)
    found: dict[Pair, Diagnosis] = {}
    for picks in (*recounts, _commonest_word(current), _meaningful(current)):
        if _singles_out(picks, current):
            found = picks | found
    return found


def _unweighted(current: Round) -> dict[Pair, Diagnosis]:
    return dict.fromkeys(unweighted(current), Diagnosis(Misconception.UNWEIGHTED))


def _once_a_word(current: Round) -> dict[Pair, Diagnosis]:
    shares = (share for winner in current.winners for share in current.shares(winner))
    word = next((share.word for share in shares if share.occurrences > 1), None)
    if word is None:
        return {}
    diagnosis = Diagnosis(Misconception.ONCE_A_WORD, (visible(word),))
    return dict.fromkeys(once_a_word(current), diagnosis)


def _commonest_word(current: Round) -> dict[Pair, Diagnosis]:
    if len({row.seen for row in current.rows}) == 1:
        return {}
    if any(len(current.shares(winner)) == 1 for winner in current.winners):
        return {}
    found = {}
    for pair in in_the_commonest_word(current):
        word = max(current.shares(pair), key=lambda share: share.seen).word
        found[pair] = Diagnosis(Misconception.COMMONEST_WORD, (visible(word),))
    return found


def _meaningful(current: Round) -> dict[Pair, Diagnosis]:
    return {
        pair: Diagnosis(Misconception.MEANINGFUL, (piece(current, pair),))
        for pair in meaningful(current)
    }


def _reversed(current: Round, guess: Pair) -> Diagnosis | None:
    if guess not in current.counts and (guess[1], guess[0]) in current.counts:
        return Diagnosis(Misconception.REVERSED)
    return None


def _across_words(current: Round, guess: Pair) -> Diagnosis | None:
    """Only a word and the next: any two words would account for most pairs."""
    if guess in current.counts:
        return None
    for first, second in pairwise(current.rows):
        if (first.symbols[-1], second.symbols[0]) == guess:
            return Diagnosis(
                Misconception.ACROSS_WORDS, (visible(first.word), visible(second.word))
            )
    return None


# English prefixes and endings that tempt a reader who looks for meaning.
_AFFIXES = frozenset(
    {"able", "dis", "ed", "er", "est", "ful", "ing", "ion", "ish", "less", "ly", "ment", "mis"}
    | {"ness", "pre", "re", "un"}
)


def unweighted(current: Round) -> list[Pair]:
    """Each word counts once, however often it was seen."""
    return top_pairs(count_pairs({row.symbols: 1 for row in current.rows}))


def once_a_word(current: Round) -> list[Pair]:
    """A pair counts once in a word that holds it twice."""
    counts: Counter[Pair] = Counter()
    for row in current.rows:
        counts.update(dict.fromkeys(pairwise(row.symbols), row.seen))
    return top_pairs(counts)


def in_the_commonest_word(current: Round) -> list[Pair]:
    """Only the word seen most often is counted, or each such word on its own."""
    most = max(row.seen for row in current.rows)
    commonest = (row for row in current.rows if row.seen == most)
    return [pair for row in commonest for pair in top_pairs(count_pairs({row.symbols: 1}))]


def meaningful(current: Round) -> list[Pair]:
    """Nothing is counted: these spell a word of the corpus, or an English prefix or ending."""
    words = {visible(row.word) for row in current.rows}
    spelled = {pair: piece(current, pair) for pair in current.counts}
    return [pair for pair, text in spelled.items() if text in words or text.lower() in _AFFIXES]


def piece(current: Round, pair: Pair) -> str:
    """What a pair spells, without a word-end marker."""
    return label("".join(pair).removesuffix(END), current.tokenizer.conventions)
