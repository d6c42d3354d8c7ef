"""The stepper's state, read from an address."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from flask import request

from bpe.engine.bpe.tokenizer import BpeTokenizer
from bpe.engine.errors import InputError
from bpe.engine.methods import Method
from bpe.engine.training import AnyTokenizer
from bpe.tasks.methods.merge_order import frames
from bpe.tasks.methods.protocol import AnyRound
from bpe.tasks.setup import CLASSIC_SETUP, Setup, first_round, next_round, one_word
from bpe.web.game.setup_links import address, links_by_method, setup_query
from bpe.web.site.forms import clamped
from bpe.web.site.wording import error_text


@dataclass(frozen=True)
class Stepper:
    """All that the `stepper` macro shows."""

    path: str
    typed: str
    word: str
    frames: Sequence[Any]
    step: int
    refusal: str = ""
    # Further fields that every step's address keeps.
    query: dict[str, str] = field(default_factory=dict)
    # Whose macro draws the frames.
    method: Method = "bpe"
    # The round whose tokenizer it shows, where that is a setup's. None is Unigram's start.
    round: AnyRound | None = None
    # Whether the address names the choices that led to that round.
    is_own: bool = False


def stepper_from_request(path: str, tokenizer: BpeTokenizer, default_word: str) -> Stepper:
    """BPE's stepper, through every merge."""
    return stepper_over(path, tokenizer, default_word, partial(frames, tokenizer), {})


def stepper_of_setup(path: str, setup: Setup) -> Stepper:
    """The stepper of any method. Every step's address keeps the setup, and any `chosen` keys."""
    keys = request.args.get("chosen")
    shown = _after_keys(setup, keys.split(",")) if keys else _usual_round(setup)
    tokenizer = shown.tokenizer if shown else usual_tokenizer(setup)
    query = stepper_query(setup, shown) if keys and shown else setup_query(setup)
    frames_of = partial(setup.rules.frames, tokenizer)
    stepper = stepper_over(path, tokenizer, word_to_show(setup), frames_of, query)
    return replace(stepper, method=setup.method, round=shown, is_own=bool(keys))


def stepper_query(setup: Setup, current: AnyRound) -> dict[str, str]:
    """The fields that lead a stepper to the tokenizer of this round."""
    keys = map(setup.rules.key, current.history(), current.chosen)
    return setup_query(setup) | {"chosen": ",".join(keys)}


def stepper_tabs(endpoint: str, setup: Setup, stepper: Stepper) -> dict[Method, str]:
    """The same word under each method. The stepper's own tab keeps its tokenizer."""
    own = stepper.query | {"method": setup.method, "word": stepper.word}
    return links_by_method(endpoint, setup, word=stepper.word) | {
        setup.method: address(endpoint, own)
    }


def usual_tokenizer(setup: Setup) -> AnyTokenizer:
    """The one that a stepper shows where nobody has made any choices."""
    shown = _usual_round(setup) or first_round(setup).unswept
    return shown.tokenizer


def _usual_round(setup: Setup) -> AnyRound | None:
    """Without a budget Unigram shows its start, which has the most paths to choose from."""
    has_budget = setup.budget.merges or setup.budget.vocab_size
    return setup.last_round() if has_budget or setup.method != "unigram" else None


def _after_keys(setup: Setup, keys: Sequence[str]) -> AnyRound:
    current: AnyRound = first_round(setup)
    for key in keys:
        winners = () if setup.is_over(current) else current.winners
        choice = next((each for each in winners if setup.rules.key(current, each) == key), None)
        if choice is None:
            raise InputError(
                "This link names a choice that round %(number)s does not allow. "
                "Was it changed, or cut short when it was copied?",
                number=current.number,
            )
        current = next_round(current, choice)
    return current


def word_to_show(setup: Setup) -> str:
    """The word that a stepper opens on, where the address names none."""
    if setup.words != CLASSIC_SETUP.words:
        return max(setup.corpus, key=len)
    return "newest" if setup == CLASSIC_SETUP else "lowest"


def stepper_over(
    path: str,
    tokenizer: AnyTokenizer,
    default_word: str,
    frames_of: Callable[[str], Sequence[Any]],
    query: dict[str, str],
) -> Stepper:
    """The stepper at `?word=…&step=…`. A word that cannot be used leaves the default showing."""
    typed, refusal = request.args.get("word", default_word), ""
    try:
        word = one_word(typed, tokenizer)
    except InputError as error:
        word, refusal = default_word, error_text(error)
    shown = frames_of(word)
    step = clamped(request.args.get("step"), 0, len(shown) - 1, 0)
    return Stepper(path, typed, word, shown, step, refusal, query)
