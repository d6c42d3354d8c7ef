"""What a job leaves behind: a tokenizer, and the little of its text that the pages need."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

from bpe.engine.conventions import Conventions
from bpe.engine.messages import from_stored, to_stored
from bpe.engine.symbols import Symbol


@dataclass(frozen=True, kw_only=True)
class Result:
    """What a result holds under any method."""

    conventions: Conventions
    alphabet: list[Symbol]
    # How often each token, by id, stands in the text once training is over.
    uses: list[int]
    # The most tokens that the budget would add to the alphabet.
    allowed: int
    was_cut_short: bool
    reading: str
    excerpt: str
    different_words: int
    board_words: dict[str, int]
    # Why a file cannot be written, for each that cannot. None where that was not worked out.
    export_refusals: dict[str, str] | None = None

    @cached_property
    def vocabulary(self) -> list[Symbol]:
        raise NotImplementedError

    @cached_property
    def tokenizer(self) -> Any:
        raise NotImplementedError

    def to_json(self) -> str:
        """The stored form: one line of ASCII."""
        stored = {field.name: getattr(self, field.name) for field in fields(self)}
        stored["conventions"] = vars(self.conventions)
        stored["reading"] = to_stored(self.reading)
        stored["export_refusals"] = _each(to_stored, self.export_refusals)
        stored["board_words"] = list(self.board_words.items())
        return json.dumps(stored, separators=(",", ":"))

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        stored["conventions"] = Conventions(**stored["conventions"])
        stored["board_words"] = dict(stored["board_words"])
        stored["reading"] = from_stored(stored["reading"])
        stored["export_refusals"] = _each(from_stored, stored.get("export_refusals"))
        return cls(**stored)


def _each(convert: Callable[[Any], Any], refusals: dict[str, Any] | None) -> dict[str, Any] | None:
    return refusals and {name: convert(refusal) for name, refusal in refusals.items()}
