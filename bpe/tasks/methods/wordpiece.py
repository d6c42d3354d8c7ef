"""WordPiece on the board: a pair's score, the verdict on a guess, and the new words after it."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from bpe.engine.errors import InputError
from bpe.engine.labels import label
from bpe.engine.symbols import INSIDE, Pair
from bpe.engine.wordpiece.merges import Merge
from bpe.engine.wordpiece.rounds import Round, Score, round_after
from bpe.engine.wordpiece.tokenizer import Tokenizer
from bpe.tasks.cells import BoardRow, Cell, board_rows, cells, labels
from bpe.tasks.methods import bpe, longest_match
from bpe.tasks.methods.bpe import Working as Count
from bpe.tasks.methods.misconceptions import Misconception, singled_out
from bpe.tasks.methods.pause import Pause

if TYPE_CHECKING:
    from bpe.tasks.setup import Setup

# Pairs are named, and merges counted, as under BPE.
key, typed_choice = bpe.key, bpe.typed_choice
rounds_allowed, to_step_through = bpe.rounds_allowed, bpe.to_step_through

MISCONCEPTIONS = (
    Misconception.OLD_SYMBOL_COUNTS,
    Misconception.PLAYS_BPE,
    Misconception.POOLED,
    Misconception.RAREST_PAIR,
)


def check(setup: "Setup", opening: Round) -> None:
    if not opening.counts:
        raise InputError(bpe.NO_PAIR)


def first_round(setup: "Setup") -> Round:
    return round_after(setup.corpus, setup.conventions)


def has_a_choice(setup: "Setup", current: Round) -> bool:
    return bool(current.counts)


def tasks(setup: "Setup", current: Round) -> list[Pause | longest_match.LongestMatch]:
    """Once the vocabulary is made: a word that it can spell, then one that it cannot."""
    if not setup.is_over(current):
        return []
    words = setup.new_words or longest_match.new_words(tuple(setup.corpus), current.tokenizer)
    splits = (longest_match.LongestMatch(current.tokenizer, word) for word in words)
    return [Pause("trained", current), *splits]


def frames(tokenizer: Tokenizer, word: str) -> list[longest_match.Frame]:
    return longest_match.frames(word, tokenizer.ids)


brief_frames = frames


class Working(NamedTuple):
    """A pair's score, and the count that stands above its line."""

    left: str
    right: str
    count_of_pair: Count
    score: Score

    @property
    def figure(self) -> str:
        return str(self.score.value)


def working(current: Round, choice: Pair) -> Working:
    count = bpe.working(current, choice)
    return Working(count.left, count.right, count, current.score(choice))


def rows(current: Round) -> list[BoardRow]:
    """Each cell has its symbol's count under it, so that a score can be worked out in the head."""
    counts = current.symbol_counts
    return [
        drawn._replace(
            cells=[
                cell._replace(note=f"{counts[symbol]:,}")
                for cell, symbol in zip(drawn.cells, row.symbols, strict=True)
            ]
        )
        for drawn, row in zip(board_rows(current), current.rows, strict=True)
    ]


def vocabulary(tokenizer: Tokenizer) -> list[Cell]:
    return cells(tokenizer.vocabulary, tokenizer)


class MergeLine(NamedTuple):
    """A merge as it is listed: w + ##i → wi, 1/3."""

    left: str
    right: str
    result: str
    score: Fraction


def merge_lines(tokenizer: Tokenizer) -> list[MergeLine]:
    return [_merge_line(merge, tokenizer) for merge in tokenizer.merges]


def _merge_line(merge: Merge, tokenizer: Tokenizer) -> MergeLine:
    result = label(merge.symbol, tokenizer.conventions)
    return MergeLine(*labels(merge.pair, tokenizer), result, merge.score)


class Diagnosis(NamedTuple):
    """A misconception, with the facts that its explanation quotes."""

    misconception: Misconception
    # A symbol whose count the last merge lowered: its label, and its count before and after.
    fell: tuple[str, int, int] | None = None
    # A symbol that stands both at the start of a word and inside one, in its two forms.
    twins: tuple[str, str] | None = None


class Verdict(NamedTuple):
    correct: bool
    working: Working
    diagnosis: Diagnosis | None = None
    # The rest is set for a right guess only, so that a wrong one cannot give the answer away.
    result: str = ""
    tied_with: tuple[tuple[str, str], ...] = ()
    rule_picks: tuple[str, str] | None = None


def judge(current: Round, choice: Pair) -> Verdict:
    """Any pair with the top score is right."""
    if choice not in current.winners:
        return Verdict(False, working(current, choice), diagnose(current, choice))
    tokenizer = current.tokenizer
    return Verdict(
        True,
        working(current, choice),
        result=_merge_line(Merge(*choice, current.score(choice).value), tokenizer).result,
        tied_with=tuple(labels(pair, tokenizer) for pair in current.winners if pair != choice),
        rule_picks=labels(current.choice, tokenizer),
    )


def diagnose(current: Round, choice: Pair) -> Diagnosis | None:
    return lures(current).get(choice)


@lru_cache(maxsize=128)
def lures(current: Round) -> dict[Pair, Diagnosis]:
    """The wrong pairs that a misconception leads to, each with the first one that fits it."""
    counts = current.counts
    found = [
        *_by_old_counts(current),
        *((pair, Diagnosis(Misconception.PLAYS_BPE)) for pair in singled_out(counts)),
        *_by_pooling(current),
        *(
            (pair, Diagnosis(Misconception.RAREST_PAIR))
            for pair in singled_out({pair: -count for pair, count in counts.items()})
        ),
    ]
    return {pair: diagnosis for pair, diagnosis in reversed(found) if pair not in current.winners}


def _by_old_counts(current: Round) -> list[tuple[Pair, Diagnosis]]:
    if not current.previous:
        return []
    now, before = current.symbol_counts, current.previous.symbol_counts
    old = now | before
    scores = {
        (left, right): Fraction(count, old[left] * old[right])
        for (left, right), count in current.counts.items()
    }
    # Old counts mislead only by hiding a winner, one of whose parts has become rarer.
    fallen = [part for pair in current.winners for part in pair if now[part] < before[part]]
    if not fallen:
        return []
    fell = label(fallen[0], current.tokenizer.conventions), before[fallen[0]], now[fallen[0]]
    diagnosis = Diagnosis(Misconception.OLD_SYMBOL_COUNTS, fell=fell)
    return [(pair, diagnosis) for pair in singled_out(scores)]


def _by_pooling(current: Round) -> list[tuple[Pair, Diagnosis]]:
    counts = current.symbol_counts
    parts: Counter[str] = Counter()
    for symbol, count in counts.items():
        parts[_bare(symbol)] += count
    pairs: Counter[Pair] = Counter()
    for (left, right), count in current.counts.items():
        pairs[_bare(left), right] += count
    found = []
    # A learner may pool the parts' counts alone, or the pair's as well.
    for pools_pairs in (False, True):
        scores = {
            (left, right): Fraction(
                pairs[_bare(left), right] if pools_pairs else count,
                parts[_bare(left)] * parts[_bare(right)],
            )
            for (left, right), count in current.counts.items()
        }
        for pair in singled_out(scores):
            involved = (part for each in (*current.winners, pair) for part in each)
            if twin := next((_bare(p) for p in involved if counts[p] < parts[_bare(p)]), None):
                twins = labels((twin, INSIDE + twin), current.tokenizer)
                found.append((pair, Diagnosis(Misconception.POOLED, twins=twins)))
    return found


def _bare(symbol: str) -> str:
    return symbol.removeprefix(INSIDE)
