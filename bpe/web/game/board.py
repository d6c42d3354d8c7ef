"""A game as a page shows it."""

from dataclasses import dataclass, field

from bpe.engine.errors import InputError
from bpe.store.game.games import CLASSIC
from bpe.tasks.cells import Cell, text_cells
from bpe.tasks.setup import CLASSIC_SETUP, Setup, check_tried_length
from bpe.teaching.game.rules import Game


@dataclass(frozen=True)
class Seat:
    """Where a game is stored, and where it is shown and played."""

    slot: str
    # What a learner with nothing in this slot plays. None if there is no such game.
    setup: Setup | None
    move_url: str
    page_path: str
    page_query: dict[str, str] = field(default_factory=dict)
    # A word outside the corpus, for the end screen to split.
    new_word: str = ""


def classic_seat(move_url: str, page_path: str) -> Seat:
    return Seat(CLASSIC, CLASSIC_SETUP, move_url, page_path, new_word="lowest")


@dataclass(frozen=True)
class Board:
    """All that the `game_board` macro shows."""

    seat: Seat
    game: Game
    is_stale: bool = False
    refusal: str = ""
    # A typed pair that was not taken, to leave in its boxes.
    typed: tuple[str, str] = ("", "")
    # The word that the learner is splitting, and whether that is all that this request did.
    tried: str = ""
    is_trying: bool = False
    # Of a game that is stored nowhere: the moves so far, which each of its forms sends back.
    carried: str = ""

    @property
    def has_just_merged(self) -> bool:
        is_news = not (self.is_stale or self.refusal or self.is_trying)
        return is_news and self.game.has_just_merged

    @property
    def missed_seam(self) -> str | None:
        guess = self.game.last_guess
        is_miss = guess and not self.game.has_just_merged
        return self.game.setup.rules.key(self.game.round, guess) if is_miss else None

    @property
    def lengths(self) -> list[tuple[int, int]]:
        """The corpus in tokens, after each number of merges."""
        return [(past.number - 1, past.length) for past in self.game.round.history()]

    def split(self, text: str) -> tuple[list[Cell], str]:
        """A text under the learner's own tokenizer, or why it cannot be shown."""
        try:
            check_tried_length(text)
        except InputError as error:
            return [], str(error)
        return text_cells(text, self.game.round.tokenizer), ""
