"""A live class. Each round: vote, perhaps see the spread and vote again, reveal, merge."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from bpe.engine.errors import InputError
from bpe.tasks.methods.protocol import Choice, Round
from bpe.tasks.setup import CLASSIC_SETUP, Setup, next_round
from bpe.teaching.classroom.ballots import Ballot, ballot_on
from bpe.teaching.classroom.lecture import NAME, Stop, stops
from bpe.teaching.classroom.run import picked


class Phase(StrEnum):
    VOTING = "voting"
    # The first poll is closed and on show, but the answer is not.
    SPREAD = "spread"
    REVEALED = "revealed"
    # The last merge is on the board.
    TRAINED = "trained"
    # A lecture's slide, with nothing to vote on.
    SHOWING = "showing"
    ENDED = "ended"


@dataclass(frozen=True)
class Room:
    setup: Setup
    # The choice that each round ended on. Under Unigram it is a piece.
    merges: tuple[Choice, ...] = ()
    phase: Phase = Phase.VOTING
    poll: int = 1
    # Goes up with each thing that the instructor does, and never with a vote: phones see it.
    revision: int = 0
    # Where an ended class goes back to, if the end is taken back.
    ended_in: Phase | None = None
    # A lecture's name. Its stops take the place of the setup's rounds.
    lecture: str = ""

    @cached_property
    def round(self) -> Round:
        current: Round = self.setup.round_after(self.merges)
        return current

    @property
    def number(self) -> int:
        return len(self.merges) + 1

    @property
    def stops(self) -> tuple[Stop, ...]:
        return stops() if self.lecture else ()

    @cached_property
    def ballots(self) -> list[Ballot]:
        """From the first to the current one."""
        if self.lecture:
            return [stop.ballot for stop in self.stops[: self.number]]
        return [ballot_on(self.setup, past) for past in self.round.history()]

    @property
    def ballot(self) -> Ballot:
        return self.ballots[-1]

    @property
    def answered(self) -> list[Ballot]:
        """The ballots whose answer is out."""
        was_cut_short = self.phase == Phase.ENDED and self._unended != Phase.TRAINED
        return self.ballots if was_cut_short or self.phase == Phase.REVEALED else self.ballots[:-1]

    @property
    def _unended(self) -> Phase:
        """Older classes did not record the phase in which they ended."""
        return self.ended_in or (Phase.TRAINED if self.setup.is_over(self.round) else Phase.VOTING)

    def takes_votes_for(self, round_number: int | None, poll: int | None) -> bool:
        return self.phase == Phase.VOTING and (round_number, poll) == (self.number, self.poll)

    def after(self, action: str, pick: int | None = None) -> "Room":
        """The room once the instructor has done something."""
        following = replace(self, revision=self.revision + 1)
        match action, self.phase:
            case "spread", Phase.VOTING if self.poll == 1:
                return replace(following, phase=Phase.SPREAD)
            case "vote-again", Phase.SPREAD:
                return replace(following, phase=Phase.VOTING, poll=2)
            case "reveal", Phase.VOTING | Phase.SPREAD:
                return replace(following, phase=Phase.REVEALED)
            case "reopen", Phase.SPREAD | Phase.REVEALED:
                return replace(following, phase=Phase.VOTING)
            case "merge", Phase.REVEALED | Phase.SHOWING if self.stops[self.number :]:
                phase = Phase.VOTING if self.stops[self.number].ballot.choices else Phase.SHOWING
                merges = (*self.merges, self.ballot.choice)
                return replace(following, merges=merges, phase=phase, poll=1)
            case "merge", Phase.REVEALED:
                choice = picked(self.round, pick)
                is_over = self.setup.is_over(next_round(self.round, choice))
                phase = Phase.TRAINED if is_over else Phase.VOTING
                return replace(following, merges=(*self.merges, choice), phase=phase, poll=1)
            case "end", _ if self.phase != Phase.ENDED:
                return replace(following, phase=Phase.ENDED, ended_in=self.phase)
            case "resume", Phase.ENDED:
                return replace(following, phase=self._unended, ended_in=None)
        raise InputError("That cannot be done at this point in the class. Reload the page.")


def lecture_room(name: str) -> Room:
    if name != NAME:
        raise InputError("There is no lecture of that name. Start one from its page.")
    return Room(CLASSIC_SETUP, phase=Phase.SHOWING, lecture=name)
