"""Splitting a word as BPE does, with no word of right or wrong on the way."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.errors import InputError
from bpe.engine.symbols import Word
from bpe.tasks.cells import Cell, MergeLine, merge_lines
from bpe.tasks.methods.merge_order import Frame, frames, left_to_right, longest_match
from bpe.teaching.courses.misconceptions import Diagnosis, Misconception


@dataclass(frozen=True)
class Replay:
    """A key lists the places that were joined, in order: "4,5" makes lowest l·o·w·est."""

    tokenizer: Tokenizer
    word: str

    kind = "replay"

    def attempt(self, key: str = "") -> "Joined":
        places = {str(place): place for place in range(1, len(self.word))}
        try:
            return Joined(self, tuple(map(places.pop, key.split(",") if key else [])))
        except KeyError:
            raise InputError("That seam is not in this word. Tap between two cells.") from None

    @property
    def merges(self) -> list[MergeLine]:
        return merge_lines(self.tokenizer)

    @property
    def steps(self) -> list[Frame]:
        """The word after each merge that changes it."""
        return frames(self.tokenizer, self.word, fired_only=True)[1:]

    @property
    def solution(self) -> "Joined":
        cuts = set(accumulate(map(len, self.tokenizer.split_word(self.word))))
        return Joined(self, tuple(p for p in range(1, len(self.word)) if p not in cuts))


@dataclass(frozen=True)
class Joined:
    task: Replay
    places: tuple[int, ...]

    @property
    def key(self) -> str:
        return ",".join(map(str, self.places))

    @property
    def is_complete(self) -> bool:
        """Only the student can tell when no merge is left. In every word that is set, one fires."""
        return bool(self.places)

    @property
    def correct(self) -> bool:
        return self._split == self.task.tokenizer.split_word(self.task.word)

    @property
    def diagnosis(self) -> Diagnosis | None:
        ways = {Misconception.LONGEST_MATCH: longest_match, Misconception.LEFTMOST: left_to_right}
        word, tokenizer = self.task.word, self.task.tokenizer
        fitting = [name for name, way in ways.items() if way(word, tokenizer) == self._split]
        return Diagnosis(fitting[0]) if len(fitting) == 1 and not self.correct else None

    @property
    def cells(self) -> list[Cell]:
        """Drawn alike whether or not they are in the vocabulary."""
        last = self.places[-1] if self.places else 0
        return [
            Cell(piece, piece, -1, len(piece) > 1, False, newest=start < last < start + len(piece))
            for start, piece in zip(self._cuts, self._split, strict=False)
        ]

    @property
    def seams(self) -> list[str]:
        """The key that each seam leads to."""
        return [Joined(self.task, (*self.places, cut)).key for cut in self._cuts[1:-1]]

    @property
    def _cuts(self) -> list[int]:
        return [cut for cut in range(len(self.task.word) + 1) if cut not in self.places]

    @property
    def _split(self) -> Word:
        return tuple(self.task.word[start:end] for start, end in pairwise(self._cuts))
