"""Naming the mistake that a wrong guess fits, where one does.

A guess fits only if the mistake would single it out: the mistake must lead to that pair, and not
to most of the board's pairs as well.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from bpe.engine.bpe.merges import count_pairs, top_pairs
from bpe.engine.bpe.rounds import BpeRound
from bpe.engine.symbols import END, Pair, label, visible
from bpe.tasks.cells import merge_line
from bpe.tasks.mistakes import Diagnosis, Mistake

# English prefixes and endings that tempt a reader who looks for meaning.
_AFFIXES = frozenset(
    {"able", "dis", "ed", "er", "est", "ful", "ing", "ion", "ish", "less", "ly", "ment", "mis"}
    | {"ness", "pre", "re", "un"}
)


def diagnose(current: BpeRound, guess: Pair) -> Diagnosis | None:
    """The first mistake that fits a guess. A right guess has none."""
    if guess in current.winners:
        return None
    return (
        _stale_count(current, guess)
        or _miscounted(current).get(guess)
        or _reversed(current, guess)
        or _across_words(current, guess)
    )


def _singles_out(picks: Collection[Pair], current: BpeRound) -> bool:
    return 2 * len(set(picks)) <= max(len(current.counts), 2)


def _stale_count(current: BpeRound, guess: Pair) -> Diagnosis | None:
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
            facts = {"earlier_count": earlier.counts[guess], "taken_by": taken_by}
            return Diagnosis(Mistake.STALE_COUNT, facts)
    return None


# A class's votes ask about one round hundreds of times.
@lru_cache(maxsize=64)
def _miscounted(current: BpeRound) -> dict[Pair, Diagnosis]:
    """Each pair that a way of miscounting singles out, with the first way that does."""
    # Unweighted counts are small, and tie often. A pair among several there may be the very one
    # that counting once a word leads to, so of these two the sharper comes first.
    recounts = sorted((_unweighted(current), _once_a_word(current)), key=len)
    found: dict[Pair, Diagnosis] = {}
    for picks in (*recounts, _commonest_word(current), _meaningful(current)):
        if _singles_out(picks, current):
            found = picks | found
    return found


def _unweighted(current: BpeRound) -> dict[Pair, Diagnosis]:
    return dict.fromkeys(unweighted(current), Diagnosis(Mistake.UNWEIGHTED))


def _once_a_word(current: BpeRound) -> dict[Pair, Diagnosis]:
    shares = (share for winner in current.winners for share in current.shares(winner))
    word = next((share.word for share in shares if share.occurrences > 1), None)
    if word is None:
        return {}
    diagnosis = Diagnosis(Mistake.ONCE_A_WORD, {"word": visible(word)})
    return dict.fromkeys(once_a_word(current), diagnosis)


def _commonest_word(current: BpeRound) -> dict[Pair, Diagnosis]:
    if len({row.seen for row in current.rows}) == 1:
        return {}
    if any(len(current.shares(winner)) == 1 for winner in current.winners):
        return {}
    found = {}
    for pair in in_the_commonest_word(current):
        word = max(current.shares(pair), key=lambda share: share.seen).word
        found[pair] = Diagnosis(Mistake.COMMONEST_WORD, {"word": visible(word)})
    return found


def _meaningful(current: BpeRound) -> dict[Pair, Diagnosis]:
    return {
        pair: Diagnosis(Mistake.MEANINGFUL, {"piece": piece(current, pair)})
        for pair in meaningful(current)
    }


def _reversed(current: BpeRound, guess: Pair) -> Diagnosis | None:
    if guess not in current.counts and (guess[1], guess[0]) in current.counts:
        return Diagnosis(Mistake.REVERSED)
    return None


def _across_words(current: BpeRound, guess: Pair) -> Diagnosis | None:
    """The guess joins a word to the next one. Any two words would explain too many pairs."""
    if guess in current.counts:
        return None
    for first, second in pairwise(current.rows):
        if (first.symbols[-1], second.symbols[0]) == guess:
            facts = {"first": visible(first.word), "second": visible(second.word)}
            return Diagnosis(Mistake.ACROSS_WORDS, facts)
    return None


def unweighted(current: BpeRound) -> list[Pair]:
    """The winners if each word counts once, however often it was seen."""
    return top_pairs(count_pairs({row.symbols: 1 for row in current.rows}))


def once_a_word(current: BpeRound) -> list[Pair]:
    """The winners if a pair counts once in a word that holds it twice."""
    counts: Counter[Pair] = Counter()
    for row in current.rows:
        counts.update(dict.fromkeys(pairwise(row.symbols), row.seen))
    return top_pairs(counts)


def in_the_commonest_word(current: BpeRound) -> list[Pair]:
    """The winners if only the commonest word is counted, or each such word on its own."""
    most = max(row.seen for row in current.rows)
    commonest = (row for row in current.rows if row.seen == most)
    return [pair for row in commonest for pair in top_pairs(count_pairs({row.symbols: 1}))]


def meaningful(current: BpeRound) -> list[Pair]:
    """The pairs that spell a word of the corpus, or an English prefix or ending."""
    words = {visible(row.word) for row in current.rows}
    spelled = {pair: piece(current, pair) for pair in current.counts}
    return [pair for pair, text in spelled.items() if text in words or text.lower() in _AFFIXES]


def piece(current: BpeRound, pair: Pair) -> str:
    """What a pair spells, without a word-end marker."""
    return label("".join(pair).removesuffix(END), current.tokenizer.conventions)


def diagnose_count(current: BpeRound, pair: Pair, typed: Fraction) -> Diagnosis | None:
    """The wrong way of adding up a pair that gives the typed number, if just one does."""
    fitting = [way for way in _wrong_sums(current, pair) if sum(way.facts["terms"]) == typed]
    return fitting[0] if len(fitting) == 1 and typed not in (0, current.counts[pair]) else None


def _wrong_sums(current: BpeRound, pair: Pair) -> Iterator[Diagnosis]:
    """For e + s in the classic corpus, these are 1 + 1, 6 alone and 3 alone."""

    def adding(mistake: Mistake, terms: list[int], word: str = "") -> Diagnosis:
        return Diagnosis(mistake, {"terms": terms, "word": visible(word)})

    shares = current.shares(pair)
    yield adding(Mistake.UNWEIGHTED, [1] * sum(share.occurrences for share in shares))
    yield adding(Mistake.ONCE_A_WORD, [share.seen for share in shares])
    for share in shares:
        yield adding(Mistake.ONE_WORD, [share.total], share.word)
        if len(shares) > 2:
            others = [other.total for other in shares if other != share]
            yield adding(Mistake.WORD_LEFT_OUT, others, share.word)
    for earlier in {past.counts[pair]: past for past in current.history()}.values():
        yield adding(Mistake.STALE_COUNT, [share.total for share in earlier.shares(pair)])
