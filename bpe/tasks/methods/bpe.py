"""BPE on the board: a pair's count, and reading the pair or the count that a learner typed."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bpe.engine.bpe.rounds import BpeRound, MergingRound, Share, round_after
from bpe.engine.bpe.tokenizer import BpeTokenizer
from bpe.engine.conventions import Conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from bpe.engine.symbols import INSIDE, INSIDE_SIGN, Pair, Symbol, label, spell, to_signs, visible
from bpe.tasks import cells as drawing
from bpe.tasks.cells import PairRound, board_rows, labels, seam_key
from bpe.tasks.methods import bpe_mistakes, merge_order
from bpe.tasks.methods.protocol import Words
from bpe.tasks.mistakes import Mistake

rows = board_rows
merge_lines = drawing.merge_lines
diagnose, diagnose_figure = bpe_mistakes.diagnose, bpe_mistakes.diagnose_count
frames = merge_order.frames

MISTAKES = (
    Mistake.STALE_COUNT,
    Mistake.UNWEIGHTED,
    Mistake.COMMONEST_WORD,
    Mistake.MEANINGFUL,
    Mistake.REVERSED,
    Mistake.ACROSS_WORDS,
    Mistake.ONCE_A_WORD,
)
_MERGES_WORTH_WATCHING = 20
_MOST_DIGITS = 18
_TWO_PARTS = re.compile(r"(\S+?)(?:\s*[+·,]\s*|\s+)(\S+)")


def first_round(words: Words, conventions: Conventions, budget: Budget, start: object) -> BpeRound:
    return round_after(dict(words), conventions)


def require_a_pair(opening: PairRound) -> None:
    if not opening.counts:
        raise InputError(
            "There is no pair to merge: every word is a single symbol. Add a longer word."
        )


def check(opening: BpeRound, budget: Budget) -> None:
    require_a_pair(opening)
    if not has_a_choice(opening, budget):
        raise InputError(
            "No pair reaches the minimum count of %(least)s. Lower it.", least=budget.min_count
        )


def rounds_allowed(opening: PairRound, budget: Budget) -> int | None:
    return budget.merges_allowed(len(opening.tokenizer.alphabet))


def has_a_choice(current: BpeRound, budget: Budget) -> bool:
    return bool(current.winners) and current.counts[current.winners[0]] >= budget.min_count


def key(current: PairRound, choice: Pair) -> str:
    return seam_key(choice, current)


def read_figure(typed: str) -> str:
    digits = typed.strip()
    if not digits.isdecimal() or len(digits) > _MOST_DIGITS:
        raise InputError("Type the count as one whole number, such as 12.")
    return str(int(digits))


def is_right_figure(current: BpeRound, choice: Pair, figure: Fraction) -> bool:
    return figure == current.counts[choice]


def splitter(current: BpeRound, word: str) -> merge_order.MergeOrder:
    return merge_order.MergeOrder(current.tokenizer, word)


def opening_words(opening: PairRound) -> tuple[()]:
    return ()


def closing_words(last: BpeRound, given: Sequence[str]) -> tuple[()]:
    return ()


def has_a_sweep(current: PairRound) -> bool:
    return False


def brief_frames(tokenizer: BpeTokenizer, word: str) -> list[merge_order.MergeFrame]:
    """In a long run, the merges that pass the word by are left out."""
    return frames(tokenizer, word, fired_only=len(tokenizer.merges) > _MERGES_WORTH_WATCHING)


def vocabulary(tokenizer: BpeTokenizer) -> list[tuple[str, bool]]:
    """Each token's label, and whether a merge made it. The byte alphabet is too long to list."""
    conventions, first = tokenizer.conventions, len(tokenizer.alphabet)
    skipped = first if conventions.alphabet == "bytes" else 0
    listed = enumerate(tokenizer.vocabulary[skipped:], skipped)
    return [(label(symbol, conventions), place >= first) for place, symbol in listed]


class CountWorking(NamedTuple):
    left: str
    right: str
    total: int
    shares: list[Share]

    @property
    def figure(self) -> str:
        return str(self.total)

    @property
    def sum(self) -> str:
        """For example "6 + 3 = 9", or "2 × 5 = 10" for a pair that stands twice in one word."""
        terms = " + ".join(
            f"{share.seen:,}" if share.occurrences == 1 else f"{share.occurrences} × {share.seen:,}"
            for share in self.shares
        )
        total = f"{self.total:,}"
        return total if terms in ("", total) else f"{terms} = {total}"


def working(current: MergingRound, pair: Pair) -> CountWorking:
    shares = [share._replace(word=visible(share.word)) for share in current.shares(pair)]
    return CountWorking(*labels(pair, current.tokenizer), current.counts[pair], shares)


def count_table(current: BpeRound) -> list[CountWorking]:
    """Every pair, the highest count first."""
    return [working(current, pair) for pair in current.choices]


def typed_choice(left: str, right: str, current: PairRound) -> Pair:
    """The pair typed into two boxes, or into the first alone as "e s", "e+s" or "es"."""
    if left.strip() and not right:
        left, right = _halve(left.strip(), current)
    if not left or not right:
        raise InputError("Type two symbols, one in each box: the first, then its neighbour.")
    return _symbol(left, current), _symbol(right, current)


def _halve(typed: str, current: PairRound) -> tuple[str, str]:
    if parts := _TWO_PARTS.fullmatch(typed):
        return parts[1], parts[2]
    conventions = current.tokenizer.conventions
    shown = [(label(a, conventions), label(b, conventions)) for a, b in current.counts]
    matches = [halves for halves in shown if "".join(halves) == typed]
    return matches[0] if len(matches) == 1 else (typed, "")


def _symbol(typed: str, current: PairRound) -> Symbol:
    conventions = current.tokenizer.conventions
    vocabulary = current.tokenizer.vocabulary
    # A symbol's label overrules its spelling in a file, because learners type what a cell shows.
    names = {spell(symbol, conventions): symbol for symbol in vocabulary}
    names |= {label(symbol, conventions): symbol for symbol in vocabulary}
    # Phone keyboards may add a space or a capital by themselves.
    for text in (typed, typed.strip(), typed.strip().lower()):
        for name in (visible(text), f"‹{text.upper()}›", to_signs(text, conventions), text):
            if name in names:
                return names[name]
    if names.get(inside := INSIDE_SIGN + visible(typed.strip()), "").startswith(INSIDE):
        raise InputError(
            "“%(typed)s” starts no word here. Inside a word, it is %(inside)s.",
            typed=visible(typed),
            inside=inside,
        )
    raise InputError(
        "“%(typed)s” is not a symbol on this board. A symbol is the whole of one cell.",
        typed=visible(typed),
    )


def last_made(current: PairRound) -> str:
    """The label of the token that the latest merge made."""
    return label(current.tokenizer.merges[-1].symbol, current.tokenizer.conventions)
