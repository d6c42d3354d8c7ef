"""The game: a training task that is played from its first round to its last."""

from typing import Any, cast

from bpe.tasks.kinds.pick import Pick, RoundBoard
from bpe.tasks.kinds.training import Game
from bpe.tasks.model import Attempt
from bpe.tasks.modes.play import Play
from bpe.tasks.setup import Setup


class PlayedGame(Play):
    """A play of the task `Game`, with what its pages ask about its training."""

    @classmethod
    def of(cls, setup: Setup) -> "PlayedGame":
        return cls(Attempt(Game(setup)))

    @property
    def setup(self) -> Setup:
        return cast(Game, self.attempt.task).setup

    @property
    def round(self) -> Any:
        """The round that training has reached. It is of the method's own class."""
        return cast(RoundBoard, self.position.board).round_now

    @property
    def is_over(self) -> bool:
        return self.position.is_done

    @property
    def board(self) -> RoundBoard:
        """The current board or, when the game is over, the corpus as training left it."""
        if self.is_over:
            return Pick(self.setup, chosen=self.round.chosen)
        return cast(RoundBoard, self.position.board)
