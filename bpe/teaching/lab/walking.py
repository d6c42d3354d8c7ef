"""A word's way through a real tokenizer: frames for the stepper, and rounds for "Be GPT-2"."""

from itertools import pairwise
from typing import NamedTuple

from bpe.engine.symbols import Pair
from bpe.pretrained.models import ModelStep
from bpe.pretrained.tokenizer import Walk
from bpe.tasks.cells import Cell, MergeLine


class WalkFrame(NamedTuple):
    cells: list[Cell]
    # A new word begins after each of the cells at these places.
    walls: set[int]
    # The step just taken. None in the first frame.
    step: ModelStep | None
    merge: MergeLine | None
    is_last: bool


class Neighbours(NamedTuple):
    """A pair on the board. `rank` is None where no merge fuses them."""

    left: str
    right: str
    rank: int | None


class RankVerdict(NamedTuple):
    correct: bool
    guess: Neighbours
    # On a miss, how many of the other pairs have a better rank.
    better: int


def frame(walk: Walk, number: int) -> WalkFrame:
    moment = walk.moments[number]
    cells: list[Cell] = []
    walls = set()
    for place, step in enumerate(moment.steps):
        earlier = walk.moments[max(0, number - 1)].steps[place]
        if cells and step.symbols:
            walls.add(len(cells) - 1)
        made = _made(earlier, step)
        first = () if walk.moments[0].steps[place].rest else walk.moments[0].steps[place].tokens
        for at, token in enumerate(step.tokens):
            label, _, token_id, unknown = walk.spellings[token]
            token_id = -1 if token_id is None else token_id
            cells.append(Cell(token, label, token_id, token not in first, unknown, at in made))
        if step.rest:
            cells.append(Cell(step.rest, walk.spellings[step.rest].label, -1, False, False))
    taken = moment.steps[moment.moved[0]] if moment.moved else None
    merge = None
    if taken and taken.pair:
        left, right = (walk.spellings[half].label for half in taken.pair)
        result = next(cell.label for cell in cells if cell.newest)
        merge = MergeLine(taken.rank, left, right, result, 0)
    return WalkFrame(cells, walls, taken, merge, is_last=number == len(walk.moments) - 1)


def frames(walk: Walk) -> list[WalkFrame]:
    return [frame(walk, number) for number in range(len(walk.moments))]


def _made(before: ModelStep, after: ModelStep) -> set[int]:
    """The places of the tokens that a step made."""
    if before.rest:
        return set(range(len(before.tokens), len(after.tokens)))
    made, old = set(), 0
    for place, token in enumerate(after.tokens):
        is_new = before.tokens[old : old + 1] != (token,)
        made |= {place} if is_new else set()
        old += 2 if is_new else 1
    return made


class RankGame:
    """The learner names each merge that a real BPE tokenizer makes in a word."""

    def __init__(self, walk: Walk, step: int) -> None:
        self._walk, self.step = walk, self._past_look_ups(walk, step)
        self.frame = frame(walk, self.step)

    @property
    def is_over(self) -> bool:
        return self.frame.is_last

    @property
    def pairs(self) -> list[Pair]:
        """The pairs on the board, each once, from the word's start. A seam names one by place."""
        steps = self._walk.moments[self.step].steps
        return list(dict.fromkeys(pair for step in steps for pair in pairwise(step.tokens)))

    @property
    def seams(self) -> list[int | None]:
        """For each two cells, their pair's place. None where there is nothing to tap."""
        pairs, walls = self.pairs, self.frame.walls
        return [
            None if self.is_over or place in walls else pairs.index((left.token, right.token))
            for place, (left, right) in enumerate(pairwise(self.frame.cells))
        ]

    @property
    def choices(self) -> list[Neighbours]:
        spellings, ranks = self._walk.spellings, self._walk.ranks
        return [
            Neighbours(spellings[left].label, spellings[right].label, ranks.get((left, right)))
            for left, right in self.pairs
        ]

    @property
    def merges(self) -> list[MergeLine]:
        """The merges that have been made so far."""
        made = (frame(self._walk, number).merge for number in range(1, self.step + 1))
        return [merge for merge in made if merge]

    @property
    def has_look_ups(self) -> bool:
        """Whether a piece was found whole in the vocabulary, as Llama 3 allows."""
        return self._past_look_ups(self._walk, 0) > 0

    def judge(self, seam: int) -> RankVerdict:
        choices = self.choices
        guess = choices[seam]
        ranks = [choice.rank for choice in choices if choice.rank]
        better = sum(guess.rank is None or rank < guess.rank for rank in ranks)
        return RankVerdict(guess.rank is not None and not better, guess, better)

    @staticmethod
    def _past_look_ups(walk: Walk, step: int) -> int:
        """Skip the steps in which a word is found whole.

        They come first, and have no pair to tap.
        """
        taken = (moment.steps[moment.moved[0]] for moment in walk.moments[1:])
        return min(max(step, sum(not each.pair for each in taken)), len(walk.moments) - 1)
