"""The stored form of a game's setup."""

from typing import Any

from bpe.engine.budget import Budget
from bpe.engine.conventions import Conventions
from bpe.tasks.setup import Setup


def setup_to_json(setup: Setup) -> dict[str, Any]:
    setup = setup.with_start_named()
    stored: dict[str, Any] = {
        "words": setup.words,
        "conventions": vars(setup.conventions),
        "budget": vars(setup.budget),
    }
    method = {name: getattr(setup, name) for name in ("method", "start_pieces", "new_words")}
    return stored if setup.method == "bpe" else stored | method


def setup_from_json(stored: dict[str, Any]) -> Setup:
    """A setup without a method is BPE."""
    return Setup(
        tuple((word, seen) for word, seen in stored["words"]),
        Conventions(**stored["conventions"]),
        Budget(**stored["budget"]),
        stored.get("method", "bpe"),
        stored.get("start_pieces"),
        tuple(stored.get("new_words", ())),
    )
