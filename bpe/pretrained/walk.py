"""A few words going through a model together, with all that a stepper shows of them."""

from itertools import pairwise
from typing import NamedTuple

from bpe.pretrained.models import BPE, Step
from bpe.pretrained.tokenizer import Pretrained, Word, refusing


class Spelling(NamedTuple):
    label: str
    data: bytes
    id: int | None
    unknown: bool


class Moment(NamedTuple):
    """Each word's latest step. `moved` has the places of the words that have just taken theirs."""

    steps: tuple[Step, ...]
    moved: tuple[int, ...]


class Walk(NamedTuple):
    words: list[Word]
    moments: list[Moment]
    spellings: dict[str, Spelling]
    # Under BPE, the rank of each pair that ever stands side by side here, if it has one.
    ranks: dict[tuple[str, str], int]


def word_steps(tokenizer: Pretrained, word: Word) -> list[Step]:
    with refusing():
        return [Step((word.text,))] if word.reserved else tokenizer.model.steps(word.text)


def walk(tokenizer: Pretrained, words: list[Word]) -> Walk:
    """Under BPE the best rank in any word goes first. Otherwise the words take turns."""
    ahead = [word_steps(tokenizer, word) for word in words]
    steps = [step for each in ahead for step in each]
    moments = [Moment(tuple(each.pop(0) for each in ahead), ())]
    while ranks := {place: each[0].rank for place, each in enumerate(ahead) if each}:
        best = min(ranks.values())
        moved = [place for place, rank in ranks.items() if rank == best][: None if best else 1]
        now = moments[-1].steps
        now = tuple(ahead[at].pop(0) if at in moved else step for at, step in enumerate(now))
        moments.append(Moment(now, tuple(moved)))
    shown = {symbol for step in steps for symbol in (*step.symbols, *step.misses)}
    shown |= {way.piece for step in steps for way in step.ways}
    reserved = {word.text: word.id for word in words if word.reserved}
    known = tokenizer.model.ranks if isinstance(tokenizer.model, BPE) else {}
    return Walk(
        words,
        moments,
        {symbol: _spelling(tokenizer, symbol, reserved.get(symbol)) for symbol in shown},
        {pair: known[pair] for step in steps for pair in pairwise(step.tokens) if pair in known},
    )


def _spelling(tokenizer: Pretrained, symbol: str, reserved_id: int | None) -> Spelling:
    if reserved_id is not None:
        return Spelling(symbol, symbol.encode(), reserved_id, unknown=False)
    unknown = tokenizer.is_unknown(symbol)
    number = tokenizer.unknown_id if unknown else tokenizer.library.model.token_to_id(symbol)
    return Spelling(tokenizer.label(symbol), tokenizer.bytes_of(symbol), number, unknown)
