"""BPE's rules, which teaching/game/ holds, under the names that every method has."""

from typing import TYPE_CHECKING

from bpe.engine.bpe.rounds import Round, round_after
from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.errors import InputError
from bpe.engine.labels import label
from bpe.engine.methods import AnyTokenizer
from bpe.engine.symbols import Pair
from bpe.teaching import cells as drawing
from bpe.teaching.game import diagnosis, guesses, stepper, verdict
from bpe.teaching.game import working as counting
from bpe.teaching.game.rows import PairRound, board_rows, seam_key

if TYPE_CHECKING:
    from bpe.teaching.setup import Setup

rows = board_rows
merge_lines = drawing.merge_lines
working = counting.working
judge = verdict.judge
diagnose = diagnosis.diagnose
typed_choice = guesses.typed_pair
frames = stepper.frames

MISCONCEPTIONS = tuple(diagnosis.Misconception)
_MERGES_WORTH_WATCHING = 20
NO_PAIR = "There is no pair to merge: every word is a single symbol. Add a longer word."


def check(setup: "Setup", opening: Round) -> None:
    if not opening.winners:
        raise InputError(NO_PAIR)
    if not has_a_choice(setup, opening):
        raise InputError(
            f"No pair reaches the minimum count of {setup.budget.min_count:,}. Lower it."
        )


def first_round(setup: "Setup") -> Round:
    return round_after(setup.corpus, setup.conventions)


def rounds_allowed(setup: "Setup", opening: PairRound) -> int | None:
    return setup.budget.merges_allowed(len(opening.tokenizer.alphabet))


def has_a_choice(setup: "Setup", current: Round) -> bool:
    return bool(current.winners) and current.counts[current.winners[0]] >= setup.budget.min_count


def key(current: PairRound, choice: Pair) -> str:
    return seam_key(choice, current)


def tasks(setup: "Setup", current: Round) -> tuple[()]:
    return ()


def to_step_through(setup: "Setup") -> AnyTokenizer:
    last: PairRound = setup.last_round()
    return last.tokenizer


def brief_frames(tokenizer: Tokenizer, word: str) -> list[stepper.Frame]:
    """In a long run, the merges that pass the word by are left out."""
    return frames(tokenizer, word, fired_only=len(tokenizer.merges) > _MERGES_WORTH_WATCHING)


def vocabulary(tokenizer: Tokenizer) -> list[tuple[str, bool]]:
    """Each token's label, and whether a merge made it. The byte alphabet is too long to list."""
    conventions, first = tokenizer.conventions, len(tokenizer.alphabet)
    skipped = first if conventions.alphabet == "bytes" else 0
    listed = enumerate(tokenizer.vocabulary[skipped:], skipped)
    return [(label(symbol, conventions), place >= first) for place, symbol in listed]
