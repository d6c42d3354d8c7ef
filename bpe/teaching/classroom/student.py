"""A live class from one student's seat."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bpe.tasks.methods.protocol import Choice
from bpe.teaching.classroom.ballots import Ballot
from bpe.teaching.classroom.room import Room


class Vote(NamedTuple):
    number: int
    poll: int
    choice: Choice


@dataclass(frozen=True)
class Student:
    """A room as one student sees it. `votes` are their own, by ballot and then by poll."""

    room: Room
    votes: tuple[Vote, ...]

    def choice(self, poll: int) -> Choice | None:
        cast = (vote for vote in self.votes if (vote.number, vote.poll) == (self.room.number, poll))
        return next((vote.choice for vote in cast), None)

    def last_vote(self, past: Ballot) -> Choice | None:
        return self._last_votes.get(past.number)

    @cached_property
    def marked(self) -> list[Ballot]:
        """The ballots that they voted on, once the answer is out."""
        return [past for past in self.room.answered if past.number in self._last_votes]

    @property
    def right(self) -> int:
        votes = ((past, self.last_vote(past)) for past in self.marked)
        return sum(vote == past.choice or vote in past.winners for past, vote in votes)

    @cached_property
    def _last_votes(self) -> dict[int, Choice]:
        return {vote.number: vote.choice for vote in self.votes}
