"""What makes a round worth playing: a wrong way of counting gives a wrong answer in it."""

from enum import StrEnum
from itertools import pairwise

from bpe.engine.bpe.merges import top_pairs
from bpe.engine.bpe.rounds import Round
from bpe.engine.symbols import Pair
from bpe.tasks.methods import bpe_mistakes
from bpe.tasks.methods.bpe_mistakes import diagnose
from bpe.tasks.mistakes import Mistake


class Trap(StrEnum):
    """The values stand in practice addresses and in stored quizzes."""

    WEIGHTS = "weights"
    RECOUNT = "recount"
    OVERLAP = "overlap"
    SPREAD = "spread"
    MEANING = "meaning"


CATCHES = {
    Mistake.UNWEIGHTED: Trap.WEIGHTS,
    Mistake.STALE_COUNT: Trap.RECOUNT,
    Mistake.ONCE_A_WORD: Trap.OVERLAP,
    Mistake.COMMONEST_WORD: Trap.SPREAD,
    Mistake.MEANINGFUL: Trap.MEANING,
}


def lures(trap: Trap, current: Round) -> list[Pair]:
    """The pairs that a mistake leads to in this round. Empty if it could lead to a winner.

    A seed's corpus depends on these, so a change here changes every practice address.
    """
    picked = _picked(trap, current)
    if any(pair in current.winners for pair in picked):
        return []
    return [pair for pair in picked if pair in current.counts]


def _picked(trap: Trap, current: Round) -> list[Pair]:
    match trap:
        case Trap.WEIGHTS:
            return bpe_mistakes.unweighted(current)
        case Trap.RECOUNT:
            return _next_in_the_old_counts(current)
        case Trap.OVERLAP:
            return bpe_mistakes.once_a_word(current)
        case Trap.SPREAD:
            return list(pairwise(max(current.rows, key=lambda row: row.seen).symbols))
        case Trap.MEANING:
            return [pair for pair in bpe_mistakes.meaningful(current) if _only_means(current, pair)]


def _next_in_the_old_counts(current: Round) -> list[Pair]:
    if not current.previous:
        return []
    merged = current.tokenizer.merges[-1].pair
    return top_pairs({pair: n for pair, n in current.previous.counts.items() if pair != merged})


def _only_means(current: Round, pair: Pair) -> bool:
    """A loser that no slip in counting could make attractive."""
    seen = [row.seen for row in current.rows]
    in_commonest = min(seen) < max(seen) == max(share.seen for share in current.shares(pair))
    return not (
        pair in current.winners
        or pair in bpe_mistakes.unweighted(current)
        or any(past.counts[pair] > current.counts[pair] for past in current.history())
        or (in_commonest and all(len(current.shares(winner)) > 1 for winner in current.winners))
    )


def trap_of(current: Round, guess: Pair) -> Trap | None:
    """The trap that a wrong guess fell into: the one that the board would name."""
    diagnosis = diagnose(current, guess)
    return CATCHES.get(diagnosis.mistake) if diagnosis else None
