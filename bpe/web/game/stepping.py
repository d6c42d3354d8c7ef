"""The stepper's state, read from an address."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from flask import request

from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.errors import InputError
from bpe.engine.methods import AnyTokenizer, Method
from bpe.tasks.methods.merge_order import frames
from bpe.tasks.setup import CLASSIC_SETUP, Setup, one_word
from bpe.web.game.setup_links import setup_query
from bpe.web.site.fields import clamped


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


def stepper_from_request(path: str, tokenizer: Tokenizer, default_word: str) -> Stepper:
    """BPE's stepper, through every merge."""
    return stepper_over(path, tokenizer, default_word, partial(frames, tokenizer), {})


def stepper_of_setup(path: str, setup: Setup, default_word: str) -> Stepper:
    """The stepper of any method. Every step's address keeps the setup."""
    tokenizer = setup.rules.to_step_through(setup)
    frames_of = partial(setup.rules.frames, tokenizer)
    stepper = stepper_over(path, tokenizer, default_word, frames_of, setup_query(setup))
    return replace(stepper, method=setup.method)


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
        word, refusal = default_word, str(error)
    shown = frames_of(word)
    step = clamped(request.args.get("step"), 0, len(shown) - 1, 0)
    return Stepper(path, typed, word, shown, step, refusal, query)
