"""A live class: a vote on the rounds of one training run, or on the steps of a lecture."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bpe.tasks.kinds.activity import Activity
from bpe.tasks.kinds.training import Training
from bpe.tasks.model import Move
from bpe.tasks.modes.vote import Ballot, Vote
from bpe.tasks.setup import Setup
from bpe.teaching.classroom.lecture_words import WORDS, StepWords


class Room(Vote):
    @property
    def setup(self) -> Setup | None:
        """What the class trains on, unless it is a lecture."""
        task = self.attempt.task
        return task.setup if isinstance(task, Training) else None

    @property
    def lecture(self) -> Activity | None:
        task = self.attempt.task
        return task if isinstance(task, Activity) else None

    def step_key(self, ballot: Ballot) -> str | None:
        return self.lecture.step_after(ballot.done).key if self.lecture else None

    def words(self, ballot: Ballot) -> StepWords | None:
        """What a lecture says at this ballot."""
        return WORDS.get(self.step_key(ballot) or "")


class CastVote(NamedTuple):
    number: int
    poll: int
    move: Move


@dataclass(frozen=True)
class Voter:
    """A class as one student sees it. `votes` are their own, by ballot and then by poll."""

    room: Room
    votes: tuple[CastVote, ...]

    def vote_in(self, poll: int) -> Move | None:
        cast = (vote for vote in self.votes if (vote.number, vote.poll) == (self.room.number, poll))
        return next((vote.move for vote in cast), None)

    @cached_property
    def last_votes(self) -> dict[int, Move]:
        """The vote that counts on each ballot, by the ballot's number."""
        return {vote.number: vote.move for vote in self.votes}

    @cached_property
    def marked(self) -> list[Ballot]:
        """The ballots that they voted on, once the answer is out."""
        return [past for past in self.room.answered if past.number in self.last_votes]

    @property
    def right(self) -> int:
        return sum(bool(past.judge(self.last_votes[past.number]).correct) for past in self.marked)
