"""The drills that Practice sets on a generated corpus. Each ends with splitting the new word."""

from collections.abc import Callable, Iterable, Iterator

from bpe.tasks.generated.puzzles import CATCHES, Puzzle, Trap
from bpe.tasks.kinds.replay import Replay, ReplayOwnMerges
from bpe.tasks.kinds.tally import Tally
from bpe.tasks.kinds.training import Training
from bpe.tasks.model import Series
from bpe.tasks.modes.play import Play
from bpe.tasks.setup import Setup


def tally_each_winner(puzzle: Puzzle) -> Series:
    setup, played = puzzle.setup, puzzle.rounds[:-1]
    tallies = [Tally(setup, current.choice, chosen=current.chosen) for current in played]
    return Series((*tallies, Replay(setup, puzzle.new_word, is_handed=True)))


def train_with_counts(setup: Setup, new_word: str) -> Series:
    """The new word is split with the learner's own merges, whichever way they took the ties."""
    return Series((Training(setup, asks_figures=True), ReplayOwnMerges(new_word)))


# The keys stand in addresses.
DRILLS: dict[str, Callable[[Puzzle], Series]] = {
    "tally": tally_each_winner,
    "count": lambda puzzle: train_with_counts(puzzle.setup, puzzle.new_word),
}


def traps_sprung(plays: Iterable[Play]) -> Iterator[Trap]:
    """One trap for each miss that fits one, the last miss of each play first."""
    for play in plays:
        for miss in reversed(play.position.misses):
            if miss.diagnosis and miss.diagnosis.mistake in CATCHES:
                yield CATCHES[miss.diagnosis.mistake]
