"""A ballot's votes, set beside its answer."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bpe.tasks.methods.protocol import Choice
from bpe.tasks.mistakes import Mistake
from bpe.teaching.classroom.ballots import Ballot

_KNOWN = tuple(Mistake)[: list(Mistake).index(Mistake.ONE_WORD)]
# Every method's and every task's, by the key that it is stored under.
MISTAKES = {str(kind): kind for kind in _KNOWN}

# Choices that nobody chose fill the table up to this length.
_SHORTEST_TABLE = 5
# In a wide tie, winners that nobody chose must not push the hall's mistakes off the screen.
_LEADING_WINNERS = 3


def percent(votes: int, total: int) -> int:
    """Halves round up: 10 of 16 is 63. But 0 means nobody and 100 everybody, in any hall."""
    if votes in (0, total):
        return 100 if votes else 0
    return max(1, min(99, (200 * votes + total) // (2 * total)))


class Score(NamedTuple):
    """How one poll went."""

    total: int
    right: int
    misconceptions: Counter[Mistake]

    @property
    def percent(self) -> int:
        return percent(self.right, self.total)


@dataclass(frozen=True)
class Poll:
    ballot: Ballot
    number: int
    votes: Counter[Choice]

    @cached_property
    def total(self) -> int:
        return self.votes.total()

    @property
    def right(self) -> int:
        return sum(self.votes[choice] for choice in self.ballot.winners)

    def percent(self, votes: int) -> int:
        return percent(votes, self.total)

    @property
    def spread(self) -> list[tuple[Choice, int]]:
        """What was chosen, by votes alone, so that the order hints at nothing."""
        return sorted(self.votes.items(), key=lambda line: (-line[1], line[0]))


class Line(NamedTuple):
    choice: Choice
    # Its place among the winners, from 1. None for any other choice.
    place: int | None
    # In each poll.
    votes: tuple[int, ...]


@dataclass(frozen=True)
class Tally:
    ballot: Ballot
    polls: tuple[Poll, ...]

    @cached_property
    def votes(self) -> Counter[Choice]:
        return sum((poll.votes for poll in self.polls), Counter[Choice]())

    @cached_property
    def highest_percent(self) -> int:
        """Of any choice in any poll, and at least 1: what a full-length bar stands for."""
        return max([1, *(poll.percent(n) for poll in self.polls for n in poll.votes.values())])

    @cached_property
    def lines(self) -> list[Line]:
        """Every winner and all that was chosen: winners first, then by votes."""
        places = {choice: place for place, choice in enumerate(self.ballot.winners, 1)}

        def rank(each: Choice) -> tuple[bool, int]:
            leads = each in places and (each in self.votes or places[each] <= _LEADING_WINNERS)
            return not leads, places[each] if leads else -self.votes[each]

        return [
            Line(choice, places.get(choice), tuple(poll.votes[choice] for poll in self.polls))
            for row, choice in enumerate(sorted(self.ballot.choices, key=rank))
            if row < _SHORTEST_TABLE or choice in places or choice in self.votes
        ]

    @cached_property
    def wrong(self) -> list[Choice]:
        """The wrong choices that had votes, the most chosen first."""
        missed = self.votes.keys() - self.ballot.winners
        chosen = (choice for choice in self.ballot.choices if choice in missed)
        return sorted(chosen, key=lambda choice: -self.votes[choice])

    @cached_property
    def mistakes(self) -> dict[Choice, Mistake]:
        """Those of them that fit a misconception."""
        return {choice: kind for choice in self.wrong if (kind := self.ballot.mistake(choice))}

    @property
    def scores(self) -> list[Score]:
        scores = [Score(poll.total, poll.right, Counter()) for poll in self.polls]
        for poll, score in zip(self.polls, scores, strict=True):
            for choice, misconception in self.mistakes.items():
                score.misconceptions[misconception] += poll.votes[choice]
        return scores

    @property
    def commonest_mistake(self) -> Choice | None:
        """The choice that most often showed the commonest misconception."""
        if not self.mistakes:
            return None
        commonest, _votes = misconceptions_in(self.scores)[0]
        return next(choice for choice, kind in self.mistakes.items() if kind == commonest)


def tally_of(ballot: Ballot, votes: Mapping[int, Counter[Choice]]) -> Tally:
    """`votes` holds each poll's, by its number."""
    numbers = range(1, max(votes, default=1) + 1)
    return Tally(ballot, tuple(Poll(ballot, n, votes.get(n, Counter())) for n in numbers))


def misconceptions_in(scores: Iterable[Score]) -> list[tuple[Mistake, int]]:
    """How many votes fitted each, the commonest first."""
    found = sum((score.misconceptions for score in scores), Counter[Mistake]())
    fitted = [(kind, found[kind]) for kind in _KNOWN if found[kind]]
    return sorted(fitted, key=lambda entry: -entry[1])
