"""Turning what a learner tapped or typed into a pair."""

import re

from bpe.engine.errors import InputError
from bpe.engine.labels import label, visible
from bpe.engine.symbols import INSIDE, INSIDE_SIGN, Pair, Symbol, spell, to_signs
from bpe.teaching.game.rows import PairRound, seam_key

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
