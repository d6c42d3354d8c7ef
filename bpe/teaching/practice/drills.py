"""The tasks that Practice sets on a generated corpus. Each ends with splitting the new word."""

from collections.abc import Callable, Iterable, Iterator

from bpe.engine.bpe.rounds import Round
from bpe.tasks.generated.puzzles import Puzzle
from bpe.tasks.generated.traps import Trap, trap_of
from bpe.teaching.game.rules import Game
from bpe.teaching.practice.apply import Apply
from bpe.teaching.practice.tally import Tally
from bpe.teaching.practice.train import Train
from bpe.teaching.practice.work import Step


def tally_each_winner(puzzle: Puzzle) -> list[Step]:
    *played, last = puzzle.rounds
    tallies = [Tally(current, current.choice) for current in played]
    return [*tallies, Apply(last.tokenizer, puzzle.new_word, is_handed=True)]


def train_with_counts(opening: Round, budget: int, new_word: str) -> list[Step]:
    """The new word is split with the learner's own merges, whichever way they took the ties."""
    return [
        Train(opening, budget, asks_counts=True),
        lambda trained: Apply(trained.round.tokenizer, new_word),
    ]


# The keys stand in addresses.
DRILLS: dict[str, Callable[[Puzzle], list[Step]]] = {
    "tally": tally_each_winner,
    "count": lambda puzzle: train_with_counts(
        puzzle.rounds[0], len(puzzle.rounds) - 1, puzzle.new_word
    ),
}


def traps_sprung(games: Iterable[Game]) -> Iterator[Trap]:
    """One trap for each miss that fits one, the last miss of each game first."""
    for game in games:
        for current, guess in reversed(game.position.misses):
            if trap := trap_of(current, guess):
                yield trap
