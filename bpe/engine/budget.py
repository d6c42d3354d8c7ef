"""When training stops."""

from dataclasses import dataclass

from bpe.engine.errors import InputError
from bpe.engine.messages import Key


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Stop at so many merges or tokens, or below a count. With none set, when no pair is left."""

    merges: int | None = None
    vocab_size: int | None = None
    min_count: int = 1

    def __post_init__(self) -> None:
        if self.merges is not None and self.vocab_size is not None:
            raise InputError("Give the budget in merges or as a vocabulary size, not both.")
        for name, value, lowest in (
            ("number of merges", 0 if self.merges is None else self.merges, 0),
            ("vocabulary size", 1 if self.vocab_size is None else self.vocab_size, 1),
            ("minimum count", self.min_count, 1),
        ):
            if not isinstance(value, int) or value < lowest:
                raise InputError(f"The {name} must be a whole number, {lowest} or more.")

    def check_holds(self, alphabet_size: int) -> None:
        if self.vocab_size is not None and self.vocab_size < alphabet_size:
            raise InputError(Key.VOCABULARY_TOO_SMALL, size=self.vocab_size, symbols=alphabet_size)

    def merges_allowed(self, alphabet_size: int, chosen: int = 0) -> int | None:
        """The budget in merges, each of which adds a token. It must hold those already `chosen`."""
        self.check_holds(alphabet_size)
        allowed = self.merges if self.vocab_size is None else self.vocab_size - alphabet_size
        if allowed is not None and allowed < chosen:
            raise InputError(f"{chosen} merges were chosen, but the budget allows {allowed}.")
        return allowed
