"""A whole training run. A tie goes to the instructor's pick, or else by the convention."""

from functools import lru_cache

from bpe.tasks.methods.protocol import Choice, Round
from bpe.tasks.setup import Setup, first_round, next_round

# Each pick is a round's number and a place among its winners. Both count from 1.
Picks = tuple[tuple[int, int], ...]


def _picked(current: Round, place: int | None) -> Choice:
    """The winner in that place. With no such place, the one that the tie rule takes."""
    if place is not None and 1 <= place <= len(current.winners):
        return current.winners[place - 1]
    return current.choice


@lru_cache(maxsize=16)
def run_of(setup: Setup, picks: Picks = ()) -> tuple[Round, ...]:
    """Item K is the corpus after K choices."""
    places = dict(picks)
    rounds = [first_round(setup)]
    while not setup.is_over(current := rounds[-1]):
        rounds.append(next_round(current, _picked(current, places.get(current.number))))
    return tuple(rounds)


def with_pick(picks: Picks, current: Round, place: int) -> Picks:
    """Later picks are dropped: they were made on boards that this one replaces."""
    earlier = tuple(pick for pick in picks if pick[0] < current.number)
    is_by_rule = _picked(current, place) == current.choice
    return earlier if is_by_rule else (*earlier, (current.number, place))


def picks_behind(current: Round) -> Picks:
    """The picks that lead to a round."""
    picks: Picks = ()
    for past, choice in zip(current.history(), current.chosen, strict=False):
        if choice != past.choice:
            picks = with_pick(picks, past, past.winners.index(choice) + 1)
    return picks


def word_to_follow(setup: Setup) -> str:
    """The stepper's first word: the longest, and of those the most often seen."""
    return max(setup.words, key=lambda entry: (len(entry[0]), entry[1]))[0]
