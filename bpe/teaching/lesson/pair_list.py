"""The list of pairs that a learner would write on paper, to find the top one."""

from itertools import pairwise

from bpe.engine.bpe.rounds import Round
from bpe.engine.symbols import Pair
from bpe.tasks.methods.bpe import Working, working


def pairs_as_met(current: Round) -> dict[str, list[Working]]:
    """Each pair under the first word that holds it: l + o under "low", and not under "lower"."""
    first_word: dict[Pair, str] = {}
    for row in current.rows:
        for pair in pairwise(row.symbols):
            first_word.setdefault(pair, row.word)
    return {
        row.word: [working(current, pair) for pair, word in first_word.items() if word == row.word]
        for row in current.rows
    }
