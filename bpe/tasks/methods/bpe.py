"""BPE's rules, which teaching/game/ holds, under the names that every method has."""

import re
from collections import Counter
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from bpe.engine.bpe.rounds import MergingRound, Round, Share, round_after
from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.errors import InputError
from bpe.engine.labels import label, visible
from bpe.engine.methods import AnyTokenizer
from bpe.engine.symbols import INSIDE, INSIDE_SIGN, Pair, Symbol, spell, to_signs
from bpe.tasks import cells as drawing
from bpe.tasks.cells import PairRound, board_rows, labels, seam_key
from bpe.tasks.methods import bpe_mistakes, merge_order
from bpe.tasks.methods.bpe_mistakes import Diagnosis

if TYPE_CHECKING:
    from bpe.tasks.setup import Setup

rows = board_rows
merge_lines = drawing.merge_lines
diagnose = bpe_mistakes.diagnose
frames = merge_order.frames

MISCONCEPTIONS = tuple(bpe_mistakes.Misconception)
_MERGES_WORTH_WATCHING = 20
NO_PAIR = "There is no pair to merge: every word is a single symbol. Add a longer word."


def check(setup: "Setup", opening: Round) -> None:
    if not opening.winners:
        raise InputError(NO_PAIR)
    if not has_a_choice(setup, opening):
        raise InputError(
            f"No pair reaches the minimum count of {setup.budget.min_count:,}. Lower it."
        )


def first_round(setup: "Setup") -> Round:
    return round_after(setup.corpus, setup.conventions)


def rounds_allowed(setup: "Setup", opening: PairRound) -> int | None:
    return setup.budget.merges_allowed(len(opening.tokenizer.alphabet))


def has_a_choice(setup: "Setup", current: Round) -> bool:
    return bool(current.winners) and current.counts[current.winners[0]] >= setup.budget.min_count


def key(current: PairRound, choice: Pair) -> str:
    return seam_key(choice, current)


def tasks(setup: "Setup", current: Round) -> tuple[()]:
    return ()


def to_step_through(setup: "Setup") -> AnyTokenizer:
    last: PairRound = setup.last_round()
    return last.tokenizer


def brief_frames(tokenizer: Tokenizer, word: str) -> list[merge_order.Frame]:
    """In a long run, the merges that pass the word by are left out."""
    return frames(tokenizer, word, fired_only=len(tokenizer.merges) > _MERGES_WORTH_WATCHING)


def vocabulary(tokenizer: Tokenizer) -> list[tuple[str, bool]]:
    """Each token's label, and whether a merge made it. The byte alphabet is too long to list."""
    conventions, first = tokenizer.conventions, len(tokenizer.alphabet)
    skipped = first if conventions.alphabet == "bytes" else 0
    listed = enumerate(tokenizer.vocabulary[skipped:], skipped)
    return [(label(symbol, conventions), place >= first) for place, symbol in listed]


class Working(NamedTuple):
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


def working(current: MergingRound, pair: Pair) -> Working:
    shares = [share._replace(word=visible(share.word)) for share in current.shares(pair)]
    return Working(*labels(pair, current.tokenizer), current.counts[pair], shares)


def count_table(current: Round) -> list[Working]:
    """Every pair, the highest count first."""
    shares: dict[Pair, list[Share]] = {pair: [] for pair in current.counts}
    for row in current.rows:
        word = visible(row.word)
        for pair, occurrences in Counter(pairwise(row.symbols)).items():
            shares[pair].append(Share(word, occurrences, row.seen))
    return [
        Working(*labels(pair, current.tokenizer), count, shares[pair])
        for pair, count in current.counts.most_common()
    ]


class Verdict(NamedTuple):
    correct: bool
    working: Working
    diagnosis: Diagnosis | None = None
    # The rest is set for a right guess only, so that a wrong one cannot give the answer away.
    result: str = ""
    tied_with: tuple[tuple[str, str], ...] = ()
    tie_rule: str = ""
    rule_picks: tuple[str, str] | None = None


def judge(current: Round, guess: Pair) -> Verdict:
    """Check a guess against the round's counts. Any pair with the top count is right."""
    if guess not in current.winners:
        return Verdict(False, working(current, guess), diagnose(current, guess))
    tokenizer = current.tokenizer
    return Verdict(
        True,
        working(current, guess),
        result=label("".join(guess), tokenizer.conventions),
        tied_with=tuple(labels(pair, tokenizer) for pair in current.winners if pair != guess),
        tie_rule=tokenizer.conventions.tie,
        rule_picks=labels(current.choice, tokenizer),
    )


_TWO_PARTS = re.compile(r"(\S+?)(?:\s*[+·,]\s*|\s+)(\S+)")


def tapped_pair(key: str, current: PairRound) -> Pair:
    """The pair at a seam."""
    for pair in current.counts:
        if seam_key(pair, current) == key:
            return pair
    raise InputError("That seam is not on this board. Tap between two cells.")


def typed_pair(left: str, right: str, current: PairRound) -> Pair:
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
    # Later entries win: what a cell shows matters more than how a file would spell it.
    names = {spell(symbol, conventions): symbol for symbol in vocabulary}
    names |= {label(symbol, conventions): symbol for symbol in vocabulary}
    # Phone keyboards add a space, or a capital, unasked.
    for text in (typed, typed.strip(), typed.strip().lower()):
        for name in (visible(text), f"‹{text.upper()}›", to_signs(text, conventions), text):
            if name in names:
                return names[name]
    if names.get(inside := INSIDE_SIGN + visible(typed.strip()), "").startswith(INSIDE):
        raise InputError(f"“{visible(typed)}” starts no word here. Inside a word, it is {inside}.")
    raise InputError(
        f"“{visible(typed)}” is not a symbol on this board. A symbol is the whole of one cell."
    )


typed_choice = typed_pair
