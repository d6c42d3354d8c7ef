"""Making worksheets: one for a corpus, or a set in which each student's differs."""

from dataclasses import replace
from itertools import count
from typing import Any

from bpe.engine.conventions import Conventions
from bpe.engine.methods import Method
from bpe.tasks.generated.puzzles import generate_for
from bpe.tasks.setup import CLASSIC_SETUP, Setup, first_round, next_round, one_word
from bpe.teaching.worksheets.bpe import BpeSheet
from bpe.teaching.worksheets.sheet import ROUNDS_PER_GRID, Sheet
from bpe.teaching.worksheets.unigram import UnigramSheet
from bpe.teaching.worksheets.wordpiece import WordPieceSheet

_SHEETS: dict[Method, type[Sheet]] = {
    "bpe": BpeSheet,
    "wordpiece": WordPieceSheet,
    "unigram": UnigramSheet,
}
_SEEDS_PER_SET = 10_000


def worksheet(setup: Setup, typed_word: str = "") -> Sheet:
    """The sheet for a corpus. Without a word to split, it finds one."""
    kind, rounds = _SHEETS[setup.method], _rounds(setup)
    if typed_word.strip():
        return kind(setup, rounds, one_word(typed_word, rounds[-1].tokenizer))
    return kind(setup, rounds, kind.word_for(setup, rounds))


def generated_sheets(
    seed: int,
    level: int,
    how_many: int,
    conventions: Conventions = CLASSIC_SETUP.conventions,
    method: Method = "bpe",
) -> list[Sheet]:
    """Each fits a page, and no two share their words or their choices."""
    kind = _SHEETS[method]
    sheets: list[Sheet] = []
    taken: set[object] = set()
    puzzles = (generate_for(method, number, level) for number in count(seed * _SEEDS_PER_SET))
    while len(sheets) < how_many:
        puzzle = next(puzzles)
        setup = replace(puzzle.setup, conventions=conventions)
        rounds = puzzle.rounds[: kind.most_rounds + 1] if setup == puzzle.setup else _rounds(setup)
        sheet = kind(setup, rounds, kind.word_in(puzzle), len(sheets) + 1)
        marks = {frozenset(setup.corpus), sheet.answers}
        if taken.isdisjoint(marks) and sheet.fits_a_page:
            taken |= marks
            sheets.append(sheet)
    return sheets


def _rounds(setup: Setup) -> tuple[Any, ...]:
    most = _SHEETS[setup.method].most_rounds
    if setup.merges_allowed is None:
        most = min(most, ROUNDS_PER_GRID)
    rounds = [first_round(setup)]
    while len(rounds) <= most and not setup.is_over(rounds[-1]):
        rounds.append(next_round(rounds[-1], rounds[-1].choice))
    return tuple(rounds)
